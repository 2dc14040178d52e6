#include "nav/crowd/crowd.h"

#include "nav/crowd/avoidance.h"

#include <assert.h>

enum { LOOK_EVERY_FRAMES = 3, SEPARATION_PASSES = 2 };
enum { COUNT_MAX = INT32_MAX / 2 }; /* months of frames, and far from overflow */

/* Any change of a tile may have closed a route or opened a better one. */
static void look_around(crowd_t *crowd, const neighbour_grid_t *grid, const navmesh_t *mesh)
{
    bool changed = crowd->ground_stamp != navmesh_ground(mesh)->stamp;
    crowd->ground_stamp = navmesh_ground(mesh)->stamp;
    for (int32_t i = 0; i < crowd->agent_count; i++) {
        agent_t *agent = &crowd->agents[i];
        agent->wants_route |=
            changed && (agent->status == AGENT_WALKING || agent->status == AGENT_NO_ROUTE);
        if (crowd->frame % LOOK_EVERY_FRAMES == i % LOOK_EVERY_FRAMES) {
            steering_look_ahead(agent, mesh);
            steering_watch_traffic(agent, crowd, grid, mesh);
        }
    }
}

static int32_t plan_in_turn(crowd_t *crowd, navmesh_t *mesh, int32_t work_limit)
{
    int32_t work = 0;
    for (int32_t i = 0; i < crowd->agent_count && work < work_limit; i++) {
        int32_t index = crowd->next_to_plan % crowd->agent_count;
        crowd->next_to_plan = index + 1;
        if (crowd->agents[index].wants_route) {
            work += steering_plan(&crowd->agents[index], crowd, mesh, work_limit);
        }
    }
    return work;
}

static int32_t fastest_speed(const crowd_t *crowd, int32_t radius)
{
    int32_t fastest = 0;
    for (int32_t i = 0; i < crowd->agent_count; i++) {
        fastest = max_i32(fastest, agent_speed(&crowd->agents[i], radius));
    }
    return fastest;
}

/* All choose before any moves, since each counts on the other to do half of the avoiding. */
static void move_all(crowd_t *crowd, const navmesh_t *mesh, const neighbours_t *near)
{
    const int32_t radius = navmesh_radius(mesh), count = crowd->agent_count;
    vec_t velocities[CROWD_AGENTS_MAX];
    for (int32_t i = 0; i < count; i++) {
        crowd->agents[i].heading = steering_heading(&crowd->agents[i], crowd, &near[i], radius);
        velocities[i] = avoidance_velocity(crowd, mesh, i, &near[i]);
    }
    for (int32_t i = 0; i < count; i++) {
        crowd->agents[i].velocity = velocities[i];
        crowd->agents[i].position = vec_add(crowd->agents[i].position, velocities[i]);
    }
    for (int32_t i = 0; i < crowd->blocker_count; i++) {
        blocker_t *blocker = &crowd->blockers[i];
        blocker->position =
            vec_add(blocker->position, vec_limit(blocker->velocity, CROWD_SPEED_MAX));
    }
    for (int32_t pass = 0; pass < SEPARATION_PASSES; pass++) {
        for (int32_t i = 0; i < count; i++) {
            avoidance_separate(crowd, i, &near[i], radius);
        }
    }
}

/* Agents with the same goal cannot all stand on it. One that touches an agent who has arrived
 * counts as arrived too. */
static bool has_joined_gathering(const crowd_t *crowd, const agent_t *agent,
                                 const neighbours_t *near, const navmesh_t *mesh)
{
    int32_t radius = navmesh_radius(mesh);
    if (agent->status != AGENT_WALKING || agent->wants_route) {
        return false;
    }
    for (int32_t i = 0; i < near->count; i++) {
        const agent_t *other = &crowd->agents[near->agents[i]];
        if (other->status == AGENT_ARRIVED && vec_within(other->goal, agent->goal, radius) &&
            vec_within(other->position, agent->position, radius * 5 / 2) &&
            ground_sweep(navmesh_ground(mesh), agent->position, other->position, 1)) {
            return true;
        }
    }
    return false;
}

