#include "nav/crowd/steering.h"

#include <stdlib.h>
#include <string.h>

enum {
    TURN_FRAMES = 4,
    TRAFFIC_FRAMES = 240, /* it watches for traffic as far ahead as it walks in this time */
    /* What an agent tries, after so many frames without progress. */
    SIDESTEP_AFTER = 20,
    REPLAN_AFTER = 45,
    SQUEEZE_AFTER = 75,
    SLIP_AFTER = 90,
    SQUEEZE_IN_THE_OPEN_AFTER = 135,
    SQUEEZE_FRAMES = 30,
    ELBOW_ROOM = 5 * FIXED_ONE, /* with no wall this near, an agent is in the open */
    /* Ground lost beyond this need not be won back before a step counts as progress. */
    SETBACK_MAX = 8 * FIXED_ONE,
    PLAIN_SIGHT = 16 * FIXED_ONE,
};

static void stand(agent_t *agent, agent_status_t status)
{
    agent->status = status;
    agent->corner_count = agent->wants_route = agent->gain = agent->stalled_frames = 0;
    agent->shunned = CROWD_NOBODY;
}

void steering_arrive(agent_t *agent)
{
    stand(agent, AGENT_ARRIVED);
    agent->resting_place = agent->position;
}

void agent_set_goal(agent_t *agent, vec_t goal)
{
    if (agent->status == AGENT_IDLE || agent->status == AGENT_ARRIVED ||
        !vec_equal(goal, agent->goal)) {
        agent->goal = goal;
        agent->status = AGENT_WALKING;
        agent->wants_route = true;
        agent->ends_at_goal = false;
    }
}

void agent_head_for(agent_t *agent, const navmesh_t *mesh, vec_t goal)
{
    agent_set_goal(agent, goal);
    if (agent->shunned == CROWD_NOBODY && vec_within(agent->position, goal, PLAIN_SIGHT) &&
        ground_sweep(navmesh_ground(mesh), agent->position, goal, navmesh_radius(mesh)) ==
            GROUND_PLAIN) {
        agent->status = AGENT_WALKING;
        agent->corners[0] = goal;
        agent->corner_count = agent->ends_at_goal = 1;
        agent->wants_route = false;
    }
}

int32_t steering_plan(agent_t *agent, const crowd_t *crowd, navmesh_t *mesh, int32_t work_limit)
{
    int32_t radius = navmesh_radius(mesh);
    mesh_query_t query = {.from = agent->position, .to = agent->goal, .work_limit = work_limit};
    if (agent->shunned >= crowd->blocker_count ||
        (agent->shunned != CROWD_NOBODY && !blocker_is_parked(&crowd->blockers[agent->shunned]))) {
        agent->shunned = CROWD_NOBODY;
    }
    if (agent->shunned != CROWD_NOBODY) {
        const blocker_t *blocker = &crowd->blockers[agent->shunned];
        query.shunned = bounds_around(blocker->position, blocker->radius + radius);
    }
    /* A disc gets nearer to a wall's corner than the mesh does, and a goal may be nearer still. */
    mesh_route_t route = {.kind = ROUTE_NONE};
    if (ground_cost(navmesh_ground(mesh), ground_tile(agent->goal)) != GROUND_WALL &&
        navmesh_snap(mesh, &query.from, RESCUE_REACH) &&
        navmesh_snap(mesh, &query.to, radius * 3 / 2)) {
        route = navmesh_route(mesh, query);
    }
    if (route.kind == ROUTE_NONE) {
        stand(agent, AGENT_NO_ROUTE);
        return 0;
    }
    agent->status = AGENT_WALKING;
    agent->wants_route = false;
    agent->corner_count = min_i32(route.corner_count, AGENT_CORNERS_MAX);
    agent->ends_at_goal = route.kind == ROUTE_FOUND && route.corner_count <= AGENT_CORNERS_MAX;
    memcpy(agent->corners, route.corners, (size_t)agent->corner_count * sizeof(vec_t));
    return route.work;
}

