#include "tests/support/crowds.h"

#include "base/alloc.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROOMS_ACROSS = 3,
    ROOM_PITCH = 12,
    ROOMS_SIDE = ROOMS_ACROSS * ROOM_PITCH - 1,
    DOORS = 2 * ROOMS_ACROSS * (ROOMS_ACROSS - 1),
    PROGRESS = FIXED_ONE / 4,
    TOLL_SAMPLE = FIXED_ONE / 16,
    UNREACHABLE = -1,
};

int32_t crowd_add_agent(crowd_t *crowd, vec_t position, int32_t speed)
{
    assert(crowd->agent_count < CROWD_AGENTS_MAX);
    crowd->agents[crowd->agent_count] =
        (agent_t){.position = position, .speed = speed, .shunned = CROWD_NOBODY};
    return crowd->agent_count++;
}

void crowd_add_blocker(crowd_t *crowd, blocker_t blocker)
{
    assert(crowd->blocker_count < CROWD_BLOCKERS_MAX);
    crowd->blockers[crowd->blocker_count++] = blocker;
}

/* Two words at a time, which halves the cost. */
static uint64_t hash_words(uint64_t hash, const void *memory, size_t size)
{
    for (size_t at = 0; at < size; at += 2 * sizeof(int32_t)) {
        int32_t words[2] = {0};
        memcpy(&words[0], (const uint8_t *)memory + at, sizeof(int32_t));
        if (at + sizeof(int32_t) < size) {
            memcpy(&words[1], (const uint8_t *)memory + at + sizeof(int32_t), sizeof(int32_t));
        }
        hash = hash_add(hash, words[0] * ((int64_t)1 << 32) + (uint32_t)words[1]);
    }
    return hash;
}

uint64_t crowd_hash(const crowd_t *crowd)
{
    uint64_t hash = hash_words(0, crowd, offsetof(crowd_t, blockers));
    hash = hash_words(hash, crowd->blockers, (size_t)crowd->blocker_count * sizeof(blocker_t));
    return hash_words(hash, crowd->agents, (size_t)crowd->agent_count * sizeof(agent_t));
}

crowd_trial_t *trial_create(int32_t width, int32_t height, int32_t radius)
{
    crowd_trial_t *trial = alloc_zeroed(1, sizeof *trial);
    maze_t *maze = maze_create(width, height);
    memset(maze->tiles, TILE_FLOOR, (size_t)width * (size_t)height);
    trial->mesh = navmesh_create(maze, radius);
    maze_destroy(maze);
    return trial;
}

void trial_destroy(crowd_trial_t *trial)
{
    navmesh_destroy(trial->mesh);
    free(trial);
}

agent_t *trial_send(crowd_trial_t *trial, vec_t from, vec_t to)
{
    agent_t *agent = &trial->crowd.agents[crowd_add_agent(&trial->crowd, from, TRIAL_SPEED)];
    agent_set_goal(agent, to);
    return agent;
}

crowd_trial_t *trial_circle(int32_t agents, uint64_t seed)
{
    enum { RADIUS = 44 * FIXED_ONE, FULL_TURN = 411775, TURN_STEPS = 64 };
    crowd_trial_t *trial = trial_create(96, 96, TRIAL_RADIUS);
    rng_t rng = {.seed = seed};
    vec_t centre = {48 * FIXED_ONE, 48 * FIXED_ONE}, spoke = {RADIUS, 0};
    for (int32_t i = 0; i < agents; i++) {
        vec_t from = vec_add(centre, spoke);
        from.x += seed ? rng_below(&rng, FIXED_ONE / 16) : 0;
        trial_send(trial, from, vec_sub(centre, spoke));
        /* Small turns, because a maths library's sines may differ between machines. */
        for (int32_t step = 0; step < TURN_STEPS; step++) {
            spoke = vec_add(spoke, vec_scale(vec_right(spoke), FULL_TURN,
                                             (int64_t)FIXED_ONE * agents * TURN_STEPS));
        }
        spoke = vec_scale(spoke, RADIUS, vec_length(spoke));
    }
    return trial;
}

