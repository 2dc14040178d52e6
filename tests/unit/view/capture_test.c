#include "sim/board/board.h"
#include "view/capture.h"

#include "data/mazes.h"
#include "tests/support/script.h"
#include "tests/support/small_mazes.h"
#include "tests/unit/match/staging.h"

TestSuite(capture, .fini = stage_close);

static int32_t steps_followed[AIMS];

static mind_t mind_of(const turn_t *turn, int32_t ghost)
{
    minds_t minds;
    minds_capture(&match->map, turn, &minds);
    return minds.minds[ghost];
}

/* Plays on with the heroes and the mode held still, until the route ends or the target moves. */
static bool takes_its_route(int32_t index)
{
    turn_t turn = TURN;
    mind_t mind = mind_of(&turn, index);
    const ghost_t *ghost = &turn.sim.ghosts[index];
    turn.sim.mode_frames = -TURN_FRAMES_MAX;
    for (int32_t hero = 0; hero < turn.sim.setup.heroes; hero++) {
        turn.sim.heroes[hero].pause_beats = INT32_MAX;
    }
    sim_input_t input = {.sticks = {DIR_NONE}, .skip_hits = true};
    for (int32_t step = 0; step < mind.route_length; step++) {
        tile_t ahead = ghost->ahead;
        for (int32_t frame = 0; frame < 200 && tile_equal(ghost->ahead, ahead); frame++) {
            events_t events = {0};
            BOARD_RULES.step(&match->map, NULL, &turn.sim, &input, &events);
            if (turn.sim.doors.shut != SIM.doors.shut) {
                return true; /* the route is for the doors as they stood */
            }
        }
        if (mind.aim == AIM_HOME && ghost->state != GHOST_EYES) {
            return step <= 1; /* it was all but at the door */
        }
        if (tile_equal(ghost->ahead, ahead) || ghost->dir != mind.route[step]) {
            return false;
        }
        steps_followed[mind.aim]++;
        /* A hunter on the run thinks again at every fork. */
        mind_t now = mind_of(&turn, index);
        if (!tile_equal(now.target, mind.target) || now.aim == AIM_ESCAPE ||
            (mind.aim >= AIM_PATROL && now.aim != mind.aim)) {
            break;
        }
    }
    return true;
}

Test(capture, ghost_takes_the_route_shown_while_its_target_stays_put)
{
    for (int32_t run = 0; run < SCRIPT_SETUPS * (SMALL_MAZES + 1); run++) {
        int32_t choice = run / SCRIPT_SETUPS;
        maze_t *maze =
            choice < SMALL_MAZES ? small_maze(SMALL_MAZE_NAMES[choice]) : shipped_maze("classic");
        stage_match_in(script_setup(run % SCRIPT_SETUPS), maze, run);
        maze_destroy(maze);
        script_t script = {.rng.seed = run, .style = SCRIPT_KEEN};
        events_t events;
        for (int32_t i = 0; i < 2500 && script_step(&script, match, &events); i++) {
            if (i % 11 == 0 && TURN.phase == PHASE_PLAY) {
                cr_assert(takes_its_route(i % match->maze->ghosts), "run %d, frame %d", run, i);
            }
        }
    }
    cr_expect_gt(steps_followed[AIM_SCATTER], 1000);
    cr_expect_gt(steps_followed[AIM_CHASE], 1000);
    cr_expect_gt(steps_followed[AIM_HOME], 200);
    for (aim_t aim = AIM_PATROL; aim < AIM_RECOVER; aim++) {
        cr_expect_gt(steps_followed[aim], 10, "aim %d", aim);
    }
}

Test(capture, minds_show_aims_timers_and_counters)
{
    stage_match((settings_t){.mode = MODE_ARCADE}, 1);
    stage_visit(0, (tile_t){1, 1});
    stage_visit(0, (tile_t){2, 1});
    minds_t minds;
    minds_capture(&match->map, &TURN, &minds);
    cr_expect(!minds.chasing && minds.mode_frames == 418 && minds.idle_frames == 240);
    cr_expect(minds.minds[BLINKY].aim == AIM_SCATTER && minds.minds[PINKY].aim == AIM_LEAVING);
    cr_expect(tile_equal(minds.minds[BLINKY].target, (tile_t){25, -4}));
    const mind_t *inky = &minds.minds[INKY];
    cr_expect(inky->aim == AIM_WAITING && inky->house_dots == 2 && inky->house_limit == 30);
    cr_expect(tile_equal(minds.inky_pivot, (tile_t){0, 1}));
    stage_visit(0, (tile_t){1, 3});
    minds_capture(&match->map, &TURN, &minds);
    cr_expect(minds.minds[BLINKY].aim == AIM_FLEEING && minds.minds[BLINKY].route_length == 0);
    cr_expect_eq(minds.fright_frames, 360);

    stage_match((settings_t){.mode = MODE_GHOSTS}, 1);
    cr_expect_eq(mind_of(&TURN, BLINKY).aim, AIM_STEERED);
    stage_match((settings_t){.rules = RULES_ORIGINAL}, 1);
    cr_expect_eq(mind_of(&TURN, BLINKY).aim, AIM_WANDERING);
}

Test(capture, view_shows_the_turn)
{
    stage_match((settings_t){.mode = MODE_VERSUS, .seats = 3, .level = 2}, 1);
    view_t view;
    view_capture(&match->map, &TURN, &view);
    cr_expect(view_clock_frames(&view) == 45 * 60 && view.fruit == FRUIT_NONE);
    stage_visit(2, (tile_t){1, 3});
    SIM.fruit_frames = 1;
    view_capture(&match->map, &TURN, &view);
    cr_expect(view_clock_frames(&view) == 45 * 60 - 1 && view.fruit == FRUIT_STRAWBERRY);
    cr_expect(view.heroes == 3 && view.scores[2] == 50 && view.actors[2].look == LOOK_POWERED);
    cr_expect(view.actors[3].look == LOOK_HIDDEN && view.actors[FIRST_GHOST].look == LOOK_BLUE);
    cr_expect(!dots_at(&view.dots, match->maze, (tile_t){1, 3}));
    cr_expect(dots_at(&view.dots, match->maze, (tile_t){1, 2}));
}
