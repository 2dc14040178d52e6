#include "bot/offline_match.h"

#include "base/numbers.h"
#include "bot/bot.h"
#include "data/mazes.h"
#include "match/turn_state.h"
#include "tests/support/mazes.h"
#include "tests/support/small_mazes.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

static const char FOUR_BY_FOUR[] =
    "[['1','a','a','2'],['b','.','.','b'],['b','p','p','b'],['4','a','a','3']]";

static match_t *create(settings_t settings, const maze_t *maze, uint64_t seed)
{
    error_text_t error;
    cr_assert(settings_complete(&settings, &error), "%s", error.text);
    return match_create(&settings, maze, seed);
}

static result_t play(settings_t settings, const maze_t *maze, uint64_t seed, bot_level_t first,
                     bot_level_t others)
{
    match_t *match = create(settings, maze, seed);
    offline_play(match, (bot_level_t[SEATS_MAX]){first, others, others, others}, NULL);
    cr_assert(!match_next_turn(match));
    result_t result;
    match_result(match, &result);
    match_destroy(match);
    return result;
}

/* As a server does it, but with a new bot for every choice, asked on every frame. */
static void play_forgetfully(match_t *match, const bot_level_t levels[SEATS_MAX])
{
    turn_t *turn = &match->turn;
    do {
        while (!turn_is_over(turn)) {
            turn_input_t input = turn_held_input(turn);
            for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
                if (turn_seat_actor(turn, seat) >= 0) {
                    observation_t observation;
                    observation_of_turn(&observation, &match->map, turn, match->settings.mode,
                                        seat);
                    bot_t *bot = bot_create(match->maze);
                    input.sticks[seat] = bot_choose(bot, &observation, levels[seat]);
                    bot_destroy(bot);
                } else if (seat == turn_lure_seat(turn)) {
                    bot_t *bot = bot_create(match->maze);
                    input.lure = bot_lure_in_turn(bot, &match->map, turn, levels[seat]);
                    bot_destroy(bot);
                }
            }
            events_t events;
            turn_step(&match->map, turn, &input, &events);
        }
    } while (match_next_turn(match));
}

Test(offline, a_bot_remembers_nothing_between_choices)
{
    const bot_level_t levels[SEATS_MAX] = {BOT_HARD, BOT_NORMAL, BOT_EASY, BOT_RUSHER};
    const settings_t setups[] = {
        {.mode = MODE_BATTLE, .rounds = 2, .turn_seconds = 8},
        {.mode = MODE_VERSUS, .seats = 4, .rounds = 1, .turn_seconds = 12},
        {.mode = MODE_GHOSTS, .seats = 2, .rounds = 1, .turn_seconds = 8},
    };
    for (size_t i = 0; i < COUNT_OF(setups); i++) {
        match_t *kept = create(setups[i], NULL, i);
        match_t *forgotten = create(setups[i], NULL, i);
        offline_play(kept, levels, NULL);
        play_forgetfully(forgotten, levels);
        cr_expect_gt(kept->turn.scores[0], 0);
        cr_expect_eq(turn_hash(&kept->map, &kept->turn),
                     turn_hash(&forgotten->map, &forgotten->turn), "%s",
                     MODE_NAMES[setups[i].mode]);
        match_destroy(kept);
        match_destroy(forgotten);
    }
}

Test(offline, every_level_finishes_and_scores_in_every_mode)
{
    maze_t *maze = shipped_maze(DEFAULT_MAZE);
    for (int32_t mode = 0; mode < MODE_COUNT; mode++) {
        for (bot_level_t level = BOT_EASY; level < BOT_LEVELS; level++) {
            settings_t settings = {.mode = mode, .rounds = 1};
            settings.seats = mode_is_real_time(mode) ? SEATS_MAX : 0;
            result_t result = play(settings, maze, level, level, level);
            for (int32_t seat = 0; seat < result.seats; seat++) {
                cr_expect_geq(result.standings[seat].score, 100, "%s in %s mode, seat %d",
                              BOT_LEVEL_NAMES[level], MODE_NAMES[mode], seat);
            }
        }
    }
    maze_destroy(maze);
}

Test(offline, a_seat_without_a_bot_keeps_still)
{
    maze_t *maze = shipped_maze(DEFAULT_MAZE);
    result_t result = play((settings_t){0}, maze, 1, BOT_NONE, BOT_EASY);
    cr_expect_eq(result.winner, 1);
    cr_expect_leq(result.standings[0].score, 4 * 70); /* the seven dots that he faces */
    maze_destroy(maze);
}

/* Takes the maze over. The turns are long enough to cross the largest of these mazes, but where
 * the only dot lies behind the ghosts, lives may run out first. */
