#include "tests/unit/sim/rig.h"

#include "data/mazes.h"
#include "sim/board/brain.h"
#include "sim/board/ghost.h"

#include <stdlib.h>

board_rig_t rig;

void rig_open(void)
{
    rig_use_maze(shipped_maze("classic"));
}

void rig_close(void)
{
    sim_map_free(&rig.map);
    maze_destroy(rig.maze);
}

void rig_use_maze(maze_t *maze)
{
    cr_assert_not_null(maze);
    rig_close();
    rig.maze = maze;
    rig.map = sim_map_of_maze(maze);
    rig_start(1);
}

void rig_start(int32_t level)
{
    sim_setup_t setup = {
        .level = level,
        .overflow_bug = true,
        .fright_seconds = level_row(level)->fright_seconds,
        .has_fruit = true,
        .freezes = true,
        .heroes = 1,
        .pellet_side = ANY_SIDE,
    };
    dots_t dots = dots_of_maze(rig.maze);
    rig = (board_rig_t){.maze = rig.maze, .map = rig.map, .input.skip_hits = true};
    BOARD_RULES.start(&rig.map, NULL, &rig.sim, &(level_start_t){setup, dots, 0});
    for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
        rig.input.sticks[actor] = DIR_NONE;
    }
}

void rig_run(int32_t frames)
{
    for (int32_t frame = 0; frame < frames; frame++) {
        events_t events = {0};
        BOARD_RULES.step(&rig.map, NULL, &rig.sim, &rig.input, &events);
        for (int32_t i = 0; i < events.count; i++) {
            rig.counts[events.items[i].kind]++;
            rig.score += events.items[i].points;
        }
    }
}

int32_t rig_run_until_state(int32_t ghost, ghost_state_t state)
{
    int32_t frames = 0;
    for (; GHOSTS[ghost].state != (int32_t)state && frames < 60 * FRAMES_PER_SECOND; frames++) {
        rig_run(1);
    }
    cr_assert_eq(GHOSTS[ghost].state, (int32_t)state, "ghost %d never got there", ghost);
    return frames;
}

void rig_put_hero(int32_t x, int32_t y, dir_t dir)
{
    HERO.at = tile_centre((tile_t){x, y});
    HERO.dir = dir;
    HERO.pause_beats = 0;
}

void rig_put_ghost(int32_t ghost, int32_t x, int32_t y, dir_t dir)
{
    GHOSTS[ghost].state = GHOST_OUTSIDE;
    GHOSTS[ghost].ahead = (tile_t){x, y};
    GHOSTS[ghost].at = tile_centre(GHOSTS[ghost].ahead);
    GHOSTS[ghost].dir = GHOSTS[ghost].plan = dir;
    GHOSTS[ghost].must_reverse = GHOSTS[ghost].on_doorstep = false;
}

void rig_hold_hero(void)
{
    HERO.pause_beats = INT32_MAX;
}

static void eat(tile_kind_t kind)
{
    int32_t index = 0;
    while (!dots_has(&rig.sim.dots, index) || (rig.maze->tiles[index] & TILE_KIND_MASK) != kind) {
        index++;
    }
    int32_t before = rig.sim.dots_left;
    rig_put_hero(index % rig.maze->width, index / rig.maze->width, DIR_UP);
    /* Every one of his speeds starts 0, 1. */
    HERO.cursors[HERO_PACE_NORMAL] = HERO.cursors[HERO_PACE_FRIGHT] = 0;
    rig_run(1);
    cr_assert_eq(rig.sim.dots_left, before - 1);
    rig_hold_hero();
}

void rig_eat_dots(int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        eat(TILE_DOT);
    }
}

void rig_eat_pellet(void)
{
    eat(TILE_PELLET);
}

void rig_meet(int32_t ghost)
{
    rig_put_hero(10, 29, DIR_LEFT);
    rig_hold_hero();
    rig_put_ghost(ghost, 10, 29, DIR_RIGHT);
    rig.input.skip_hits = false;
    rig_run(1);
    rig.input.skip_hits = true;
}

dir_t rig_decide(int32_t ghost, int32_t x, int32_t y, dir_t heading)
{
    GHOSTS[ghost].ahead = (tile_t){x, y};
    GHOSTS[ghost].dir = heading;
    GHOSTS[ghost].asked = GHOSTS[ghost].blue ? ASKED_WHILE_BLUE : ASKED_CALMLY;
    ghosts_make_plans(&rig.map, &rig.sim);
    return GHOSTS[ghost].plan;
}

int32_t rig_count_steps(const pixel_t *at)
{
    pixel_t from = *at;
    rig_run(32 / BEATS_PER_FRAME);
    return abs(at->x - from.x) + abs(at->y - from.y);
}
