/* The rules that the swarm and the arena share: how their team of heroes starts, eats, meets
 * ghosts and reaches its goal (goal.h), and what their mazes must be like. */
#pragma once

#include "sim/rules.h"

enum {
    WORLD_FRIGHT_SECONDS = 6,
    /* What is left of a fright after a link of a chain, at least. The ghosts flash only later. */
    CHAIN_FRIGHT_BEATS = 9 * BEATS_PER_SECOND / 4,
    GOAL_FRUIT_POINTS = 500, /* for each level, */
    GOAL_FRUIT_LEVELS = 10,  /* up to this one */
};

/* Sets up the sim, and zeroes the world's state. */
void team_start(const maze_t *maze, world_t *world, sim_t *sim, const level_start_t *level);

/* Asks for that share of the dots that are in play now. */
void team_set_goal(sim_t *sim, int32_t percent);

/* Puts a hero back on his start, with a shield. */
void team_return_hero(const maze_t *maze, sim_t *sim, int32_t hero);

/* Eats what lies on a tile that the hero has reached. True if that begins a fright. */
bool team_eat(const maze_t *maze, sim_t *sim, int32_t hero, tile_t tile, events_t *events);

/* A hero touches a ghost that is neither emerging nor eyes. True if he eats it. */
bool team_meet_ghost(sim_t *sim, int32_t hero, bool blue, bool leader, events_t *events);

/* The same for every hero who is less than `reach` pixels from the ghost, until one eats it. */
bool team_meet_ghost_at(sim_t *sim, pixel_t at, int32_t reach, bool blue, bool leader,
                        events_t *events);

/* For the checks of a state. */
static inline bool is_up_to(int32_t value, int32_t most)
{
    return value >= 0 && value <= most;
}

/* The end of a frame: shields and the fright run down, and the chains end with it. */
void team_count_down(sim_t *sim);

/* What both may assume of their maze: it has no tunnels and no house, every start is on open floor,
 * and each dot is alone in its block. */
bool world_check_maze(const maze_t *maze, error_text_t *error);