static void drop_corner(agent_t *agent)
{
    agent->corner_count--;
    memmove(agent->corners, agent->corners + 1, (size_t)agent->corner_count * sizeof(vec_t));
    agent->wants_route |= agent->corner_count <= 1 && !agent->ends_at_goal;
}

/* It looks with a square that fits inside its disc, so it sees past a corner a little early. */
void steering_look_ahead(agent_t *agent, const navmesh_t *mesh)
{
    if (agent->corner_count == 0) {
        return;
    }
    const ground_t *ground = navmesh_ground(mesh);
    int32_t reach = navmesh_radius(mesh) / 2;
    if (agent->corner_count > 1) {
        uint8_t shortcut = ground_sweep(ground, agent->position, agent->corners[1], reach);
        bool passed = vec_dot(vec_sub(agent->corners[0], agent->position),
                              vec_sub(agent->corners[1], agent->corners[0])) < 0 &&
                      vec_within(agent->position, agent->corners[0], FIXED_ONE);
        /* A detour around a blocker is not to be cut short, and nor is one around costly ground. */
        bool direct = shortcut == GROUND_PLAIN && agent->shunned == CROWD_NOBODY;
        if (shortcut != GROUND_WALL && (direct || passed)) {
            drop_corner(agent);
            return;
        }
    }
    agent->wants_route |=
        ground_sweep(ground, agent->position, agent->corners[0], reach) == GROUND_WALL;
}

static bool is_oncoming(const agent_t *other, vec_t direction)
{
    if (other->corner_count == 0) {
        return false;
    }
    vec_t bound = vec_sub(other->corners[0], other->position);
    return vec_dot(bound, direction) < -llabs(vec_cross(bound, direction));
}

/* Avoidance alone acts too late for whole crowds, which have to form lanes before they meet. */
void steering_watch_traffic(agent_t *agent, const crowd_t *crowd, const neighbour_grid_t *grid,
                            const navmesh_t *mesh)
{
    agent->keeps_right = false;
    if (agent->corner_count == 0) {
        return;
    }
    vec_t ahead = vec_sub(agent->corners[0], agent->position);
    int32_t distance = vec_length(ahead), radius = navmesh_radius(mesh);
    int32_t sight = min_i32(distance, agent_speed(agent, radius) * TRAFFIC_FRAMES);
    for (int32_t along = grid->range / 2; along < sight; along += grid->range) {
        vec_t spot = vec_add(agent->position, vec_scale(ahead, along, distance));
        for (int32_t i = neighbour_grid_first(grid, spot); i != CROWD_NOBODY; i = grid->next[i]) {
            const agent_t *other = &crowd->agents[i];
            if (is_oncoming(other, ahead) && vec_within(other->position, spot, grid->range) &&
                vec_dot(vec_sub(other->position, agent->position), ahead) > 0) {
                agent->keeps_right = ground_sweep(navmesh_ground(mesh), agent->position,
                                                  other->position, 1) != GROUND_WALL;
                return;
            }
        }
    }
}

/* The neighbour that has been held up longest, if longer than this agent and partly by it. */
static const agent_t *right_of_way(const agent_t *agent, const crowd_t *crowd,
                                   const neighbours_t *near, int32_t radius)
{
    const agent_t *first = NULL;
    int32_t longest = max_i32(agent->stalled_frames, SIDESTEP_AFTER);
    for (int32_t i = 0; i < near->count; i++) {
        const agent_t *other = &crowd->agents[near->agents[i]];
        if (other->stalled_frames > longest &&
            vec_dot(vec_sub(agent->position, other->position), other->heading) > 0 &&
            vec_within(agent->position, other->position, 3 * radius)) {
            first = other;
            longest = other->stalled_frames;
        }
    }
    return first;
}

