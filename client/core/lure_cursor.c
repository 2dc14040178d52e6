#include "client/core/lure_cursor.h"

static void move(lure_cursor_t *cursor, const maze_t *maze, dir_t dir, int32_t steps)
{
    cursor->tile = (tile_t){clamp_i32(cursor->tile.x + dir_dx(dir) * steps, 0, maze->width - 1),
                            clamp_i32(cursor->tile.y + dir_dy(dir) * steps, 0, maze->height - 1)};
}

tile_t lure_cursor_advance(lure_cursor_t *cursor, const maze_t *maze, micros_t now)
{
    /* The maze may have changed under it. */
    if (!cursor->is_used || !maze_contains(maze, cursor->tile)) {
        cursor->tile = (tile_t){maze->width / 2, maze->height / 2};
    }
    for (dir_t dir = 0; dir < DIR_NONE; dir++) {
        if (cursor->held & dir_bit(dir) && now >= cursor->next_steps[dir]) {
            int64_t steps = (now - cursor->next_steps[dir]) / LURE_CURSOR_STEP_TIME + 1;
            cursor->next_steps[dir] += steps * LURE_CURSOR_STEP_TIME;
            move(cursor, maze, dir, (int32_t)min_i64(steps, MAZE_PLAY_SIDE_MAX));
        }
    }
    return cursor->tile;
}

void lure_cursor_key(lure_cursor_t *cursor, const maze_t *maze, dir_t dir, bool down, micros_t now)
{
    lure_cursor_advance(cursor, maze, now);
    cursor->held &= ~dir_bit(dir);
    if (down) {
        cursor->is_used = true;
        cursor->held |= dir_bit(dir);
        cursor->next_steps[dir] = now + LURE_CURSOR_DELAY;
        move(cursor, maze, dir, 1);
    }
}

void lure_cursor_point(lure_cursor_t *cursor, const maze_t *maze, tile_t tile)
{
    if (maze_contains(maze, tile)) {
        cursor->is_used = true;
        cursor->tile = tile;
    }
}
