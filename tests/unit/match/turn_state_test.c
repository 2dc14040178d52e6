#include "tests/unit/match/staging.h"

#include "map/maze_generate.h"
#include "match/turn_state.h"
#include "tests/support/script.h"
#include "tests/support/small_mazes.h"

#include <string.h>

TestSuite(turn_state, .fini = stage_close);

static bool survives(const turn_t *turn)
{
    int32_t numbers[TURN_NUMBERS_MAX];
    int32_t count = turn_save(&match->map, turn, numbers);
    turn_t loaded;
    return turn_load(&match->map, &loaded, numbers, count) &&
           memcmp(&loaded, turn, TURN_NUMBERS_MAX * sizeof(int32_t)) == 0;
}

/* With four heroes, four hunters, the largest maze and lures, no part of a turn is unused. */
Test(turn_state, table_covers_every_member_once)
{
    error_text_t error;
    maze_t *maze = maze_generate(1, MAZE_PLAY_SIDE_MAX, MAZE_PLAY_SIDE_MAX, &error);
    stage_match_in((settings_t){.mode = MODE_VERSUS, .ghosts = GHOSTS_HUNTER, .seats = 4}, maze, 1);
    maze_destroy(maze);
    SIM.setup.lures = 2;
    /* The goal comes last. Only a world has one, and goal_test.c checks that it is saved whole. */
    const size_t on_board = TURN_NUMBERS_MAX - sizeof(goal_t) / sizeof(int32_t);
    int32_t words[2 * TURN_NUMBERS_MAX];
    cr_assert_eq((size_t)turn_save(&match->map, &TURN, words), on_board,
                 "the table in turn_state.c does not match turn_t");
    for (size_t word = 0; word < on_board; word++) {
        turn_t changed = TURN;
        ((uint32_t *)&changed)[word]--;
        cr_expect_neq(turn_hash(&match->map, &changed), turn_hash(&match->map, &TURN),
                      "the member at byte %zu is left out", word * sizeof(int32_t));
        cr_expect_neq(turn_checksum(&match->map, &changed), turn_checksum(&match->map, &TURN));
    }
}

Test(turn_state, every_state_in_play_survives_saving_and_loading)
{
    for (int32_t run = 0; run < SCRIPT_SETUPS * (SMALL_MAZES + 1); run++) {
        settings_t settings = script_setup(run % SCRIPT_SETUPS);
        if (run / SCRIPT_SETUPS < SMALL_MAZES) {
            maze_t *maze = small_maze(SMALL_MAZE_NAMES[run / SCRIPT_SETUPS]);
            stage_match_in(settings, maze, run);
            maze_destroy(maze);
        } else {
            stage_match(settings, run);
        }
        script_t script = {.rng.seed = run, .style = SCRIPT_MOODY};
        events_t events;
        bool sound = survives(&TURN);
        for (int32_t i = 0; sound && i < 3000 && script_step(&script, match, &events); i++) {
            sound = survives(&TURN);
        }
        cr_expect(sound, "run %d, turn %d, frame %d", run, TURN.number, TURN.frame);
    }
}

Test(turn_state, longest_turns_survive_too)
{
    stage_match((settings_t){.mode = MODE_ARCADE}, 1);
    stage_run(TURN_FRAMES_MAX - DEATH_FRAMES - 2);
    stage_meet(0, BLINKY);
    while (!turn_is_over(&TURN)) {
        stage_run(1);
        cr_assert(survives(&TURN), "frame %d", TURN.frame);
    }
    stage_match((settings_t){.turn_seconds = TURN_SECONDS_MAX}, 1);
    stage_run_until(PHASE_TIME_UP);
    cr_expect(survives(&TURN));
}

Test(turn_state, wrong_length_is_refused_and_changes_nothing)
{
    stage_match((settings_t){.rules = RULES_BATTLE}, 1);
    int32_t numbers[TURN_NUMBERS_MAX] = {0};
    int32_t count = turn_save(&match->map, &TURN, numbers);
    stage_run(200);
    turn_t before = TURN;
    for (int32_t length = -1; length <= count + 1; length++) {
        cr_expect(length == count || !turn_load(&match->map, &TURN, numbers, length));
    }
    cr_expect_arr_eq(&TURN, &before, sizeof before);
}

#define EXPECT_REFUSED(change)                                                                     \
    do {                                                                                           \
        turn_t turn = TURN;                                                                        \
        (void)(change);                                                                            \
        cr_expect(!survives(&turn), #change);                                                      \
    } while (0)

Test(turn_state, state_that_does_not_fit_the_maze_is_refused)
{
    stage_match((settings_t){.mode = MODE_COOP}, 1);
    cr_assert(survives(&TURN));
    EXPECT_REFUSED(turn.sim.setup.level = 0);
    EXPECT_REFUSED(turn.sim.heroes[1].cursors[1] = 32);
    EXPECT_REFUSED(turn.sim.heroes[1].at.x = 3);
    EXPECT_REFUSED(turn.sim.heroes[1].at.x = -3);
    EXPECT_REFUSED(turn.sim.ghosts[CLYDE].state = GHOST_OUTSIDE);
    EXPECT_REFUSED(turn.sim.ghosts[CLYDE].at.y = 3);
    EXPECT_REFUSED(turn.sim.dots_left--);
    EXPECT_REFUSED(turn.sim.edible_left--);
    EXPECT_REFUSED(turn.sim.dots.words[0] ^= 1U | 1U << 29); /* moves a dot into a wall */
    EXPECT_REFUSED(turn.actor_seats[1] = 0);
    EXPECT_REFUSED(turn.actor_seats[1] = NO_SEAT);
    EXPECT_REFUSED(turn.actor_seats[2] = 2);
    EXPECT_REFUSED(turn.actor_seats[FIRST_GHOST] = 2);
}
