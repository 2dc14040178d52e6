/* The classic maze with one hero, and ways to set a scene in it. Coordinates are the maze's own:
 * the arcade's screen rows less 3, and its pixel y less 24. */
#pragma once

#include "sim/board/board.h"

#include <criterion/criterion.h>

typedef struct {
    maze_t *maze;
    sim_map_t map;
    sim_t sim;
    sim_input_t input; /* skips hits until a test says otherwise */
    int32_t counts[EVENT_KINDS];
    int32_t score;
} board_rig_t;

extern board_rig_t rig;

#define HERO (rig.sim.heroes[0])
#define GHOSTS (rig.sim.ghosts)
#define DOORSTEP ((pixel_t){111, 92})

#define EXPECT_AT(place, expected_x, expected_y)                                                   \
    cr_expect((place).x == (expected_x) && (place).y == (expected_y), "at %d,%d", (place).x,       \
              (place).y)

/* Starts level 1. */
void rig_open(void);
void rig_close(void);

/* These two start the level afresh. The rig takes the maze over. */
void rig_use_maze(maze_t *maze);
void rig_start(int32_t level);

void rig_run(int32_t frames);

/* How many frames it took. Fails after a minute. */
int32_t rig_run_until_state(int32_t ghost, ghost_state_t state);

/* On the tile's centre, about to leave it that way. */
void rig_put_hero(int32_t x, int32_t y, dir_t dir);
void rig_put_ghost(int32_t ghost, int32_t x, int32_t y, dir_t dir);

/* Keeps the hero where he is, without reading his speed. */
void rig_hold_hero(void);

/* These end with the frame in whose second beat he ate the last of them, and leave him held. */
void rig_eat_dots(int32_t count);
void rig_eat_pellet(void);

/* Has the hero meet the ghost in a corridor, and runs the frame in whose first beat they hit. */
void rig_meet(int32_t ghost);

/* The exit that a ghost, in the state that it is in, plans for a tile that it enters. */
dir_t rig_decide(int32_t ghost, int32_t x, int32_t y, dir_t heading);

/* Steps in the next 32 beats, which is once round a speed's mask. The actor must not turn back. */
int32_t rig_count_steps(const pixel_t *at);
