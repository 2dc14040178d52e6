/* A maze on the wire: from a server, and brought by a player. */
#include "protocol/maze_message.h"

#include "base/lines.h"
#include "map/maze_complete.h"
#include "map/maze_read.h"
#include "map/maze_write.h"
#include "map/playable.h"
#include "protocol/compression.h"
#include "protocol/messages.h"

#include <string.h>

/* No text file starts like these. */
static const uint8_t PACKED_MARK[] = {0x00, 0x78}, BITMAP_MARK[] = {0x00, 0x01};

/* After a bitmap's mark, these are its offsets. The name follows, and then the packed bits. */
enum { BITMAP_WIDTH = 2, BITMAP_HEIGHT = 4, BITMAP_NAME_SIZE = 6, BITMAP_NAME = 7 };

void message_write_maze(bytes_t *out, const maze_t *maze)
{
    maze_message_t message = {*maze, {maze->tiles, maze_tile_count(maze)}};
    bytes_t packed = {0};
    if (maze->terrain != TERRAIN_BOARD) {
        compression_pack(message.tiles, &packed);
        message.tiles = bytes_span(&packed);
    }
    message_write(out, MSG_MAZE, &message);
    bytes_free(&packed);
}

maze_t *message_take_maze(const maze_message_t *message, error_text_t *error)
{
    maze_t borrowed = message->maze;
    bool is_board = borrowed.terrain == TERRAIN_BOARD;
    span_t tiles = message->tiles;
    bytes_t unpacked = {0};
    if (!is_board) {
        compression_unpack(tiles, maze_tile_count(&borrowed), &unpacked);
        tiles = bytes_span(&unpacked);
    }
    borrowed.tiles = (uint8_t *)tiles.data;
    bool sound = tiles.size != maze_tile_count(&borrowed)
                     ? FAIL(error, "the maze's tiles do not fill its size")
                     : SIM_RULES[borrowed.terrain]->check_maze(&borrowed, error);
    maze_t *maze = sound ? maze_clone(&borrowed) : NULL;
    bytes_free(&unpacked);
    return maze;
}

static bool refuse_size(error_text_t *error)
{
    return FAIL(error,
                "this maze is too large to bring to a room: the limit is %d KiB when packed. The "
                "server's host can put it in the maze folder, and it is then chosen by name",
                MAZE_UPLOAD_MAX >> 10);
}

static bool refuse_text(error_text_t *error)
{
    return FAIL(error,
                "a maze that is brought to a room can have at most %d KiB of text. The server's "
                "host can put a larger one in the maze folder, and it is then chosen by name",
                MAZE_UNPACKED_MAX >> 10);
}

static bool check_edges(const maze_t *maze, error_text_t *error)
{
    int32_t edges = 0;
    for (size_t i = 1; i < maze_tile_count(maze); i++) {
        edges += maze->tiles[i] != maze->tiles[i - 1];
    }
    return edges <= MAZE_EDGES_MAX ||
           FAIL(error,
                "this maze is too intricate to bring to a room: wall and floor meet %d times along "
                "its rows, and the limit is %d. The server's host can put it in the maze folder",
                edges, MAZE_EDGES_MAX);
}

/* Nothing but walls and floor, and too large to have places. */
static bool is_bare_map(const maze_t *maze)
{
    bool bare = maze_is_larger_than_a_board(maze) && maze->door_count == 0 && !maze->sealed;
    for (size_t i = 0; bare && i < maze_tile_count(maze); i++) {
        bare = maze->tiles[i] == TILE_WALL || maze->tiles[i] == TILE_FLOOR;
    }
    return bare;
}

static void write_bitmap(const maze_t *maze, bytes_t *out)
{
    const uint8_t sizes[] = {maze->width & 0xFF, maze->width >> 8, maze->height & 0xFF,
                             maze->height >> 8, (uint8_t)strlen(maze->name)};
    bytes_add(out, BITMAP_MARK, sizeof BITMAP_MARK);
    bytes_add(out, sizes, sizeof sizes);
    bytes_add_text(out, maze->name);
    bytes_t bits = {0};
    for (size_t i = 0; i < maze_tile_count(maze); i++) {
        if (i % 8 == 0) {
            bytes_add_byte(&bits, 0);
        }
        bits.data[i / 8] |= (maze->tiles[i] == TILE_FLOOR) << i % 8;
    }
    compression_pack(bytes_span(&bits), out);
    bytes_free(&bits);
}

