/* All that changes in an arena, beside the sim. Places are in fixed point (base/fixed.h). */
#pragma once

#include "nav/crowd/crowd.h"
#include "sim/rules.h"

enum {
    FIXED_PIXEL = FIXED_ONE / TILE_PIXELS,
    HERO_SPEED = FIXED_PIXEL, /* a frame. Any faster would cost more on the wire */
    GHOST_RADIUS = 3 * FIXED_PIXEL,
    ARENA_AGENTS_MAX = GHOSTS_MAX + ARENA_GHOSTS_MAX,
};

typedef enum { LIFE_EMERGING, LIFE_HUNTING, LIFE_BLUE, LIFE_EYES, LIVES } life_t;

/* The actions of the ghosts' tree. */
typedef enum {
    AI_NOTHING,
    AI_GO_HOME,
    AI_FLEE,
    AI_WANDER,
    AI_REST,
    AI_FLANK,
    AI_CHASE,
    AI_SEARCH,
    AI_PATROL,
    AI_ACTIONS,
} ai_action_t;

/* What a ghost wants and knows. Its body is the crowd's agent of the same index. Times are frames
 * of the sim. */
typedef struct {
    int32_t life;
    int32_t life_ends; /* of its emerging, or of its time as eyes */
    int32_t action;
    int32_t goal_ends; /* it then gives up a goal that it has not reached */
    int32_t chased_frames;
    int32_t rest_ends;
    int32_t memory_ends;
    vec_t last_seen;
    vec_t anchor;          /* where it was a while ago */
    int32_t patience_ends; /* if it is still near there then, it is in a jam */
} ghost_ai_t;

typedef struct {
    vec_t heroes[HEROES_MAX];
    int32_t asked; /* small ghosts, or 0 */
    int32_t wave;
    ghost_ai_t ais[ARENA_AGENTS_MAX];
    crowd_t crowd; /* the leaders come first */
} arena_t;

/* The centre of a tile gives tile_centre(). */
static inline pixel_t pixel_of_place(vec_t place)
{
    return (pixel_t){(place.x - 1) / FIXED_PIXEL, place.y / FIXED_PIXEL};
}

static inline vec_t place_of_spot(pixel_t spot)
{
    return ground_centre(pixel_tile(spot));
}
