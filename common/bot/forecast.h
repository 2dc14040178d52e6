/* Where the others may be in the next seconds, from where they stand and face. Each is followed
 * down every way that it can take, at its real speed, with odds that fall at each fork. */
#pragma once

#include "bot/graph.h"
#include "bot/observation.h"
#include "bot/skill.h"

enum {
    INSTANTS_PER_FRAME = 64, /* the unit of time here, counted from the observation's frame */
    CERTAIN = 256,           /* the unit of odds */
    VISITS_PER_ACTOR = 96,
};

/* One actor's stay on one tile. */
typedef struct {
    int32_t from, until;
    int16_t odds;
    uint16_t earlier; /* the same node's visit before this one in the list, or 0 */
    uint16_t node;
    uint8_t heading;
    uint8_t actor;
} ghost_visit_t;

typedef struct {
    bool edible;
    int32_t harmless_until; /* 0 for a threat */
    int32_t harmful_from;   /* in between, it may be either */
} stance_t;

typedef struct {
    stance_t stances[ACTORS_MAX];
    int32_t count;
    ghost_visit_t visits[1 + ACTORS_MAX * VISITS_PER_ACTOR]; /* from 1 */
    uint16_t last_visits[WALK_CELLS_MAX];                    /* by node */
} forecast_t;

static inline int32_t instants_per_tile(speed_mask_t speed)
{
    return INSTANTS_PER_FRAME * (32 / BEATS_PER_FRAME) / __builtin_popcount(speed) * TILE_PIXELS;
}

/* Whether the hero whose observation it is can eat that actor now. */
bool bot_can_eat(const observation_t *observation, int32_t actor);

/* For the observation of a hero, up to an instant. */
void bot_forecast(forecast_t *forecast, const bot_map_t *map, const observation_t *observation,
                  const skill_t *skill, int32_t horizon);

enum { ROUTE_TILES_MAX = 32 };

/* The hero's stay on one tile of a route. */
typedef struct {
    int32_t node;
    dir_t heading;
    int32_t leaves; /* an instant, as in a forecast */
} stop_t;

/* Plays a route through against ghosts that hunt in their well-known ways. A forecast is the same
 * whichever way the hero goes, but this shows how they close in because of where he goes.
 * Returns the first of the stops at which he is caught, or their count if he gets through. */
int32_t bot_pursue(const bot_map_t *map, const observation_t *observation, const stop_t *stops,
                   int32_t count);
