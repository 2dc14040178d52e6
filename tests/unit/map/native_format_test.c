#include "data/mazes.h"
#include "map/maze_read.h"
#include "platform/files.h"
#include "tests/support/maze_promises.h"
#include "tests/support/mazes.h"

#include <criterion/criterion.h>

#define EXPECT_AT(place, want_x, want_y)                                                           \
    cr_expect((place).x == (want_x) && (place).y == (want_y), #place " is %d,%d", (place).x,       \
              (place).y)

static uint8_t tile(const maze_t *maze, int32_t x, int32_t y)
{
    return maze_tile(maze, (tile_t){x, y});
}

Test(own_format, reads_the_version_1_sample)
{
    bytes_t text = {0};
    error_text_t error;
    cr_assert(file_read(SOURCE_ROOT "/tests/unit/map/samples/version1.maze", MAZE_FILE_MAX, &text,
                        &error));
    maze_warnings_t warnings = {0};
    maze_t *maze = maze_read(bytes_span(&text), &warnings, &error);
    cr_assert(maze, "%s", error.text);
    cr_expect_eq(warnings.count, 0, "%s", warnings.items[0].text);
    cr_expect_str_eq(maze->name, "Première");
    cr_expect(maze->width == 12 && maze->height == 9 && maze->ghosts == 3 && maze->has_house);
    EXPECT_AT(maze->start, 47, 60);
    EXPECT_AT(maze->team_starts[3], 83, 12);
    EXPECT_AT(maze->fruit, 43, 12);
    EXPECT_AT(maze->house_exit, 47, 12);
    EXPECT_AT(maze->homes[BLINKY], 47, 32);
    EXPECT_AT(maze->scatter_targets[PINKY], 2, -4);
    cr_expect(maze_row_wraps(maze, 4) && maze_column_wraps(maze, 3));
    cr_expect_eq(tile(maze, 1, 2), TILE_PELLET);
    cr_expect_eq(tile(maze, 1, 6), TILE_PELLET);
    cr_expect_eq(tile(maze, 10, 2), TILE_PELLET | MARK_SECOND_SIDE);
    cr_expect_eq(tile(maze, 9, 1), TILE_PELLET | MARK_SECOND_SIDE);
    cr_expect_eq(tile(maze, 6, 1), TILE_FLOOR | MARK_NO_UP);
    cr_expect_eq(tile(maze, 3, 7), TILE_DOT | MARK_NO_UP);
    cr_expect_eq(tile(maze, 0, 4), TILE_FLOOR | MARK_SLOW);
    cr_expect_eq(tile(maze, 1, 4), TILE_DOT | MARK_SLOW);
    cr_expect_eq(tile(maze, 10, 4), TILE_DOT | MARK_SLOW | MARK_NO_UP);
    cr_expect_eq(tile(maze, 11, 4), TILE_FLOOR | MARK_SLOW | MARK_NO_UP);
    cr_expect_eq(maze_count(maze, TILE_HOUSE), 8);
    cr_expect(maze_keeps_promises_sealed_too(maze, &error), "%s", error.text);
    maze_destroy(maze);
    bytes_free(&text);
}

Test(own_format, places_can_be_drawn)
{
    maze_t *maze = maze_of_text("########\n#1.PP.2#\n#.####.#\n#3.FGG4#\n########\nscatter -2 -3");
    EXPECT_AT(maze->scatter_targets[BLINKY], -2, -3);
    EXPECT_AT(maze->start, 31, 12);
    EXPECT_AT(maze->fruit, 27, 28);
    EXPECT_AT(maze->team_starts[1], 51, 12);
    EXPECT_AT(maze->team_starts[2], 11, 28);
    EXPECT_AT(maze->homes[PINKY], 43, 28);
    cr_expect_eq(maze->ghosts, 2);
    maze_destroy(maze);
}

Test(own_format, loose_typing_changes_nothing)
{
    static const char *const spellings[] = {
        "My first maze\n\n#####\n#o..#\n_.#._\n#####\nstart 3,1\nteam starts 1 2 3 2",
        ("# Drawn on Monday\n#####  \n\n#O..#\t\n .#.\n#####\nSTART = (3, 1) // top right\n"
         "Team_Starts: 1, 2; 3, 2\n"),
        "\xEF\xBB\xBFstart:3,1\r  team-starts : 1 2 3 2\r  #####\r  #o..#\r  \xC2\xA0.#.\r  #####",
    };
    maze_t *clean = maze_of_text("start: 3,1\nteam starts: 1,2 3,2\n#####\n#o..#\n .#. \n#####\n");
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        maze_t *maze = maze_of_text(spellings[i]);
        cr_expect(maze_equal(maze, clean), "spelling %zu", i);
        maze_destroy(maze);
    }
    maze_destroy(clean);
}

static void expect_the_arcades_places(const maze_t *maze)
{
    EXPECT_AT(maze->start, 111, 188);
    EXPECT_AT(maze->fruit, 111, 140);
    EXPECT_AT(maze->house_exit, 111, 92);
    static const int32_t home_xs[] = {111, 111, 95, 127};
    static const tile_t targets[] = {{25, -4}, {2, -4}, {27, 31}, {0, 31}};
    for (int32_t ghost = 0; ghost < GHOSTS_MAX; ghost++) {
        EXPECT_AT(maze->homes[ghost], home_xs[ghost], 116);
        EXPECT_AT(maze->scatter_targets[ghost], targets[ghost].x, targets[ghost].y);
    }
    cr_expect(maze->ghosts == 4 && maze->has_house && maze->house_bob_pixels == 4);
    cr_expect(maze_count(maze, TILE_DOT) == 240 && maze_count(maze, TILE_PELLET) == 4);
    for (int32_t y = 0; y < 31; y++) {
        for (int32_t x = 0; x < 28; x++) {
            int32_t marks = ((x == 12 || x == 15) && (y == 11 || y == 23) ? MARK_NO_UP : 0) |
                            (y == 14 && (x <= 4 || x >= 23) ? MARK_SLOW : 0) |
                            (x == 26 && (y == 3 || y == 23) ? MARK_SECOND_SIDE : 0);
            cr_expect_eq(tile(maze, x, y) & ~TILE_KIND_MASK, marks, "at %d,%d", x, y);
        }
    }
}

Test(own_format, classic_has_the_arcades_places)
{
    cr_expect_str_eq(shipped_maze_name(0), "classic");
    maze_t *maze = shipped_maze("CLASSIC");
    expect_the_arcades_places(maze);
    maze_destroy(maze);
    cr_expect_null(shipped_maze("classical"));
}

Test(own_format, the_bare_arcade_drawing_gets_them_by_default)
{
    maze_t *bare = shared_maze("arcade/classic.txt"), *classic = shipped_maze("classic");
    expect_the_arcades_places(bare);
    cr_expect_arr_eq(bare->tiles, classic->tiles, (size_t)28 * 31);
    maze_destroy(classic);
    maze_destroy(bare);
}
