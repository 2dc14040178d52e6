/* What a roamer makes of the ghosts around it: how soon one could be on each tile. */
#pragma once

#include "match/sight.h"

enum {
    OUTLOOK_REACH = 22, /* tiles from the hero, each way */
    OUTLOOK_SIDE = 2 * OUTLOOK_REACH + 1,
    OUTLOOK_TILES = OUTLOOK_SIDE * OUTLOOK_SIDE,
    NO_THREAT = 0x7F7F,
    WAY_SHUT = 0x10,
    WAY_CLOSING = 0x20,
};

typedef struct {
    const maze_t *maze;
    uint8_t *ways; /* by maze_index(): its exits, and the marks above for a door */
    tile_t centre;
    int32_t hunters; /* within a few tiles */
    int16_t threat_frames[OUTLOOK_TILES];
    uint8_t prey[OUTLOOK_TILES]; /* what the blue ghosts there are worth, in small ones */
    bool blocked[OUTLOOK_TILES];
    bool spread[OUTLOOK_TILES];
    int16_t queue[OUTLOOK_TILES];
    int16_t queue_frames[OUTLOOK_TILES];
    int32_t queued;
} outlook_t;

void outlook_init(outlook_t *outlook, const maze_t *maze);
void outlook_free(outlook_t *outlook);

/* Ghosts further off than `notice_tiles`, which is at most OUTLOOK_REACH, are overlooked. */
void outlook_survey(outlook_t *outlook, const sight_t *sight, int32_t notice_tiles);

/* -1 out of its reach. */
static inline int32_t outlook_index(const outlook_t *outlook, tile_t tile)
{
    int32_t x = tile.x - outlook->centre.x + OUTLOOK_REACH;
    int32_t y = tile.y - outlook->centre.y + OUTLOOK_REACH;
    return x >= 0 && y >= 0 && x < OUTLOOK_SIDE && y < OUTLOOK_SIDE ? y * OUTLOOK_SIDE + x : -1;
}