crowd_trial_t *trial_corridor(int32_t agents_each, int32_t width)
{
    enum { ROOM = 20, FILES = 7 };
    crowd_trial_t *trial = trial_create(3 * ROOM, ROOM, TRIAL_RADIUS);
    for (tile_t tile = {0}; tile.y < ROOM; tile.y++) {
        bool open = tile.y >= (ROOM - width) / 2 && tile.y < (ROOM - width) / 2 + width;
        for (tile.x = ROOM; tile.x < 2 * ROOM && !open; tile.x++) {
            navmesh_set_cost(trial->mesh, tile, GROUND_WALL);
        }
    }
    navmesh_refresh(trial->mesh);
    for (int32_t i = 0; i < agents_each; i++) {
        tile_t west = {2 + i / FILES * 2, 3 + i % FILES * 2};
        tile_t east = {3 * ROOM - 1 - west.x, west.y};
        trial_send(trial, ground_centre(west), ground_centre(east));
        trial_send(trial, ground_centre(east), ground_centre(west));
    }
    return trial;
}

bool is_in_wall(const navmesh_t *mesh, vec_t at)
{
    tile_t own = ground_tile(at);
    for (int32_t i = 0; i < 9; i++) {
        tile_t tile = {own.x + i % 3 - 1, own.y + i / 3 - 1};
        if (ground_cost(navmesh_ground(mesh), tile) == GROUND_WALL &&
            vec_within(bounds_nearest(bounds_around(ground_centre(tile), FIXED_ONE / 2), at), at,
                       navmesh_radius(mesh) * 98 / 100)) {
            return true;
        }
    }
    return false;
}

trial_result_t trial_play(crowd_trial_t *trial, int32_t frame_limit)
{
    crowd_t *crowd = &trial->crowd;
    trial_result_t result = {0};
    bool squeezed[CROWD_AGENTS_MAX] = {0};
    int64_t diameter = 2 * (int64_t)navmesh_radius(trial->mesh), closest = square_of(diameter);
    for (; result.frames < frame_limit && result.arrived < crowd->agent_count; result.frames++) {
        crowd_step(crowd, trial->mesh, TRIAL_WORK_LIMIT);
        result.arrived = 0;
        for (int32_t i = 0; i < crowd->agent_count; i++) {
            const agent_t *agent = &crowd->agents[i];
            result.arrived += agent->status == AGENT_ARRIVED;
            result.in_walls += is_in_wall(trial->mesh, agent->position);
            result.squeezers += agent->squeeze_frames > 0 && !squeezed[i];
            squeezed[i] |= agent->squeeze_frames > 0;
            for (int32_t j = 0; j < i; j++) {
                closest = min_i64(closest,
                                  vec_distance_squared(agent->position, crowd->agents[j].position));
            }
        }
    }
    result.overlap_permille = (int32_t)((diameter - square_root(closest)) * 1000 / diameter);
    return result;
}

static tile_t draw_room_tile(rng_t *rng)
{
    int32_t x = rng_below(rng, ROOMS_SIDE);
    return (tile_t){x, rng_below(rng, ROOMS_SIDE)};
}

static vec_t draw_place(const crowd_trial_t *trial, rng_t *rng)
{
    for (;;) {
        tile_t tile = draw_room_tile(rng);
        if (tile.x % ROOM_PITCH != ROOM_PITCH - 1 && tile.y % ROOM_PITCH != ROOM_PITCH - 1 &&
            ground_cost(navmesh_ground(trial->mesh), tile) != GROUND_WALL) {
            return ground_centre(tile);
        }
    }
}

static vec_t room_centre(int32_t room)
{
    return ground_centre((tile_t){room % ROOMS_ACROSS * ROOM_PITCH + ROOM_PITCH / 2 - 1,
                                  room / ROOMS_ACROSS * ROOM_PITCH + ROOM_PITCH / 2 - 1});
}

