/* The flow fields that lead to where the heroes were a moment ago. A near one is fresh and small,
 * and a far one is stale and covers the maze. While one of each is in use, the next is being built.
 *
 * The state holds only each field's key: its goals and the doors that were shut. The cache keeps
 * recent fields by key, so a client that goes back in time finds them again. One that is missing is
 * built at once. */
#pragma once

#include "nav/field.h"
#include "sim/swarm/corridors.h"
#include "sim/swarm/state.h"

enum { NO_FLOW = INT16_MAX, FLOW_FIELDS_MAX = 9 };

typedef struct {
    distance_field_t *field;
    flow_order_t key;
    int32_t work_done;
    uint64_t last_used; /* 0 if never */
} kept_field_t;

typedef struct {
    const corridors_t *corridors;
    kept_field_t kept[FLOW_FIELDS][FLOW_FIELDS_MAX];
    const distance_field_t *in_use[FLOW_FIELDS];
    uint64_t uses;
    int64_t fields_begun;
} flow_fields_t;

void flow_fields_init(flow_fields_t *flow_fields, const corridors_t *corridors);
void flow_fields_free(flow_fields_t *flow_fields);

void flow_fields_start(swarm_state_t *state, const sim_t *sim);

/* A frame's share of the building, and new keys when they are due. */
void flow_fields_step(flow_fields_t *flow_fields, swarm_state_t *state, const sim_t *sim);

/* Call it before reading, whenever the state may have changed. */
void flow_fields_take_up(flow_fields_t *flow_fields, const swarm_state_t *state);

typedef struct {
    int32_t steps; /* or NO_FLOW */
    uint32_t toward, away;
} flow_sample_t;

flow_sample_t flow_fields_at(const flow_fields_t *flow_fields, tile_t tile);

/* A field that the caller may use as it likes until the next call here. */
distance_field_t *flow_fields_borrow_field(flow_fields_t *flow_fields);
