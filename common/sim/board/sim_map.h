/* A maze with what the rules derive from it once, before play. */
#pragma once

#include "map/door_zones.h"
#include "nav/walk.h"

enum { PELLET_GROUND_STEPS = 3, NO_PELLET = UINT16_MAX };

typedef struct {
    const maze_t *maze; /* borrowed; it has passed maze_check_playable() */
    walk_t walk;
    int32_t dots; /* on a fresh board, pellets included */
    /* Steps to each ghost's way home, by cell. NULL in mazes, such as the classic one, where the
     * arcade's way of heading straight for the door always gets there. */
    uint16_t *home_distances[GHOSTS_MAX];
    /* For hunters: the floor nearest to each corner, and what sim_map_near_pellet() follows. */
    tile_t posts[GHOSTS_MAX];
    uint8_t *pellet_ways;
    /* NULL without doors. */
    door_zones_t *zones;
    bool *ways_back;
} sim_map_t;

sim_map_t sim_map_of_maze(const maze_t *maze);
void sim_map_free(sim_map_t *map);

/* The maze_index() of the nearest pellet within PELLET_GROUND_STEPS of a cell, or NO_PELLET. */
int32_t sim_map_near_pellet(const sim_map_t *map, int32_t cell);

/* The map with those doors shut. It borrows all from the shared one, which never changes. */
static inline sim_map_t sim_map_with_doors(const sim_map_t *map, int32_t shut)
{
    sim_map_t now = *map;
    now.walk.shut = shut;
    return now;
}

/* Where a ghost's eyes head for. */
static inline pixel_t sim_map_way_home(const sim_map_t *map, int32_t ghost)
{
    return map->maze->has_house ? map->maze->house_exit : map->maze->homes[ghost];
}

/* The arcade's counts of dots are for its 244. In another maze they are the same share. */
static inline int32_t sim_map_share(const sim_map_t *map, int32_t arcade_dots)
{
    return arcade_dots * map->dots / 244;
}
