/* Keeps agents apart. Each first chooses a velocity that avoids collisions. Any that still overlap
 * are then pushed apart. */
#pragma once

#include "nav/crowd/neighbours.h"

/* How far away another agent matters to one of that speed. */
int32_t avoidance_range(int32_t radius, int32_t speed);

/* The set of blockers that may matter to an agent in this frame. */
uint32_t avoidance_blockers(const crowd_t *crowd, const agent_t *agent, int32_t radius);

/* The safe velocity nearest to the agent's heading. */
vec_t avoidance_velocity(const crowd_t *crowd, const navmesh_t *mesh, int32_t index,
                         const neighbours_t *near);

/* Pushes an agent and the neighbours that it overlaps apart, and it out of blockers. */
void avoidance_separate(crowd_t *crowd, int32_t index, const neighbours_t *near, int32_t radius);

/* Where a move ends, given the walls. An agent that a door has shut on is put beside the door. */
vec_t avoidance_settle(const navmesh_t *mesh, vec_t from, vec_t to);
