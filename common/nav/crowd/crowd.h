/* Agents that walk to their goals over a navmesh, around each other and around moving blockers.
 *
 * The state is nothing but 32-bit integers: copy it by assignment. What a step does depends only on
 * that and on the mesh's tiles, so saving both is enough to roll back. Agents have the mesh's
 * radius, which must be from CROWD_RADIUS_MIN to CROWD_RADIUS_MAX. */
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

/* Each gives the newcomer's index, or CROWD_NOBODY if there is no room for more. */
int32_t crowd_add_agent(crowd_t *crowd, vec_t position, int32_t speed);
int32_t crowd_add_blocker(crowd_t *crowd, blocker_t blocker);

/* The agent keeps to its old route until it has a new one, so a goal may move every frame. */
void agent_set_goal(agent_t *agent, vec_t goal);

/* As agent_set_goal(), but a goal in plain sight needs no search, and so no wait for one. */
void agent_head_for(agent_t *agent, const navmesh_t *mesh, vec_t goal);

/* Plays one frame, and allocates nothing. Agents take turns to plan: no search starts once
 * `work_limit` polygons have been expanded, and none expands more than that, which should therefore
 * be enough to cross the map. Returns the work done, at most twice the limit. */
int32_t crowd_step(crowd_t *crowd, navmesh_t *mesh, int32_t work_limit);

/* Trusts nothing: a crowd that it accepts is safe to step on that ground. */
bool crowd_is_sound(const crowd_t *crowd, const ground_t *ground);

uint64_t crowd_hash(const crowd_t *crowd);
