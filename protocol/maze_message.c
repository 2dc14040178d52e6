/* A maze on the wire: from a server, and brought by a player. */
#include "protocol/maze_message.h"

#include "map/maze_read.h"
#include "map/maze_write.h"
#include "protocol/messages.h"
#include "protocol/packing.h"

/* No text file starts like this. */
static const uint8_t PACKED_MARK[] = {0x00, 0x78};

static size_t tile_count(const maze_t *maze)
{
    return (size_t)maze->width * (size_t)maze->height;
}

void message_write_maze(bytes_t *out, const maze_t *maze)
{
    maze_message_t message = {*maze, {maze->tiles, tile_count(maze)}};
    bytes_t packed = {0};
    if (maze->terrain != TERRAIN_BOARD) {
        packing_pack(message.tiles, &packed);
        message.tiles = bytes_span(&packed);
    }
    message_write(out, MSG_MAZE, &message);
    bytes_free(&packed);
}

maze_t *message_take_maze(const maze_message_t *message, problem_t *problem)
{
    maze_t borrowed = message->maze;
    bool is_board = borrowed.terrain == TERRAIN_BOARD;
    span_t tiles = message->tiles;
    bytes_t unpacked = {0};
    if (!is_board) {
        packing_unpack(tiles, tile_count(&borrowed), &unpacked);
        tiles = bytes_span(&unpacked);
    }
    borrowed.tiles = (uint8_t *)tiles.data;
    bool sound = tiles.size != tile_count(&borrowed)
                     ? FAIL(problem, "the maze's tiles do not fill its size")
                 : is_board ? maze_check_playable(&borrowed, problem)
                            : world_check_maze(&borrowed, problem);
    maze_t *maze = sound ? maze_clone(&borrowed) : NULL;
    bytes_free(&unpacked);
    return maze;
}

static bool refuse_size(problem_t *problem)
{
    return FAIL(problem,
                "a maze that is brought to a room can have at most %d KiB, and %d KiB when packed. "
                "The server's host can add a larger one",
                MAZE_UNPACKED_MAX >> 10, MAZE_UPLOAD_MAX >> 10);
}

bool maze_upload_write(const maze_t *maze, bytes_t *out, problem_t *problem)
{
    bytes_t text = {0};
    maze_write(maze, &text);
    out->size = 0;
    if (text.size <= MAZE_UPLOAD_MAX) {
        bytes_add(out, text.data, text.size);
    } else {
        bytes_add_byte(out, PACKED_MARK[0]);
        packing_pack(bytes_span(&text), out);
    }
    bool fits = text.size <= MAZE_UNPACKED_MAX && out->size <= MAZE_UPLOAD_MAX;
    bytes_free(&text);
    return fits || refuse_size(problem);
}

maze_t *maze_upload_read(span_t upload, problem_t *problem)
{
    bool is_packed = upload.size > sizeof PACKED_MARK && upload.data[0] == PACKED_MARK[0] &&
                     upload.data[1] == PACKED_MARK[1];
    bytes_t text = {0};
    maze_t *maze = NULL;
    if (upload.size > MAZE_UPLOAD_MAX ||
        (is_packed &&
         !packing_unpack((span_t){upload.data + 1, upload.size - 1}, MAZE_UNPACKED_MAX, &text))) {
        refuse_size(problem);
    } else {
        maze = maze_read(is_packed ? bytes_span(&text) : upload, NULL, problem);
    }
    bytes_free(&text);
    return maze;
}