static maze_t *read_bitmap(span_t upload, error_text_t *error)
{
    const uint8_t *head = upload.data;
    maze_t *maze = NULL;
    bytes_t bits = {0};
    if (upload.size > BITMAP_NAME && upload.size - BITMAP_NAME > head[BITMAP_NAME_SIZE]) {
        maze_t shape = {.width = head[BITMAP_WIDTH] | head[BITMAP_WIDTH + 1] << 8,
                        .height = head[BITMAP_HEIGHT] | head[BITMAP_HEIGHT + 1] << 8};
        span_t packed = span_skip(upload, BITMAP_NAME + head[BITMAP_NAME_SIZE]);
        size_t size = (maze_tile_count(&shape) + 7) / 8;
        if (size > 0 && max_i32(shape.width, shape.height) <= MAZE_SIDE_MAX &&
            maze_is_larger_than_a_board(&shape) && compression_unpack(packed, size, &bits) &&
            bits.size == size) {
            maze = maze_create(shape.width, shape.height);
            maze_set_name(maze, (span_t){head + BITMAP_NAME, head[BITMAP_NAME_SIZE]});
        }
    }
    for (size_t i = 0; maze && i < maze_tile_count(maze); i++) {
        maze->tiles[i] = bits.data[i / 8] >> i % 8 & 1 ? TILE_FLOOR : TILE_WALL;
    }
    bytes_free(&bits);
    bool sound = maze && maze_count(maze, TILE_FLOOR) > 0
                     ? check_edges(maze, error)
                     : FAIL(error, "the maze's bitmap is damaged, or all walls");
    if (!sound) {
        maze_destroy(maze);
    }
    return sound ? maze : NULL;
}

bool maze_upload_write(const maze_t *maze, bytes_t *out, error_text_t *error)
{
    out->size = 0;
    if (!maze_check_room(maze, error)) {
        return false;
    }
    if (is_bare_map(maze)) {
        write_bitmap(maze, out);
        return out->size <= MAZE_UPLOAD_MAX ? check_edges(maze, error) : refuse_size(error);
    }
    bytes_t text = {0};
    maze_write(maze, &text);
    if (text.size <= MAZE_UPLOAD_MAX) {
        bytes_add(out, text.data, text.size);
    } else {
        bytes_add_byte(out, PACKED_MARK[0]);
        compression_pack(bytes_span(&text), out);
    }
    size_t text_size = text.size;
    bytes_free(&text);
    if (text_size > MAZE_UNPACKED_MAX) {
        return refuse_text(error);
    }
    return out->size <= MAZE_UPLOAD_MAX || refuse_size(error);
}

static bool has_mark(span_t upload, const uint8_t mark[2])
{
    return upload.size > 2 && memcmp(upload.data, mark, 2) == 0;
}

maze_t *maze_upload_read(span_t upload, error_text_t *error)
{
    bytes_t text = {0};
    maze_t *maze = NULL;
    if (upload.size > MAZE_UPLOAD_MAX) {
        refuse_size(error);
    } else if (has_mark(upload, BITMAP_MARK)) {
        maze = read_bitmap(upload, error);
    } else if (!has_mark(upload, PACKED_MARK)) {
        maze = maze_read(upload, NULL, error);
    } else if (compression_unpack(span_skip(upload, 1), MAZE_UNPACKED_MAX, &text)) {
        maze = maze_read(bytes_span(&text), NULL, error);
    } else {
        refuse_text(error);
    }
    bytes_free(&text);
    if (maze && !maze_check_room(maze, error)) {
        maze_destroy(maze);
        return NULL;
    }
    return maze;
}
