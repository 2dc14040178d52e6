/* A few numbers for each of the four ways from the player's tile, found by breadth-first searches
 * that do not come back through that tile. They are for learners without a neural network. */
#pragma once

#include "client/python/native/sight.h"

/* pacbattle.Column has the same order. */
typedef enum {
    COLUMN_OPEN,   /* 1 if the way is open */
    COLUMN_FACING, /* 1 if the player faces it */
    COLUMN_ROOM,   /* the tiles there that the player can reach before any threat */
    COLUMN_DOT,    /* from here on, the steps to the nearest */
    COLUMN_PELLET,
    COLUMN_FRUIT,
    COLUMN_THREAT,
    COLUMN_PREY,
    COLUMN_LURE,
    COLUMNS,
} column_t;

/* No count is higher. As a distance it also stands for none. */
enum { DISTANCE_FAR = 100 };

typedef struct distances distances_t;

/* distances_destroy() takes NULL too. */
distances_t *distances_create(const maze_t *maze);
void distances_destroy(distances_t *distances);

void distances_measure(distances_t *distances, const sight_t *sight, uint8_t out[DIRS][COLUMNS]);

/* The ways that are open from the player's tile, as dir_bit()s. */
uint32_t distances_open_ways(const sight_t *sight);
