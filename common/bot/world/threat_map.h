/* The threat map: for each tile around the hero, how soon a ghost could be there. */
#pragma once

#include "bot/observation.h"

enum {
    THREAT_MAP_REACH = 22, /* tiles from the hero, each way */
    THREAT_MAP_SIDE = 2 * THREAT_MAP_REACH + 1,
    THREAT_MAP_TILES = THREAT_MAP_SIDE * THREAT_MAP_SIDE,
    NO_THREAT = 0x7F7F,
    WAY_SHUT = 0x10,
    WAY_CLOSING = 0x20,
};

typedef struct {
    const maze_t *maze;
    uint8_t *ways; /* by maze_index(): its exits, and the marks above for a door */
    tile_t centre;
    int32_t hunters; /* within a few tiles */
    int16_t threat_frames[THREAT_MAP_TILES];
    uint8_t prey[THREAT_MAP_TILES]; /* what the blue ghosts there are worth, in small ones */
    bool blocked[THREAT_MAP_TILES];
    bool spread[THREAT_MAP_TILES];
    int16_t queue[THREAT_MAP_TILES];
    int16_t queue_frames[THREAT_MAP_TILES];
    int32_t queued;
} threat_map_t;

void threat_map_init(threat_map_t *threat_map, const maze_t *maze);
void threat_map_free(threat_map_t *threat_map);

/* Ghosts further off than `notice_tiles`, which is at most THREAT_MAP_REACH, are overlooked. */
void threat_map_survey(threat_map_t *threat_map, const observation_t *observation,
                       int32_t notice_tiles);

/* -1 out of its reach. */
static inline int32_t threat_map_index(const threat_map_t *threat_map, tile_t tile)
{
    int32_t x = tile.x - threat_map->centre.x + THREAT_MAP_REACH;
    int32_t y = tile.y - threat_map->centre.y + THREAT_MAP_REACH;
    return x >= 0 && y >= 0 && x < THREAT_MAP_SIDE && y < THREAT_MAP_SIDE ? y * THREAT_MAP_SIDE + x
                                                                          : -1;
}
