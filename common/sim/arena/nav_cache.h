/* An arena's cache: the navmesh, the blockers' lanes, and whatever else follows from the maze. */
#pragma once

#include "map/door_zones.h"
#include "sim/arena/state.h"

enum { GUARDED_PELLETS_MAX = 30, PELLET_GUARD_TILES = 2, PELLET_GUARD_COST = 4 };

/* Blockers are discs that go to and fro on straight lanes. A lane has clear floor all around it and
 * keeps away from the others, so there is always room for whoever is shoved aside. */
enum { LANES_MAX = 12, BLOCKER_RADIUS = 9 * FIXED_PIXEL };

typedef struct {
    int32_t count;
    tile_box_t items[LANES_MAX]; /* each is one tile wide */
} lanes_t;

typedef struct {
    const maze_t *maze;
    navmesh_t *mesh;
    bool is_built; /* the mesh; until then, only its ground may be used */
    lanes_t lanes;
    int32_t roomy_tiles; /* among the dots, with no wall beside them */
    int32_t pellet_count;
    tile_t pellets[GUARDED_PELLETS_MAX]; /* the ground around these costs more while they last */
    int32_t shut_doors, guarded_pellets; /* the sets that the mesh shows now */
    door_zones_t zones;
    bool *ways_back; /* NULL unless the maze has switches, and zones can be made of it */
} nav_cache_t;

/* All that one frame's rules work on. */
typedef struct {
    arena_t *arena;
    sim_t *sim;
    const maze_t *maze;
    const nav_cache_t *nav;
    const ground_t *ground;
    events_t *events;
} arena_context_t;

/* These two take and give a nav_cache_t. */
void *nav_cache_create(const maze_t *maze);
void nav_cache_destroy(void *cache);

/* Does one frame's share of building the mesh. */
void nav_cache_prepare(nav_cache_t *nav, const sim_t *sim, int32_t frames);

/* Makes the mesh show the sim's doors and pellets, whatever it showed before. */
void nav_cache_follow(nav_cache_t *nav, const sim_t *sim);

/* Where a few straight walks of up to `tiles` each, in random directions, lead. Unlike a random
 * place nearby, it can be reached, and soon. */
vec_t random_walk(const ground_t *ground, vec_t from, int32_t tiles, uint64_t seed);

/* Where a blocker is depends on nothing but the time. */
blocker_t lane_blocker(const lanes_t *lanes, int32_t lane, int32_t frame);
