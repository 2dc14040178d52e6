#include "tests/support/maze_promises.h"

#include "map/maze_complete.h"
#include "map/maze_read.h"
#include "map/maze_write.h"
#include "map/playable.h"

enum { WRITTEN_SIZE_MAX = 16 << 10 };

static int32_t dots_in(const maze_t *maze)
{
    return maze_count(maze, TILE_DOT) + maze_count(maze, TILE_PELLET);
}

static bool survives_writing(const maze_t *maze, error_text_t *error)
{
    bytes_t text = {0};
    maze_write(maze, &text);
    bool small = maze_is_larger_than_a_board(maze) || text.size < WRITTEN_SIZE_MAX;
    maze_t *again = maze_read(bytes_span(&text), NULL, error);
    bool same = again && (maze_equal(maze, again) || FAIL(error, "it reads back changed"));
    maze_destroy(again);
    bytes_free(&text);
    return same && (small || FAIL(error, "its text is too long"));
}

/* Written apart from the product's own flood fill. Returns the dots that it finds. */
static int32_t flood(const maze_t *maze, bool *seen, tile_t tile)
{
    if (!maze->sealed) {
        tile =
            (tile_t){(tile.x + maze->width) % maze->width, (tile.y + maze->height) % maze->height};
    }
    if (!maze_is_open(maze, tile) || seen[maze_index(maze, tile)]) {
        return 0;
    }
    seen[maze_index(maze, tile)] = true;
    int32_t dots = maze_kind(maze, tile) != TILE_FLOOR;
    for (dir_t dir = 0; dir < DIR_NONE; dir++) {
        dots += flood(maze, seen, tile_step(tile, dir, 1));
    }
    return dots;
}

static bool is_connected(const maze_t *maze, error_text_t *error)
{
    bool seen[MAZE_PLAY_TILES_MAX] = {0};
    if (flood(maze, seen, pixel_tile(maze->start)) != dots_in(maze)) {
        return FAIL(error, "a dot is out of reach");
    }
    bool reached = seen[maze_index(maze, pixel_tile(maze->fruit))];
    for (int32_t i = 0; i < HEROES_MAX; i++) {
        pixel_t ghost = maze->has_house ? maze->house_exit : maze->homes[i];
        reached = reached && seen[maze_index(maze, pixel_tile(maze->team_starts[i]))] &&
                  seen[maze_index(maze, pixel_tile(ghost))];
    }
    return reached || FAIL(error, "a start, a home or the fruit is out of reach");
}

bool maze_keeps_promises(const maze_t *maze, error_text_t *error)
{
    bool for_play = !maze_is_larger_than_a_board(maze) && dots_in(maze) > 0;
    /* The reader mends all but a poor choice of doors. */
    maze_t doorless = *maze;
    doorless.door_count = 0;
    return survives_writing(maze, error) &&
           (!for_play || (maze_check_playable(&doorless, error) && is_connected(maze, error)));
}

bool maze_keeps_promises_sealed_too(const maze_t *maze, error_text_t *error)
{
    maze_t *sealed = maze_clone(maze);
    maze_seal(sealed);
    bool kept =
        maze_keeps_promises(maze, error) && maze_keeps_promises(sealed, error) &&
        (dots_in(sealed) > 0 || dots_in(maze) == 0 || FAIL(error, "sealing took every dot"));
    maze_destroy(sealed);
    return kept;
}
