/* Hunters over whole matches. */
#include "bot/offline_match.h"
#include "data/mazes.h"
#include "match/turn_state.h"
#include "tests/support/script.h"

#include <criterion/criterion.h>

static result_t play(settings_t settings, uint64_t seed, bot_level_t level)
{
    maze_t *maze = shipped_maze(DEFAULT_MAZE);
    match_t *match = script_match(settings, maze, seed);
    offline_play(match, (bot_level_t[SEATS_MAX]){level, level}, NULL);
    result_t result;
    match_result(match, &result);
    match_destroy(match);
    maze_destroy(maze);
    return result;
}

static int32_t catches(ghost_choice_t ghosts)
{
    int32_t deaths = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        result_t result = play((settings_t){.ghosts = ghosts}, seed, BOT_NORMAL);
        deaths += result.standings[0].deaths + result.standings[1].deaths;
    }
    return deaths;
}

Test(hunters, catch_more_than_arcade_ghosts_and_those_more_than_random_ones)
{
    int32_t arcade = catches(GHOSTS_ARCADE);
    cr_expect_gt(catches(GHOSTS_HUNTER), arcade);
    cr_expect_gt(arcade, catches(GHOSTS_RANDOM));
}

Test(hunters, can_be_beaten)
{
    const settings_t settings = {.mode = MODE_ARCADE, .ghosts = GHOSTS_HUNTER, .rounds = 2};
    int32_t cleared = 0;
    for (uint64_t seed = 0; seed < 10; seed++) {
        cleared += play(settings, seed, BOT_HARD).level > 1;
    }
    cr_expect_geq(cleared, 7);
}

/* As a predicting client does: from the numbers alone, on a map of its own, after a wrong guess. */
Test(hunters, a_copy_of_the_state_plays_on_the_same)
{
    const settings_t settings = {.mode = MODE_VERSUS, .ghosts = GHOSTS_HUNTER, .rounds = 1};
    maze_t *maze = shipped_maze(DEFAULT_MAZE);
    match_t *match = script_match(settings, maze, 1);
    sim_map_t map = sim_map_of_maze(match->maze);
    script_t script = {.rng.seed = 1};
    while (!turn_is_over(&match->turn)) {
        int32_t numbers[TURN_NUMBERS_MAX];
        turn_t copy;
        cr_assert(turn_load(&map, &copy, numbers, turn_save(&match->map, &match->turn, numbers)));
        turn_t guess = copy;
        turn_input_t input = script_input(&script, match);
        events_t events;
        turn_step(&map, &guess, &(turn_input_t){.skip_hits = true}, &events);
        turn_step(&map, &copy, &input, &events);
        turn_step(&match->map, &match->turn, &input, &events);
        cr_assert_eq(turn_hash(&map, &copy), turn_hash(&match->map, &match->turn));
    }
    sim_map_free(&map);
    match_destroy(match);
    maze_destroy(maze);
}