static vec_t follow_route(const agent_t *agent, int32_t radius)
{
    vec_t ahead = vec_sub(agent->corners[0], agent->position);
    bool brakes = agent->corner_count == 1 && agent->ends_at_goal;
    vec_t wish =
        vec_limit(vec_scale(ahead, 1, brakes ? TURN_FRAMES : 1), agent_speed(agent, radius));
    /* All step to the same side, so that those who meet head on go round each other. */
    if (agent->squeeze_frames == 0 &&
        (agent->keeps_right || agent->stalled_frames >= SIDESTEP_AFTER)) {
        return vec_add(vec_scale(wish, 4, 5), vec_scale(vec_right(wish), 3, 5));
    }
    return wish;
}

vec_t steering_heading(const agent_t *agent, const crowd_t *crowd, const neighbours_t *near,
                       int32_t radius)
{
    vec_t wish = agent->corner_count > 0 ? follow_route(agent, radius) : (vec_t){0};
    const agent_t *first = right_of_way(agent, crowd, near, radius);
    if (first) {
        int32_t speed = agent_speed(agent, radius);
        vec_t away = vec_limit(vec_sub(agent->position, first->position), speed);
        wish = vec_limit(vec_add(wish, away), speed);
    }
    return vec_add(wish, vec_scale(vec_sub(agent->heading, wish), TURN_FRAMES - 1, TURN_FRAMES));
}

/* One that moves would be gone before a detour paid off. */
static int32_t parked_in_the_way(const agent_t *agent, const crowd_t *crowd, int32_t radius)
{
    vec_t ahead = vec_sub(agent->corners[0], agent->position);
    for (int32_t i = 0; i < crowd->blocker_count; i++) {
        const blocker_t *blocker = &crowd->blockers[i];
        if (blocker_is_parked(blocker) &&
            vec_within(blocker->position, agent->position, blocker->radius + radius + FIXED_ONE) &&
            vec_dot(ahead, vec_sub(blocker->position, agent->position)) > 0) {
            return i;
        }
    }
    return agent->shunned;
}

static void recover(agent_t *agent, const crowd_t *crowd, const navmesh_t *mesh)
{
    if (agent->stalled_frames % REPLAN_AFTER == 0) {
        agent->shunned = parked_in_the_way(agent, crowd, navmesh_radius(mesh));
        agent->wants_route = true;
    }
    if (agent->stalled_frames >= SQUEEZE_IN_THE_OPEN_AFTER ||
        (agent->stalled_frames >= SQUEEZE_AFTER &&
         ground_sweep(navmesh_ground(mesh), agent->position, agent->position, ELBOW_ROOM) ==
             GROUND_WALL)) {
        agent->squeeze_frames = SQUEEZE_FRAMES;
    }
    if (agent->stalled_frames >= SLIP_AFTER) {
        agent->slip_frames = SQUEEZE_FRAMES;
    }
}

void steering_review(agent_t *agent, const crowd_t *crowd, vec_t before, const navmesh_t *mesh)
{
    agent->squeeze_frames -= agent->squeeze_frames > 0;
    agent->slip_frames -= agent->slip_frames > 0;
    int32_t radius = navmesh_radius(mesh), speed = agent_speed(agent, radius);
    if (agent->status == AGENT_ARRIVED &&
        !vec_within(agent->position, agent->resting_place, 4 * radius)) {
        agent_set_goal(agent, agent->goal);
    }
    if (agent->corner_count == 0 || speed == 0) {
        return;
    }
    int32_t left = vec_length(vec_sub(agent->corners[0], agent->position));
    agent->gain += vec_length(vec_sub(agent->corners[0], before)) - left;
    agent->gain = max_i32(agent->gain, -SETBACK_MAX);
    if (agent->gain >= min_i32(radius, speed * SIDESTEP_AFTER / 4)) {
        agent->gain = agent->stalled_frames = 0;
    } else {
        agent->stalled_frames++;
        recover(agent, crowd, mesh);
    }
    if (left <= radius / 2 && agent->corner_count == 1 && agent->ends_at_goal) {
        steering_arrive(agent);
    } else if (left <= radius / 2) {
        drop_corner(agent);
    }
}
