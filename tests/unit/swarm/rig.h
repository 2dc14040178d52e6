/* A swarm on its own, with no turn around it. Fallen heroes come straight back. */
#pragma once

#include "sim/swarm/context.h"
#include "sim/swarm/leaders.h"
#include "sim/swarm/packs.h"
#include "sim/swarm/swarm.h"
#include "sim/world.h"

typedef struct {
    uint64_t seed;
    int32_t side, heroes, ghosts, level; /* zero for the smallest, or for the rules' choice */
} swarm_plan_t;

typedef struct {
    maze_t *maze;
    sim_map_t map;
    world_t *world;
    swarm_state_t *state;
    sim_t sim;
    events_t events; /* of the last frame */
} swarm_rig_t;

swarm_rig_t *swarm_rig_create(swarm_plan_t plan);

/* Takes over the maze. */
swarm_rig_t *swarm_rig_on(maze_t *maze, swarm_plan_t plan);
void swarm_rig_destroy(swarm_rig_t *rig);

/* Sticks that wander, and depend only on the seed and the frame. */
sim_input_t swarm_rig_wander(const swarm_rig_t *rig, bool skip_hits);
sim_input_t swarm_rig_stand(bool skip_hits);
void swarm_rig_step(swarm_rig_t *rig, sim_input_t input);

uint64_t swarm_rig_hash(const swarm_rig_t *rig);
int32_t swarm_rig_count(const swarm_rig_t *rig, figure_kind_t kind);
int32_t swarm_rig_events(const swarm_rig_t *rig, event_kind_t kind);