static void expect_play_in(maze_t *maze, const char *name)
{
    for (int32_t mode = 0; !mode_is_world(mode); mode++) {
        settings_t settings = {.mode = mode, .rounds = 1, .turn_seconds = 60};
        if (maze && maze->ghosts == 0 && MODES[mode].steered_ghosts) {
            error_text_t error;
            cr_expect(!match_maze(&settings, maze, 0, &error) && strstr(error.text, "no ghosts"));
            continue;
        }
        result_t result = play(settings, maze, 1, BOT_HARD, BOT_NORMAL);
        bool scored = result.standings[0].score + result.standings[1].score > 0;
        bool excused = mode_has_lives(mode) && maze && maze_count(maze, TILE_DOT) == 1;
        cr_expect(scored || excused, "%s in %s mode", name, MODE_NAMES[mode]);
    }
    maze_destroy(maze);
}

Test(offline, bots_play_the_shipped_mazes)
{
    for (int32_t i = 0; i < shipped_maze_count(); i++) {
        expect_play_in(shipped_maze(shipped_maze_name(i)), shipped_maze_name(i));
    }
}

Test(offline, bots_play_a_board_with_doors_as_a_swarm_and_as_an_arena)
{
    maze_t *maze = shipped_maze("vault");
    for (int32_t mode = MODE_SWARM; mode <= MODE_ARENA; mode++) {
        settings_t settings = {.mode = mode, .rounds = 1, .seats = 2};
        result_t result = play(settings, maze, 1, BOT_HARD, BOT_NORMAL);
        cr_expect(result.standings[0].score > 100 && result.standings[1].score > 100);
    }
    maze_destroy(maze);
}

Test(offline, bots_play_small_and_generated_mazes)
{
    expect_play_in(maze_of_text(FOUR_BY_FOUR), "4 x 4");
    for (int32_t i = 0; i < SMALL_MAZES; i++) {
        expect_play_in(small_maze(SMALL_MAZE_NAMES[i]), SMALL_MAZE_NAMES[i]);
    }
    expect_play_in(NULL, RANDOM_MAZE);
}

Test(offline, a_maze_without_ghosts_is_cleared_without_a_death)
{
    static const char *const texts[] = {
        "ghosts: 0\n########\n#P..o..#\n#.####.#\n#......#\n########",
        "ghosts: 0\n.......\n.##-##.\no#HHH#.\n.#####.\n...P...",
    };
    for (size_t i = 0; i < 2 * COUNT_OF(texts); i++) {
        maze_t *maze = maze_of_text(texts[i / 2]);
        cr_assert_eq(maze->ghosts, 0);
        int32_t ghosts = i % 2 ? GHOSTS_HUNTER : GHOSTS_ARCADE;
        match_t *match =
            create((settings_t){.mode = MODE_ARCADE, .rounds = 1, .ghosts = ghosts}, maze, i);
        offline_play(match, (bot_level_t[SEATS_MAX]){BOT_EASY}, NULL);
        result_t result;
        match_result(match, &result);
        cr_expect_eq(match->turn.sim.dots_left, 0);
        cr_expect_eq(result.standings[0].deaths, 0);
        match_destroy(match);
        expect_play_in(maze, texts[i / 2]);
    }
}

Test(offline, bots_play_other_peoples_mazes)
{
    for (int32_t i = 0; i < SHARED_MAZE_COUNT; i++) {
        expect_play_in(shared_maze(SHARED_MAZES[i]), SHARED_MAZES[i]);
    }
}

static int32_t wins_of(int32_t matches, int32_t mode, bot_level_t level, bot_level_t opponent)
{
    maze_t *maze = shipped_maze(DEFAULT_MAZE);
    int32_t wins = 0;
    for (int32_t seed = 0; seed < matches; seed++) {
        wins += play((settings_t){.mode = mode}, maze, seed, level, opponent).winner == 0;
    }
    maze_destroy(maze);
    return wins;
}

Test(offline, the_levels_are_in_order)
{
    cr_expect_geq(wins_of(20, MODE_BATTLE, BOT_HARD, BOT_EASY), 18);
    cr_expect_geq(wins_of(20, MODE_BATTLE, BOT_HARD, BOT_NORMAL), 15);
    cr_expect_geq(wins_of(20, MODE_BATTLE, BOT_NORMAL, BOT_EASY), 15);
    cr_expect_geq(wins_of(10, MODE_VERSUS, BOT_HARD, BOT_NORMAL), 7);
    cr_expect_geq(wins_of(10, MODE_GHOSTS, BOT_HARD, BOT_EASY), 8);
}

/* Who moves first, less who moves second, in wins. */
static int32_t first_movers_lead(int32_t matches, settings_t settings)
{
    maze_t *maze = shipped_maze(DEFAULT_MAZE);
    int32_t lead = 0;
    for (int32_t seed = 0; seed < matches; seed++) {
        result_t result = play(settings, maze, seed, BOT_RUSHER, BOT_RUSHER);
        lead += result.winner == NO_SEAT ? 0 : result.winner == result.first ? 1 : -1;
    }
    maze_destroy(maze);
    return lead;
}

/* Too few matches for the 2% that tests/bench/balance checks, but enough to catch unfair rules. */
Test(offline, moving_first_wins_only_under_the_original_rules)
{
    cr_expect_leq(abs(first_movers_lead(100, (settings_t){.rounds = 2})), 30);
    cr_expect_geq(first_movers_lead(40, (settings_t){.rules = RULES_ORIGINAL}), 20);
}