/* A door is 1 to 3 tiles wide, and shut for a third of every 4 to 12 seconds. */
static void set_doors(crowd_trial_t *trial, uint64_t seed)
{
    for (int32_t door = 0; door < DOORS; door++) {
        rng_t rng = {.seed = hash_add(seed, door)};
        int32_t period = (4 + rng_below(&rng, 9)) * FRAMES_PER_SECOND;
        bool shut = (trial->crowd.frame + rng_below(&rng, period)) % period < period / 3;
        int32_t wall = (door / 2 / ROOMS_ACROSS + 1) * ROOM_PITCH - 1;
        int32_t first = door / 2 % ROOMS_ACROSS * ROOM_PITCH + 1 + rng_below(&rng, 7);
        for (int32_t at = first + rng_below(&rng, 3); at >= first; at--) {
            navmesh_set_cost(trial->mesh, door % 2 ? (tile_t){wall, at} : (tile_t){at, wall},
                             shut ? GROUND_WALL : GROUND_PLAIN);
        }
    }
    navmesh_refresh(trial->mesh);
}

crowd_trial_t *trial_rooms(uint64_t seed, int32_t agents)
{
    crowd_trial_t *trial = trial_create(ROOMS_SIDE, ROOMS_SIDE, TRIAL_RADIUS);
    rng_t rng = {.seed = ~seed};
    for (tile_t tile = {0}; tile.y < ROOMS_SIDE; tile.y++) {
        for (tile.x = 0; tile.x < ROOMS_SIDE; tile.x++) {
            int32_t x = tile.x % ROOM_PITCH, y = tile.y % ROOM_PITCH;
            bool pillar = x % 3 == 2 && y % 3 == 2 && rng_below(&rng, 3) == 0;
            if (pillar || x == ROOM_PITCH - 1 || y == ROOM_PITCH - 1) {
                navmesh_set_cost(trial->mesh, tile, GROUND_WALL);
            }
        }
    }
    set_doors(trial, seed);
    for (int32_t room = 0; room < ROOMS_ACROSS * ROOMS_ACROSS; room++) {
        blocker_t blocker = {.position = room_centre(room)};
        blocker.velocity.x = TRIAL_SPEED / 4 + rng_below(&rng, TRIAL_SPEED / 4);
        blocker.velocity.y = rng_below(&rng, TRIAL_SPEED) - TRIAL_SPEED / 2;
        blocker.radius = FIXED_ONE / 2 + rng_below(&rng, FIXED_ONE / 2);
        crowd_add_blocker(&trial->crowd, blocker);
    }
    for (int32_t i = 0; i < agents; i++) {
        crowd_add_agent(&trial->crowd, draw_place(trial, &rng), TRIAL_SPEED);
    }
    return trial;
}

void trial_direct_rooms(crowd_trial_t *trial, uint64_t seed)
{
    crowd_t *crowd = &trial->crowd;
    set_doors(trial, seed);
    for (int32_t i = 0; i < crowd->blocker_count; i++) {
        blocker_t *blocker = &crowd->blockers[i];
        vec_t out = vec_sub(vec_add(blocker->position, blocker->velocity), room_centre(i));
        int32_t range = (ROOM_PITCH - 1) * FIXED_ONE / 2 - blocker->radius;
        blocker->velocity.x *= abs(out.x) > range ? -1 : 1;
        blocker->velocity.y *= abs(out.y) > range ? -1 : 1;
    }
    for (int32_t i = 0; i < crowd->agent_count; i++) {
        agent_t *agent = &crowd->agents[i];
        if (agent->status == AGENT_IDLE || agent->status == AGENT_ARRIVED) {
            rng_t rng = {.seed = hash_of(seed, crowd->frame, i)};
            agent_set_goal(agent, draw_place(trial, &rng));
        }
    }
}

