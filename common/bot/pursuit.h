/* Plays a route through against ghosts that hunt in their well-known ways. A forecast is the same
 * whichever way the hero goes; this shows the pincers that close because of where he goes. */
#pragma once

#include "bot/graph.h"
#include "bot/observation.h"

enum { ROUTE_TILES_MAX = 32 };

/* The hero's stay on one tile of a route. */
typedef struct {
    int32_t node;
    dir_t heading;
    int32_t leaves; /* an instant, as in a forecast */
} stop_t;

/* The first of the stops at which he is caught, or their count if he gets through. */
int32_t bot_pursue(const bot_map_t *map, const observation_t *observation, const stop_t *stops,
                   int32_t count);
