#include "tests/unit/match/staging.h"

#include "data/mazes.h"
#include "sim/board/ghost.h"
#include "sim/board/house.h"
#include "tests/support/script.h"

match_t *match;

void stage_match_in(settings_t settings, const maze_t *maze, uint64_t seed)
{
    stage_close();
    match = script_match(settings, maze, seed);
    cr_assert_not_null(match);
}

void stage_match(settings_t settings, uint64_t seed)
{
    maze_t *maze = shipped_maze("classic");
    stage_match_in(settings, maze, seed);
    maze_destroy(maze);
}

void stage_close(void)
{
    match_destroy(match);
    match = NULL;
}

static events_t step(bool skip_hits)
{
    turn_input_t input = turn_held_input(&TURN);
    input.skip_hits = skip_hits;
    events_t events;
    turn_step(&match->map, &TURN, &input, &events);
    return events;
}

void stage_run(int32_t frames)
{
    for (int32_t frame = 0; frame < frames; frame++) {
        step(true);
    }
}

int32_t stage_run_until(phase_t phase)
{
    int32_t frames = 0;
    for (; TURN.phase != (int32_t)phase && !turn_is_over(&TURN); frames++) {
        step(true);
    }
    cr_assert_eq(TURN.phase, (int32_t)phase);
    return frames;
}

static void hold_heroes(void)
{
    for (int32_t hero = 0; hero < SIM.setup.heroes; hero++) {
        SIM.heroes[hero].pause_beats = BEATS_PER_FRAME;
    }
}

bool stage_next_turn(void)
{
    while (!turn_is_over(&TURN)) {
        hold_heroes();
        step(true);
    }
    return match_next_turn(match);
}

events_t stage_hits(void)
{
    stage_run_until(PHASE_PLAY);
    hold_heroes();
    return step(false);
}

events_t stage_meet(int32_t hero, int32_t ghost)
{
    stage_run_until(PHASE_PLAY);
    pixel_t corridor = tile_centre((tile_t){10 + 2 * hero, 29});
    SIM.heroes[hero].at = corridor;
    house_put_outside(&match->map, &SIM.ghosts[ghost], corridor);
    return stage_hits();
}

events_t stage_visit(int32_t hero, tile_t tile)
{
    stage_run_until(PHASE_PLAY);
    hold_heroes();
    hero_t *visitor = &SIM.heroes[hero];
    visitor->at = tile_centre(tile);
    visitor->pause_beats = visitor->cursors[0] = visitor->cursors[1] = 0;
    return step(true);
}

void stage_clear_board(void)
{
    /* Twice round, since he misses a step when fright ends between a frame's beats. */
    int32_t width = match->maze->width, tiles = width * match->maze->height;
    for (int32_t i = 0; i < 2 * tiles && SIM.edible_left > 0; i++) {
        int32_t index = i % tiles;
        if (dots_has(&SIM.dots, index)) {
            stage_visit(0, (tile_t){index % width, index / width});
        }
    }
    cr_assert_eq(TURN.phase, PHASE_CLEARED);
}