int32_t crowd_step(crowd_t *crowd, navmesh_t *mesh, int32_t work_limit)
{
    const int32_t radius = navmesh_radius(mesh), count = crowd->agent_count;
    assert(radius >= CROWD_RADIUS_MIN && radius <= CROWD_RADIUS_MAX);
    vec_t before[CROWD_AGENTS_MAX];
    neighbours_t near[CROWD_AGENTS_MAX];
    neighbour_grid_t grid;
    neighbour_grid_fill(&grid, crowd, avoidance_range(radius, fastest_speed(crowd, radius)));
    for (int32_t i = 0; i < count; i++) {
        before[i] = crowd->agents[i].position;
        near[i] = neighbours_of(&grid, crowd, i);
        near[i].blockers = avoidance_blockers(crowd, &crowd->agents[i], radius);
    }
    look_around(crowd, &grid, mesh);
    int32_t work = plan_in_turn(crowd, mesh, work_limit);
    move_all(crowd, mesh, near);
    for (int32_t i = 0; i < count; i++) {
        agent_t *agent = &crowd->agents[i];
        agent->position = avoidance_settle(mesh, before[i], agent->position);
        steering_review(agent, crowd, before[i], mesh);
        if (has_joined_gathering(crowd, agent, &near[i], mesh)) {
            steering_arrive(agent);
        }
    }
    crowd->frame++;
    return work;
}

static bool is_within(int32_t value, int32_t low, int32_t high)
{
    return value >= low && value <= high;
}

static bool is_on(const ground_t *ground, vec_t place)
{
    return ground_contains(ground, ground_tile(place));
}

static bool is_velocity(vec_t velocity)
{
    return is_within(velocity.x, -FIXED_ONE, FIXED_ONE) &&
           is_within(velocity.y, -FIXED_ONE, FIXED_ONE);
}

static bool agent_is_valid(const agent_t *agent, const ground_t *ground)
{
    bool valid = is_on(ground, agent->position) && is_on(ground, agent->goal) &&
                 is_on(ground, agent->resting_place) && is_velocity(agent->velocity) &&
                 is_velocity(agent->heading) && is_within(agent->speed, 0, FIXED_ONE) &&
                 is_within(agent->status, AGENT_IDLE, AGENT_NO_ROUTE) &&
                 is_within(agent->corner_count, 0, AGENT_CORNERS_MAX) &&
                 is_within(agent->gain, -COUNT_MAX, COUNT_MAX) &&
                 is_within(agent->stalled_frames, 0, COUNT_MAX) &&
                 is_within(agent->squeeze_frames, 0, COUNT_MAX) &&
                 is_within(agent->slip_frames, 0, COUNT_MAX) &&
                 is_within(agent->shunned, CROWD_NOBODY, CROWD_BLOCKERS_MAX - 1);
    for (int32_t i = 0; valid && i < agent->corner_count; i++) {
        valid = is_on(ground, agent->corners[i]);
    }
    return valid;
}

bool crowd_is_sound(const crowd_t *crowd, const ground_t *ground)
{
    bool valid = is_within(crowd->frame, 0, COUNT_MAX) &&
                 is_within(crowd->next_to_plan, 0, CROWD_AGENTS_MAX) &&
                 is_within(crowd->agent_count, 0, CROWD_AGENTS_MAX) &&
                 is_within(crowd->blocker_count, 0, CROWD_BLOCKERS_MAX);
    for (int32_t i = 0; valid && i < crowd->blocker_count; i++) {
        const blocker_t *blocker = &crowd->blockers[i];
        valid = is_on(ground, blocker->position) && is_velocity(blocker->velocity) &&
                is_within(blocker->radius, 0, BLOCKER_RADIUS_MAX);
    }
    for (int32_t i = 0; valid && i < crowd->agent_count; i++) {
        valid = agent_is_valid(&crowd->agents[i], ground);
    }
    return valid;
}
