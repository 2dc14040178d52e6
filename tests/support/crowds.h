/* Trials for a crowd, and a judge that watches them without trusting the crowd's own records. */
#pragma once

#include "base/hash.h"
#include "nav/crowd/crowd.h"

enum {
    TRIAL_RADIUS = FIXED_ONE * 2 / 5,
    TRIAL_SPEED = FIXED_ONE / 10,
    TRIAL_WORK_LIMIT = 2000,
    STUCK_FRAMES = 3 * FRAMES_PER_SECOND,
    JUDGE_EVERY_FRAMES = 6,
};

typedef struct {
    navmesh_t *mesh;
    crowd_t crowd;
} crowd_trial_t;

/* Returns the new agent's index. */
int32_t crowd_add_agent(crowd_t *crowd, vec_t position, int32_t speed);
void crowd_add_blocker(crowd_t *crowd, blocker_t blocker);

uint64_t crowd_hash(const crowd_t *crowd);

/* On plain ground, with nobody there. */
crowd_trial_t *trial_create(int32_t width, int32_t height, int32_t radius);
void trial_destroy(crowd_trial_t *trial);
agent_t *trial_send(crowd_trial_t *trial, vec_t from, vec_t to);

/* Each agent is bound for the opposite point. The seed shifts them by a hair, unless it is 0. */
crowd_trial_t *trial_circle(int32_t agents, uint64_t seed);

/* Two rooms, whose crowds swap through a corridor that is 20 tiles long. */
crowd_trial_t *trial_corridor(int32_t agents_each, int32_t width);

typedef struct {
    int32_t frames; /* until all had arrived, or the limit */
    int32_t arrived;
    int32_t squeezers;        /* agents that ever squeezed past others */
    int32_t overlap_permille; /* the worst, of a diameter */
    int32_t in_walls;         /* times that an agent was more than 2% of its radius into a wall */
} trial_result_t;

trial_result_t trial_play(crowd_trial_t *trial, int32_t frame_limit);

/* Nine rooms with pillars, doors on timers and a blocker bouncing around in each. */
crowd_trial_t *trial_rooms(uint64_t seed, int32_t agents);

/* Sets the doors, turns the blockers and gives out goals, from the seed and the state alone. */
void trial_direct_rooms(crowd_trial_t *trial, uint64_t seed);

/* The judge's record of one agent. It starts zeroed. */
typedef struct {
    vec_t goal;
    int64_t best;
    int32_t since;
} stall_record_t;

/* For how many frames a reachable goal has come no nearer. `earlier` is the mesh as it was in the
 * last frame, or NULL if no tile has changed. */
int32_t judge_stall(stall_record_t *record, const agent_t *agent, int32_t frame, navmesh_t *mesh,
                    navmesh_t *earlier);

/* By more than 2% of the mesh's radius. */
bool is_in_wall(const navmesh_t *mesh, vec_t at);

typedef struct {
    int32_t longest_stall; /* frames for which a reachable goal came no nearer than it had been */
    int32_t arrivals, in_walls;
    int64_t agent_frames, squeezed_frames, slipped_frames;
} rooms_result_t;

rooms_result_t trial_play_rooms(uint64_t seed, int32_t agents, int32_t frames);
