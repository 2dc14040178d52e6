/* Answers where a hero can get to in a maze with switches, and which switch to step on first.
 *
 * The maze is divided into zones. Each door that has a switch is a zone, and so is each area of
 * floor next to such a door. Doors with timers divide nothing, because a hero can wait for them. A
 * hero can step off a switch and on again, so he can set every switch in his zone as he likes. A
 * search therefore needs only the zone and the set of flipped switches. */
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

/* The part of a tunnel outside the maze is in the zone of its entrance. */
static inline int32_t door_zones_at(const door_zones_t *zones, tile_t tile)
{
    const maze_t *maze = zones->maze;
    tile = (tile_t){clamp_i32(tile.x, 0, maze->width - 1), clamp_i32(tile.y, 0, maze->height - 1)};
    return zones->of_tile[maze_index(maze, tile)];
}

/* The switches that have been flipped, if those doors are shut or closing. */
int32_t door_zones_flips(const door_zones_t *zones, int32_t shut);

/* The switch to step on first on the way to any wanted zone, or NO_SWITCH if none helps. */
int32_t door_zones_first_switch(const door_zones_t *zones, int32_t from, int32_t flips,
                                const bool wanted[ZONES_MAX]);

/* Finds the zones that a lone hero can get to. */
void door_zones_reach(const door_zones_t *zones, int32_t from, int32_t flips,
                      bool reached[ZONES_MAX]);

/* By door_zones_state(): whether a hero there has a way back to how some hero began. The caller
 * frees it. */
bool *door_zones_find_ways_back(const door_zones_t *zones);

/* A hero can be locked in for good: another player steps on a switch, or he runs through a door
 * that a ghost is holding open. Returns the doors that must not shut yet, for a hero who is at `at`
 * or will come back there. That is either all the doors with switches, or none. `trodden` is as for
 * doors_advance(). */
int32_t door_zones_needed(const door_zones_t *zones, const bool *ways_back, const doors_t *doors,
                          int32_t trodden, pixel_t at);

static inline int32_t door_zones_state(const door_zones_t *zones, int32_t zone, int32_t flips)
{
    return zone << zones->switch_count | flips;
}
