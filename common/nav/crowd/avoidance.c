#include "nav/crowd/avoidance.h"

#include "nav/crowd/orca.h"
#include "nav/crowd/steering.h"

/* How far ahead each kind of collision is foreseen. */
enum { AGENT_FRAMES = 12, BLOCKER_FRAMES = 30, WALL_FRAMES = 3 };

enum { WALLS_MAX = 24 };

int32_t avoidance_range(int32_t radius, int32_t speed)
{
    return 3 * radius + speed * AGENT_FRAMES;
}

uint32_t avoidance_blockers(const crowd_t *crowd, const agent_t *agent, int32_t radius)
{
    /* A blocker's step and a few pushes may come on top of what the agent foresees. */
    int32_t range = 2 * radius + max_i32(agent_speed(agent, radius) * BLOCKER_FRAMES, FIXED_ONE);
    uint32_t near = 0;
    for (int32_t i = 0; i < crowd->blocker_count; i++) {
        const blocker_t *blocker = &crowd->blockers[i];
        near |= (uint32_t)vec_within(blocker->position, agent->position, blocker->radius + range)
                << i;
    }
    return near;
}

/* A quick answer for the usual case: no wall under a square that spans two tiles at most. */
static inline bool is_in_the_open(const ground_t *ground, vec_t at, int32_t range)
{
    bounds_t area = bounds_around(at, range);
    tile_t first = ground_tile(area.low), last = ground_tile(area.high);
    if (last.x > first.x + 1 || last.y > first.y + 1 || !ground_contains(ground, first) ||
        !ground_contains(ground, last)) {
        return false;
    }
    const uint8_t *top = &ground->costs[first.y * ground->width];
    const uint8_t *bottom = &ground->costs[last.y * ground->width];
    return top[first.x] && top[last.x] && bottom[first.x] && bottom[last.x];
}

/* The offsets to the nearest points of the walls in range. A straight wall gives only one. */
static int32_t find_walls(const ground_t *ground, vec_t at, int32_t range, vec_t *offsets)
{
    bounds_t area = bounds_around(at, range);
    tile_t first = ground_tile(area.low), last = ground_tile(area.high), own = ground_tile(at);
    int32_t count = 0;
    for (int32_t y = first.y; y <= last.y; y++) {
        for (int32_t x = first.x; x <= last.x && count < WALLS_MAX; x++) {
            if (ground_cost(ground, (tile_t){x, y}) != GROUND_WALL) {
                continue;
            }
            vec_t point =
                bounds_nearest(bounds_around(ground_centre((tile_t){x, y}), FIXED_ONE / 2), at);
            bool hidden =
                (x != own.x && !ground_cost(ground, (tile_t){x + sign_i32(own.x - x), y})) ||
                (y != own.y && !ground_cost(ground, (tile_t){x, y + sign_i32(own.y - y)}));
            if (!hidden && vec_within(point, at, range) && !vec_equal(point, at)) {
                offsets[count++] = vec_sub(point, at);
            }
        }
    }
    return count;
}

/* Two bodies in one place part along a line that their indexes choose. */
static vec_t offset_between(vec_t from, vec_t to, int32_t index, int32_t other)
{
    vec_t aside = {sign_i32(other - index), (other + index) % 2 * sign_i32(other - index)};
    return vec_equal(from, to) ? aside : vec_sub(to, from);
}

static bool is_solid_to(const blocker_t *blocker, const agent_t *agent)
{
    return agent->slip_frames == 0 || blocker_is_parked(blocker);
}

