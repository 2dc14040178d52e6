/* The one table of functions behind which the three simulations stand: the board, the swarm and the
 * arena. A turn runs whichever belongs to its maze's terrain, and does not ask which that is.
 *
 * All three keep their heroes, dots and doors in a sim_t. For a board that is the whole state. The
 * two large ones need more, which is their world: up to four leaders, who show as the turn's
 * ghosts, and a throng (the small ghosts). */
#pragma once

#include "sim/board/sim_map.h"
#include "sim/nav_debug.h"
#include "sim/sim.h"
#include "sim/throng.h"

#include <stddef.h>

enum {
    WORLD_STATE_NUMBERS_MAX = 16 << 10,
    LABYRINTH_SIDE_MIN = 32,
    LABYRINTH_SIDE_MAX = 256,
    SWARM_GHOSTS_MAX = 1000,
    ARENA_GHOSTS_MAX = 200,
};

typedef struct sim_rules sim_rules_t;

typedef struct {
    const sim_rules_t *rules;
    const maze_t *maze; /* borrowed; it has passed check_maze() */
    void *state; /* nothing but int32_t, and zero where unused: it is hashed and sent whole */
    /* Holds only what can be computed again from the maze and the state. The state may be replaced
     * by an earlier or a later one between any two calls, and that must not change the outcome. */
    void *cache;
} world_t;

/* What the players asked for. Zero leaves the choice to the rules. */
typedef struct {
    uint64_t seed;
    int32_t level;
    int32_t side;   /* of a generated maze */
    int32_t ghosts; /* small ones, for which it should have room */
    bool no_tunnels;
} maze_request_t;

typedef struct {
    sim_setup_t setup;
    dots_t dots;
    int32_t small_ghosts; /* the most that the players asked for, or 0 */
} level_start_t;

/* How one of the four main ghosts appears. */
typedef struct {
    pixel_t at;
    int32_t dir;
    figure_kind_t kind;
} ghost_figure_t;

struct sim_rules {
    /* A maze of this terrain, made from `chosen` (any maze as it was read), or generated if that is
     * NULL. The caller still has to check it. */
    maze_t *(*make_maze)(const maze_t *chosen, const maze_request_t *request, error_text_t *error);

    /* Trusts nothing, so it also guards mazes off the wire. */
    bool (*check_maze)(const maze_t *maze, error_text_t *error);

    void (*start)(const sim_map_t *map, world_t *world, sim_t *sim, const level_start_t *level);

    /* One frame, with bounded work. The level is cleared once sim->edible_left is 0. */
    void (*step)(const sim_map_t *map, world_t *world, sim_t *sim, const sim_input_t *input,
                 events_t *events);

    /* Brings a dead hero back while play goes on. */
    void (*return_hero)(const sim_map_t *map, world_t *world, sim_t *sim, int32_t hero);

    /* After the only hero's death: everyone goes back to the start, doors too, and eaten dots stay
     * eaten. NULL if play never stops for a death. */
    void (*start_life)(const sim_map_t *map, sim_t *sim);

    ghost_figure_t (*ghost)(const sim_map_t *map, const world_t *world, const sim_t *sim,
                            int32_t ghost);

    /* The rest is about the world. Rules whose state_size is 0 have none, and leave it out. */
    size_t state_size;
    void *(*cache_create)(const maze_t *maze);
    void (*cache_destroy)(void *cache);

    /* Optional. It is called in each of so many frames before the first step, to fill a large cache
     * little by little. The first step does whatever is left. */
    void (*prepare)(const world_t *world, const sim_t *sim, int32_t frames);

    /* Trusts nothing: whatever it accepts is safe to run. The sim's numbers are within bounds. */
    bool (*is_sound)(const world_t *world, const sim_t *sim);

    void (*capture)(const world_t *world, const sim_t *sim, throng_t *throng);

    /* Adds to an overlay that has only its corner set. It may use the cache. */
    void (*explain)(const world_t *world, const sim_t *sim, nav_debug_t *nav_debug);
};
