/* Steers one agent along its route. It plans the route, follows it, and notices when the agent is
 * stuck. */
#pragma once

#include "nav/crowd/neighbours.h"

/* How far from the mesh an agent may be, once a door has shut on it, and still be put back. */
enum { RESCUE_REACH = 4 * FIXED_ONE };

/* A longer step could carry an agent's centre into a wall. */
static inline int32_t stride_limit(int32_t radius)
{
    return min_i32(radius * 3 / 4, CROWD_SPEED_MAX);
}

static inline int32_t agent_speed(const agent_t *agent, int32_t radius)
{
    return clamp_i32(agent->speed, 0, stride_limit(radius));
}

static inline bool blocker_is_parked(const blocker_t *blocker)
{
    return vec_equal(blocker->velocity, (vec_t){0});
}

/* The agent keeps to its old route until it has a new one, so a goal may move every frame. */
void agent_set_goal(agent_t *agent, vec_t goal);

/* As agent_set_goal(), but a goal in plain sight needs no search, and so no wait for one. */
void agent_head_for(agent_t *agent, const navmesh_t *mesh, vec_t goal);

/* Returns the work done. */
int32_t steering_plan(agent_t *agent, const crowd_t *crowd, navmesh_t *mesh, int32_t work_limit);

/* Drops a corner that is no longer in the way, and asks for a new route if the old is blocked. */
void steering_look_ahead(agent_t *agent, const navmesh_t *mesh);

/* Decides whether to keep right. */
void steering_watch_traffic(agent_t *agent, const crowd_t *crowd, const neighbour_grid_t *grid,
                            const navmesh_t *mesh);

/* The agent's heading, turned a little toward where it wants to go. */
vec_t steering_heading(const agent_t *agent, const crowd_t *crowd, const neighbours_t *near,
                       int32_t radius);

/* After a move from `before`: arrival, progress, and what to do without any. */
void steering_review(agent_t *agent, const crowd_t *crowd, vec_t before, const navmesh_t *mesh);

void steering_arrive(agent_t *agent);
