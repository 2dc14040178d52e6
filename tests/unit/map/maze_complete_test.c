#include "base/hash.h"
#include "map/maze_complete.h"
#include "map/maze_read.h"
#include "map/playable.h"
#include "map/reach.h"
#include "tests/support/maze_promises.h"
#include "tests/support/mazes.h"

#include <criterion/criterion.h>
#include <string.h>

static void expect_note(const char *text, const char *words)
{
    maze_warnings_t warnings = {0};
    error_text_t error;
    maze_destroy(maze_read(span_of_text(text), &warnings, &error));
    bool found = false;
    for (int32_t i = 0; i < warnings.count; i++) {
        found |= strstr(warnings.items[i].text, words) != NULL;
    }
    cr_expect(found, "no warning says \"%s\"", words);
}

static bool is_at(pixel_t spot, int32_t x, int32_t y)
{
    return pixel_equal(spot, tile_centre((tile_t){x, y}));
}

Test(maze_complete, the_smallest_example_plays_and_says_what_was_chosen)
{
    const char *text = "[['1','a','a','2'],['b','.','.','b'],['b','p','p','b'],['4','a','a','3']]";
    maze_t *maze = maze_of_text(text);
    error_text_t error;
    cr_expect(maze_check_playable(maze, &error));
    cr_expect(maze->ghosts == 1 && !maze->has_house);
    cr_expect(is_at(maze->start, 1, 1) && is_at(maze->homes[BLINKY], 2, 2));
    expect_note(text, "no ghost house");
    expect_note(text, "the hero starts at 1,1");
    expect_note(text, "scatter to the corners");
    maze_destroy(maze);
}

Test(maze_complete, walled_off_dots_are_left_out_and_walled_off_ghosts_moved)
{
    const char *text = "%%%%%%%%%%\n%P...%.oG%\n%%%%%%%%%%";
    maze_t *maze = maze_of_text(text);
    cr_expect(maze_count(maze, TILE_DOT) == 3 && maze_count(maze, TILE_PELLET) == 0);
    cr_expect_eq(maze_kind(maze, (tile_t){6, 1}), TILE_FLOOR);
    cr_expect(is_at(maze->homes[BLINKY], 4, 1));
    expect_note(text, "2 unreachable dots or pellets are left out of play, the first at 6,1");
    expect_note(text, "a ghost's start at 8,1 is walled off");
    maze_destroy(maze);
}

Test(maze_complete, a_start_with_no_dots_in_reach_is_moved)
{
    const char *text = "%%%%%%%\n%P%...%\n%%%%%%%";
    maze_t *maze = maze_of_text(text);
    cr_expect(maze_count(maze, TILE_DOT) == 3 && pixel_tile(maze->start).x >= 3);
    expect_note(text, "the start at 1,1 is walled off");
    maze_destroy(maze);
}

Test(maze_complete, a_door_that_does_not_open_upward_makes_no_house)
{
    const char *text = ".......\n.#####.\n.#   #.\n.##-##.\n.......";
    maze_t *maze = maze_of_text(text);
    cr_expect_not(maze->has_house);
    expect_note(text, "doors are only walls here");
    maze_destroy(maze);
}

Test(maze_complete, an_open_edge_wraps_only_to_an_open_edge)
{
    maze_t *maze = maze_of_text("#####\nP.#..\n#####\n..#.#\n#####");
    cr_expect(maze_row_wraps(maze, 1) && !maze_row_wraps(maze, 3));
    cr_expect_eq(maze_count(maze, TILE_DOT), 3);
    maze_destroy(maze);
}

Test(maze_complete, sealing_keeps_the_richer_side_and_moves_the_start_there)
{
    maze_t *maze = maze_of_text("#######\nP.#....\n#######");
    maze_seal(maze);
    cr_expect(maze->sealed && !maze_row_wraps(maze, 1));
    cr_expect(maze_count(maze, TILE_DOT) == 4 && pixel_tile(maze->start).x >= 3);
    maze_destroy(maze);
}

Test(maze_complete, chosen_starts_in_shared_mazes_are_distinct_and_clear_of_ghosts)
{
    for (int32_t i = 0; i < SHARED_MAZE_COUNT; i++) {
        maze_t *maze = shared_maze(SHARED_MAZES[i]);
        reach_t ghosts;
        reach_init(&ghosts, maze);
        for (int32_t ghost = 0; ghost < maze->ghosts; ghost++) {
            reach_spread(&ghosts, pixel_tile(maze->homes[ghost]));
        }
        cr_expect_geq(reach_steps(&ghosts, pixel_tile(maze->start)), 3, "%s", SHARED_MAZES[i]);
        for (int32_t hero = 0; hero < HEROES_MAX; hero++) {
            pixel_t start = maze->team_starts[hero];
            cr_expect_geq(reach_steps(&ghosts, pixel_tile(start)), 2, "%s", SHARED_MAZES[i]);
            for (int32_t other = 0; other < hero; other++) {
                cr_expect_not(pixel_equal(start, maze->team_starts[other]), "%s", SHARED_MAZES[i]);
            }
        }
        maze_destroy(maze);
    }
}

Test(maze_complete, team_starts_mirror_each_other_even_where_room_is_short)
{
    maze_t *maze = shared_maze("mazes/berkeley/contoursMaze.lay");
    for (int32_t hero = 0; hero < HEROES_MAX; hero += 2) {
        tile_t left = pixel_tile(maze->team_starts[hero]);
        cr_expect(is_at(maze->team_starts[hero + 1], maze->width - 1 - left.x, left.y));
    }
    maze_destroy(maze);
}

Test(maze_complete, a_symbol_map_does_not_start_its_hero_on_a_pellet)
{
    maze_t *maze =
        maze_of_text("[['a','a','a','a','a'],['b','p','.','.','.'],['a','a','a','a','a']]");
    cr_expect_eq(maze_kind(maze, pixel_tile(maze->start)), TILE_DOT);
    maze_destroy(maze);
}

Test(maze_complete, any_jumble_of_tiles_keeps_the_promises)
{
    static const char *const alphabets[] = {"#.", "###.__o", "##.__-H", "#._~^!,;&AB-"};
    int32_t houses = 0;
    for (int32_t run = 0; run < 3000; run++) {
        rng_t rng = {.seed = (uint64_t)run};
        int32_t most = run % 50 == 0 ? MAZE_PLAY_SIDE_MAX : 9;
        int32_t width = 1 + rng_below(&rng, most), height = 1 + rng_below(&rng, most);
        const char *alphabet = alphabets[rng_below(&rng, 4)];
        bytes_t text = {0};
        for (int32_t i = 0; i < width * height; i++) {
            bytes_add_byte(&text, (uint8_t)alphabet[rng_below(&rng, (int32_t)strlen(alphabet))]);
            bytes_add_text(&text, i % width == width - 1 ? "\n" : "");
        }
        text.data[0] = '.';
        maze_t *maze = maze_of_text(bytes_text(&text));
        error_text_t error;
        cr_assert(maze_keeps_promises_sealed_too(maze, &error), "%s:\n%s", error.text,
                  bytes_text(&text));
        houses += maze->has_house;
        maze_destroy(maze);
        bytes_free(&text);
    }
    cr_expect_gt(houses, 100);
}
