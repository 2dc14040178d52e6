/* Moves a crowd of agents to their goals over a navmesh, around each other and around blockers.
 * Set an agent's goal with agent_set_goal(), and call crowd_step() once a frame.
 *
 * A step depends only on the crowd_t and on the mesh's tiles, so saving both is enough to roll
 * back. Agents have the mesh's radius, which must be from CROWD_RADIUS_MIN to CROWD_RADIUS_MAX. */
#pragma once

#include "nav/crowd/steering.h"

/* Plays one frame, and allocates nothing. Agents take turns to plan: no search starts once
 * `work_limit` polygons have been expanded, and none expands more than that, which should therefore
 * be enough to cross the map. Returns the work done, at most twice the limit. */
int32_t crowd_step(crowd_t *crowd, navmesh_t *mesh, int32_t work_limit);

/* Checks a crowd that came from the network. One that passes is safe to step on that ground. */
bool crowd_is_sound(const crowd_t *crowd, const ground_t *ground);
