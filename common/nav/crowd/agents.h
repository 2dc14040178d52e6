/* The state of a crowd: its agents, and the blockers that they walk around. It holds only 32-bit
 * integers, so it can be copied by assignment. The caller adds agents and blockers itself. */
#pragma once

#include "nav/mesh/navmesh.h"

enum {
    CROWD_AGENTS_MAX = 256,
    CROWD_BLOCKERS_MAX = 32,
    CROWD_RADIUS_MIN = FIXED_ONE / 8,
    CROWD_RADIUS_MAX = FIXED_ONE,
    BLOCKER_RADIUS_MAX = 8 * FIXED_ONE,
    CROWD_SPEED_MAX = FIXED_ONE / 2, /* a frame; an agent is also held to 3/4 of its radius */
    AGENT_CORNERS_MAX = 6,
    CROWD_NOBODY = -1,
};

typedef enum {
    AGENT_IDLE, /* it has no goal. Like all who stand, it still makes way for others */
    AGENT_WALKING,
    AGENT_ARRIVED,  /* at its goal, or up against others who got to the same goal first */
    AGENT_NO_ROUTE, /* it stands, and tries again when a tile or its goal changes */
} agent_status_t;

typedef struct {
    vec_t position, velocity;
    int32_t speed; /* the caller may change it */
    int32_t status;
    vec_t goal;
    vec_t resting_place; /* where it arrived. If it is jostled far from there, it walks again */

    vec_t heading;                    /* the velocity that it would like */
    vec_t corners[AGENT_CORNERS_MAX]; /* the next part of its route */
    int32_t corner_count;
    int32_t ends_at_goal; /* the corners are all the rest of it */
    int32_t wants_route;
    int32_t keeps_right; /* others are coming the opposite way */

    int32_t gain;           /* along the route, since it last made progress */
    int32_t stalled_frames; /* since then */
    int32_t squeeze_frames; /* for so long, it and other agents pass through each other */
    int32_t slip_frames;    /* for so long, it passes through blockers that move */
    int32_t shunned;        /* the parked blocker that its routes go around, or CROWD_NOBODY */
} agent_t;

/* A disc that gives way to nothing. The caller steers it by its velocity, and keeps it on the map.
 */
typedef struct {
    vec_t position, velocity;
    int32_t radius;
} blocker_t;

/* Starts zeroed. */
typedef struct {
    int32_t frame;
    uint32_t ground_stamp; /* of the tiles that the routes were made for */
    int32_t next_to_plan;
    int32_t agent_count, blocker_count;
    blocker_t blockers[CROWD_BLOCKERS_MAX];
    agent_t agents[CROWD_AGENTS_MAX];
} crowd_t;