/* What a leg costs beyond its length. Running along the edge of dear ground costs nothing more. */
static int64_t toll_of(const ground_t *ground, vec_t from, vec_t to)
{
    if (ground_sweep(ground, from, to, 1) <= GROUND_PLAIN) {
        return 0;
    }
    int32_t length = vec_length(vec_sub(to, from)), samples = length / TOLL_SAMPLE + 1;
    int64_t sum = 0;
    for (int32_t i = 0; i < samples; i++) {
        vec_t at = vec_add(from, vec_scale(vec_sub(to, from), 2 * i + 1, 2 * (int64_t)samples));
        int32_t cost = min_i32(ground_cost(ground, ground_tile(at)),
                               ground_cost(ground, ground_tile((vec_t){at.x - 1, at.y - 1})));
        sum += max_i32(cost - GROUND_PLAIN, 0);
    }
    return sum * length / samples;
}

/* Dear ground counts as longer, since a detour around it is progress. */
static int64_t distance_left(navmesh_t *mesh, vec_t from, vec_t goal)
{
    navmesh_snap(mesh, &from, 2 * FIXED_ONE);
    mesh_route_t route = navmesh_route(
        mesh, (mesh_query_t){.from = from, .to = goal, .work_limit = NAVMESH_NO_LIMIT});
    if (route.kind != ROUTE_FOUND) {
        return UNREACHABLE;
    }
    int64_t distance = mesh_route_length(from, route);
    for (int32_t i = 0; i < route.corner_count; from = route.corners[i++]) {
        distance += toll_of(navmesh_ground(mesh), from, route.corners[i]);
    }
    return distance;
}

/* A door moves the record by as much as it moves the distance, and leaves the clock running. */
int32_t judge_stall(stall_record_t *record, const agent_t *agent, int32_t frame, navmesh_t *mesh,
                    navmesh_t *earlier)
{
    int64_t left = distance_left(mesh, agent->position, agent->goal);
    if (earlier && left != UNREACHABLE && record->best != UNREACHABLE) {
        int64_t was = distance_left(earlier, agent->position, agent->goal);
        record->best = was == UNREACHABLE ? left : max_i64(record->best + left - was, 0);
    }
    int32_t stall = frame - record->since;
    if (left == UNREACHABLE || record->best == UNREACHABLE || left <= record->best - PROGRESS ||
        !vec_equal(record->goal, agent->goal)) {
        *record = (stall_record_t){agent->goal, left, frame};
    }
    return stall;
}

rooms_result_t trial_play_rooms(uint64_t seed, int32_t agents, int32_t frames)
{
    crowd_trial_t *trial = trial_rooms(seed, agents), *earlier = trial_rooms(seed, 0);
    stall_record_t records[CROWD_AGENTS_MAX] = {0};
    rooms_result_t result = {.agent_frames = (int64_t)agents * frames};
    for (int32_t frame = 0; frame < frames; frame++) {
        trial_direct_rooms(trial, seed);
        bool changed = navmesh_ground(trial->mesh)->stamp != navmesh_ground(earlier->mesh)->stamp;
        for (int32_t i = 0; i < agents && (changed || frame % JUDGE_EVERY_FRAMES == 0); i++) {
            int32_t stall = judge_stall(&records[i], &trial->crowd.agents[i], frame, trial->mesh,
                                        changed ? earlier->mesh : NULL);
            result.longest_stall = max_i32(result.longest_stall, stall);
        }
        earlier->crowd.frame = frame;
        set_doors(earlier, seed);
        crowd_step(&trial->crowd, trial->mesh, TRIAL_WORK_LIMIT);
        for (int32_t i = 0; i < agents; i++) {
            const agent_t *agent = &trial->crowd.agents[i];
            result.arrivals += agent->status == AGENT_ARRIVED;
            result.squeezed_frames += agent->squeeze_frames > 0;
            result.slipped_frames += agent->slip_frames > 0;
            result.in_walls += is_in_wall(trial->mesh, agent->position);
        }
    }
    trial_destroy(earlier);
    trial_destroy(trial);
    return result;
}
