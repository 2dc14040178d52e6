/* A maze as its switches divide it. A zone is a door that a switch works, or a stretch of floor
 * beside one. Timers divide nothing, since whoever waits gets through. A hero can step off a switch
 * and on again, so within a zone he can leave each of its switches as he likes. */
#pragma once

#include "base/numbers.h"
#include "map/doors.h"

enum {
    SWITCHES_MAX = 8, /* on a board, where every way of setting them is searched */
    ZONES_MAX = DOORS_MAX * (1 + DIRS),
    NO_ZONE = UINT8_MAX,
    NO_SWITCH = -1,
};

/* Sets of switches are bit masks, by place in `switches`. A door's zone has the door's number. */
typedef struct {
    const maze_t *maze;
    int32_t count;
    int32_t switch_count;
    int32_t switched_doors; /* a set */
    tile_t switches[SWITCHES_MAX];
    uint8_t door_switches[DOORS_MAX];     /* the place of each door's switch */
    uint8_t beside[DOORS_MAX][DIRS];      /* the zones around each door */
    int32_t doors_beside[ZONES_MAX];      /* the reverse, as a set of doors */
    uint8_t switches_in[ZONES_MAX];       /* a set */
    uint8_t of_tile[MAZE_PLAY_TILES_MAX]; /* by maze_index(), or NO_ZONE */
} door_zones_t;

/* For a maze that fits a match and has its doors and switches on floor. False if it has more than
 * SWITCHES_MAX switches. */
bool door_zones_init(door_zones_t *zones, const maze_t *maze);

/* The unseen part of a tunnel goes with its mouth. */
static inline int32_t door_zones_at(const door_zones_t *zones, tile_t tile)
{
    const maze_t *maze = zones->maze;
    tile = (tile_t){clamp_i32(tile.x, 0, maze->width - 1), clamp_i32(tile.y, 0, maze->height - 1)};
    return zones->of_tile[maze_index(maze, tile)];
}

/* The switches that have been flipped, if those doors are shut or closing. */
int32_t door_zones_flips(const door_zones_t *zones, int32_t shut);

/* The switch to tread first on the way to any wanted zone, or NO_SWITCH if none helps. */
int32_t door_zones_first_switch(const door_zones_t *zones, int32_t from, int32_t flips,
                                const bool wanted[ZONES_MAX]);

/* Finds the zones that a lone hero can get to. */
void door_zones_reach(const door_zones_t *zones, int32_t from, int32_t flips,
                      bool reached[ZONES_MAX]);

/* By door_zones_state(): whether a hero there has a way back to how some hero began. The caller
 * frees it. */
bool *door_zones_find_ways_back(const door_zones_t *zones);

/* Another player's tread, or a dash through a door that a ghost holds, could shut a hero in for
 * good. These are the doors that must wait for one who is there, or will be when he returns: all
 * that switches work, or none. `trodden` is as for doors_advance(). */
int32_t door_zones_needed(const door_zones_t *zones, const bool *ways_back, const doors_t *doors,
                          int32_t trodden, pixel_t at);

static inline int32_t door_zones_state(const door_zones_t *zones, int32_t zone, int32_t flips)
{
    return zone << zones->switch_count | flips;
}