vec_t avoidance_velocity(const crowd_t *crowd, const navmesh_t *mesh, int32_t index,
                         const neighbours_t *near)
{
    const agent_t *agent = &crowd->agents[index];
    int32_t radius = navmesh_radius(mesh), speed = agent_speed(agent, radius);
    orca_t orca;
    vec_t walls[WALLS_MAX];
    const ground_t *ground = navmesh_ground(mesh);
    int32_t range = radius + speed * WALL_FRAMES;
    orca.count = orca.firm_count = is_in_the_open(ground, agent->position, range)
                                       ? 0
                                       : find_walls(ground, agent->position, range, walls);
    for (int32_t i = 0; i < orca.firm_count; i++) {
        orca.rules[i] = orca_avoid_wall(walls[i], radius, WALL_FRAMES);
    }
    for (int32_t i = 0; i < near->count; i++) {
        const agent_t *other = &crowd->agents[near->agents[i]];
        /* A little more than contact, so that rounding and crowding have some room. */
        orca_body_t body = {
            offset_between(agent->position, other->position, index, near->agents[i]),
            other->velocity, 2 * radius + radius / 8, other->speed > 0};
        orca.rules[orca.count++] = orca_avoid_body(agent->velocity, body, AGENT_FRAMES);
    }
    for (uint32_t left = near->blockers; left && orca.count < ORCA_RULES_MAX; left &= left - 1) {
        const blocker_t *blocker = &crowd->blockers[__builtin_ctz(left)];
        int32_t contact = radius + blocker->radius;
        if (vec_within(blocker->position, agent->position,
                       contact + radius + speed * BLOCKER_FRAMES) &&
            is_solid_to(blocker, agent)) {
            orca_body_t body = {
                offset_between(agent->position, blocker->position, index, CROWD_AGENTS_MAX),
                vec_limit(blocker->velocity, CROWD_SPEED_MAX), contact, false};
            orca.rules[orca.count++] = orca_avoid_body(agent->velocity, body, BLOCKER_FRAMES);
        }
    }
    return orca_choose(&orca, agent->heading, speed);
}

/* The move that takes a point to `contact` from something at `offset`, if it is nearer. */
static vec_t push_from(vec_t offset, int32_t contact)
{
    if (!vec_within(offset, (vec_t){0}, contact)) {
        return (vec_t){0};
    }
    int32_t distance = max_i32(vec_length(offset), 1);
    return vec_scale(offset, distance - contact, distance);
}

void avoidance_separate(crowd_t *crowd, int32_t index, const neighbours_t *near, int32_t radius)
{
    vec_t *position = &crowd->agents[index].position;
    for (int32_t i = 0; i < near->count; i++) {
        vec_t *other = &crowd->agents[near->agents[i]].position;
        if (!vec_within(*position, *other, 2 * radius)) {
            continue;
        }
        vec_t offset = offset_between(*position, *other, index, near->agents[i]);
        vec_t push = vec_scale(push_from(offset, 2 * radius), 1, 2);
        *position = vec_add(*position, push);
        *other = vec_sub(*other, push);
    }
    for (uint32_t left = near->blockers; left; left &= left - 1) {
        const blocker_t *blocker = &crowd->blockers[__builtin_ctz(left)];
        if (vec_within(*position, blocker->position, radius + blocker->radius) &&
            is_solid_to(blocker, &crowd->agents[index])) {
            vec_t offset = offset_between(*position, blocker->position, index, CROWD_AGENTS_MAX);
            *position = vec_add(*position, push_from(offset, radius + blocker->radius));
        }
    }
}

static bool is_clear(const ground_t *ground, vec_t at, int32_t radius)
{
    vec_t walls[WALLS_MAX];
    return ground_sweep(ground, at, at, 1) != GROUND_WALL &&
           find_walls(ground, at, radius - radius / 64, walls) == 0;
}

vec_t avoidance_settle(const navmesh_t *mesh, vec_t from, vec_t to)
{
    const ground_t *ground = navmesh_ground(mesh);
    int32_t radius = navmesh_radius(mesh);
    vec_t at = vec_add(from, vec_limit(vec_sub(to, from), stride_limit(radius)));
    if (is_in_the_open(ground, at, radius) || is_clear(ground, at, radius)) {
        return at;
    }
    vec_t walls[WALLS_MAX];
    for (int32_t i = find_walls(ground, at, radius, walls); i > 0; i--) {
        at = vec_add(at, push_from(walls[i - 1], radius));
    }
    if (is_clear(ground, at, radius)) {
        return at;
    }
    if (!is_clear(ground, from, radius)) {
        navmesh_snap(mesh, &from, RESCUE_REACH);
    }
    return from;
}
