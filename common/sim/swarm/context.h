/* What the parts of a swarm work on during one frame. */
#pragma once

#include "base/hash.h"
#include "sim/swarm/flow_fields.h"

typedef struct {
    corridors_t corridors;
    flow_fields_t flow_fields;
    uint8_t *headings; /* by tile, of the small ghosts there; all zero between moves */
} swarm_cache_t;

typedef struct {
    const maze_t *maze;
    swarm_state_t *state;
    corridors_t *corridors;
    flow_fields_t *flow_fields;
    uint8_t *headings;
    const sim_t *sim;
} swarm_t;

static inline swarm_t swarm_of(const world_t *world, const sim_t *sim)
{
    swarm_cache_t *cache = world->cache;
    return (swarm_t){world->maze,         world->state,    &cache->corridors,
                     &cache->flow_fields, cache->headings, sim};
}

typedef enum { CHANCE_GARDEN, CHANCE_NEST, CHANCE_PACK, CHANCE_LEADER } chance_t;

/* Differs from frame to frame. */
static inline uint64_t swarm_chance(const swarm_t *swarm, chance_t about, int32_t who)
{
    return hash_of((uint64_t)swarm->sim->setup.seed, swarm->sim->frame, who * 4 + (int32_t)about);
}

/* Ghosts keep out of a door that is about to shut. */
static inline int32_t swarm_barred_doors(const swarm_t *swarm)
{
    return swarm->sim->doors.shut | swarm->sim->doors.closing;
}
