/* The large modes, swarm and arena. Each is a simulation of its own behind this one interface.
 *
 * A world shares a sim_t with the turn around it: the setup, the heroes, the dots, the doors and
 * the fright. Its up to four leaders show as the turn's ghosts, and all the rest as a throng. */
#pragma once

#include "sim/board/sim.h"
#include "sim/nav_debug.h"
#include "sim/throng.h"

#include <stddef.h>

enum {
    WORLD_STATE_NUMBERS_MAX = 16 << 10,
    LABYRINTH_SIDE_MIN = 32,
    LABYRINTH_SIDE_MAX = 256,
    SWARM_GHOSTS_MAX = 1000,
    ARENA_GHOSTS_MAX = 200,
};

typedef struct world_rules world_rules_t;

typedef struct {
    const world_rules_t *rules;
    const maze_t *maze; /* borrowed; it has passed world_check_maze() */
    void *state; /* nothing but int32_t, and zero where unused: it is hashed and sent whole */
    /* Only what the maze and the state give again. The state may be replaced by an earlier or a
     * later one between any two calls, and the outcome must not show it. */
    void *cache;
} world_t;

/* What the players asked for. Zero leaves the choice to the rules. */
typedef struct {
    uint64_t seed;
    int32_t level;
    int32_t side;   /* of a generated maze */
    int32_t ghosts; /* small ones, for which it should have room */
} world_order_t;

typedef struct {
    pixel_t at;
    int32_t dir;
    figure_kind_t kind;
} leader_t;

struct world_rules {
    size_t state_size;

    /* A sealed maze of this world's terrain, with no house, with the dots thinned to one in a block
     * and all of them reachable. `chosen` is any maze as it was read, or NULL. */
    maze_t *(*make_maze)(const maze_t *chosen, const world_order_t *order, error_text_t *error);

    void *(*cache_create)(const maze_t *maze);
    void (*cache_destroy)(void *cache);

    /* The state is zeroed, and the sim has its setup, dots, doors and heroes. `ghosts` is the most
     * small ghosts that were asked for, or 0. */
    void (*start)(world_t *world, sim_t *sim, int32_t ghosts);

    /* If not NULL, it is called in each of so many frames before the first step, to fill a large
     * cache by degrees. Whatever is left undone falls to that step. */
    void (*prepare)(const world_t *world, const sim_t *sim, int32_t frames);

    /* After a hero has been put back on his start. */
    void (*return_hero)(world_t *world, sim_t *sim, int32_t hero);

    /* The level is cleared once sim->edible_left is 0. Work is bounded by counts. */
    void (*step)(world_t *world, sim_t *sim, const sim_input_t *input, events_t *events);

    /* Trusts nothing: whatever it accepts is safe to run. The sim's numbers are within bounds. */
    bool (*is_sound)(const world_t *world, const sim_t *sim);

    leader_t (*leader)(const world_t *world, const sim_t *sim, int32_t ghost);
    void (*capture)(const world_t *world, const sim_t *sim, throng_t *throng);

    /* Adds to a sketch that is empty but for its corner. It may use the cache. */
    void (*explain)(const world_t *world, const sim_t *sim, nav_debug_t *nav_debug);
};

extern const world_rules_t SWARM_RULES, ARENA_RULES;

/* NULL for a board. */
const world_rules_t *world_rules_of(terrain_t terrain);

/* Trusts nothing, so it also guards mazes off the wire. */
bool world_check_maze(const maze_t *maze, error_text_t *error);

/* NULL for a board, which world_destroy() takes too. */
world_t *world_create(const maze_t *maze);
void world_destroy(world_t *world);

void world_start(world_t *world, sim_t *sim, const sim_setup_t *setup, int32_t ghosts);
void world_return_hero(world_t *world, sim_t *sim, int32_t hero);
void world_step(world_t *world, sim_t *sim, const sim_input_t *input, events_t *events);
void world_explain(const world_t *world, const sim_t *sim, int32_t hero, nav_debug_t *nav_debug);

/* Both are of the same maze. */
void world_copy(world_t *to, const world_t *from);
uint64_t world_hash(const world_t *world);
