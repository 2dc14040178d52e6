/* The flow fields that lead to where the heroes were a moment ago. A near one is fresh and small,
 * and a far one is stale and covers the maze. While one of each is in use, the next is being built.
 *
 * The state holds only each field's order. The fields are kept by order, the older ones too, so
 * going back in time finds them again, and one that is missing is built on the spot. */
#pragma once

#include "nav/field.h"
#include "world/swarm/corridors.h"
#include "world/swarm/state.h"

enum { NO_SCENT = INT16_MAX, SCENT_FIELDS_MAX = 9 };

typedef struct {
    field_t *field;
    scent_order_t order;
    int32_t work_done;
    uint64_t last_used; /* 0 if never */
} kept_field_t;

typedef struct {
    const corridors_t *corridors;
    kept_field_t kept[SCENTS][SCENT_FIELDS_MAX];
    const field_t *in_use[SCENTS];
    uint64_t uses;
    int64_t fields_begun;
} scents_t;

void scents_init(scents_t *scents, const corridors_t *corridors);
void scents_free(scents_t *scents);

void scents_start(swarm_state_t *state, const sim_t *sim);

/* A frame's share of the building, and new orders when they are due. */
void scents_step(scents_t *scents, swarm_state_t *state, const sim_t *sim);

/* Call it before reading, whenever the state may have changed. */
void scents_take_up(scents_t *scents, const swarm_state_t *state);

typedef struct {
    int32_t steps; /* or NO_SCENT */
    uint32_t toward, away;
} whiff_t;

whiff_t scents_at(const scents_t *scents, tile_t tile);

/* A field that the caller may use as it likes until the next call here. */
field_t *scents_borrow_field(scents_t *scents);
