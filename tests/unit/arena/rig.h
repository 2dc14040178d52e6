/* An arena to play in without a match around it, and a judge of its ghosts. */
#pragma once

#include "sim/arena/arena.h"
#include "sim/arena/nav_cache.h"
#include "sim/world.h"
#include "tests/support/crowds.h"

typedef struct {
    maze_t *maze;
    sim_map_t map;
    world_t *world;
    arena_t *arena;
    sim_t sim;
    sim_input_t input;                   /* held from frame to frame */
    int32_t events[EVENT_KINDS];         /* how many so far */
    void (*after_frame)(arena_t *arena); /* of roaming, or NULL */
} arena_rig_t;

typedef struct {
    int32_t seed, heroes, ghosts, level;
} rig_options_t;

/* Takes over a maze as it was read, or NULL for a generated one. Aborts if it makes no arena. */
arena_rig_t *rig_create(maze_t *chosen, rig_options_t options);

/* Takes over a maze that is an arena already. */
arena_rig_t *rig_create_in(maze_t *maze, rig_options_t options);
void rig_destroy(arena_rig_t *rig);

navmesh_t *rig_mesh(const arena_rig_t *rig);
void rig_put_hero(arena_rig_t *rig, int32_t hero, vec_t place);

/* Out on the hunt. */
void rig_put_ghost(arena_rig_t *rig, int32_t ghost, tile_t tile);

void rig_run(arena_rig_t *rig, int32_t frames);

/* The sticks follow from the seed and the frame, and the fallen return. */
void rig_roam(arena_rig_t *rig, int32_t frames);

uint64_t rig_hash(const arena_rig_t *rig);

/* Two crowds are sent to each other's rooms, through a corridor that is 20 tiles long. Returns the
 * frames until all have been there, or `frame_limit`. */
int32_t rig_pass_in_corridor(int32_t ghosts_each, int32_t width, int32_t frame_limit);

typedef struct {
    int32_t longest_stall; /* frames for which one reachable goal came no nearer */
    int32_t longest_stand; /* frames within half a tile of one spot, whatever its goals */
    int32_t in_walls;      /* times that a ghost or a hero was in a wall or a shut door */
} arena_verdict_t;

/* Roams under the judge's eye. */
arena_verdict_t rig_judge(arena_rig_t *rig, int32_t frames);
