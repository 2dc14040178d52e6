#include "client/core/lure_cursor.h"

#include <criterion/criterion.h>

static maze_t *maze;
static lure_cursor_t cursor;

static void create_maze(void)
{
    maze = maze_create(28, 31);
}

static void destroy_maze(void)
{
    maze_destroy(maze);
}

TestSuite(lure_cursor, .init = create_maze, .fini = destroy_maze);

static bool is_at(micros_t now, int32_t x, int32_t y)
{
    return tile_equal(lure_cursor_advance(&cursor, maze, now), (tile_t){x, y});
}

Test(lure_cursor, a_tap_moves_it_one_tile_from_the_middle)
{
    cr_expect(is_at(0, 14, 15));
    lure_cursor_key(&cursor, maze, DIR_LEFT, true, 0);
    lure_cursor_key(&cursor, maze, DIR_LEFT, false, LURE_CURSOR_DELAY - 1);
    cr_expect(is_at(SECONDS(5), 13, 15));
}

Test(lure_cursor, held_keys_glide_it_at_a_slant_as_far_as_the_edge)
{
    lure_cursor_key(&cursor, maze, DIR_RIGHT, true, 0);
    lure_cursor_key(&cursor, maze, DIR_UP, true, 0);
    cr_expect(is_at(LURE_CURSOR_DELAY + 2 * LURE_CURSOR_STEP_TIME, 18, 11));
    cr_expect(is_at(SECONDS(3600), 27, 0));
}

Test(lure_cursor, a_key_that_was_down_before_moves_nothing)
{
    lure_cursor_key(&cursor, maze, DIR_DOWN, false, SECONDS(1));
    cr_expect(is_at(SECONDS(2), 14, 15));
    cr_expect_not(cursor.is_used);
}

Test(lure_cursor, a_mouse_moves_it_only_within_the_maze)
{
    lure_cursor_point(&cursor, maze, (tile_t){3, 4});
    lure_cursor_point(&cursor, maze, (tile_t){-1, 9});
    cr_expect(is_at(0, 3, 4));
}
