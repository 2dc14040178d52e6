/* Learns what a match's ticks cost, and so whether they belong on the workers. */
#pragma once

#include "base/numbers.h"

#include <stdbool.h>

/* Starts zeroed. */
typedef struct {
    micros_t mean;           /* of one tick's CPU time */
    int32_t untimed_ticks;   /* how many more may run on the spot before one is timed */
    int32_t cheap_jobs_owed; /* before it leaves the workers */
} tick_cost_t;

/* Call it before each batch of frames that runs on the spot. */
bool tick_cost_wants_timing(tick_cost_t *cost);

/* For such a batch, if it was timed, and for each that a worker has run. */
void tick_cost_count_on_the_spot(tick_cost_t *cost, micros_t cpu, int32_t frames);
void tick_cost_count_job(tick_cost_t *cost, micros_t cpu, int32_t frames);

bool tick_cost_is_high(const tick_cost_t *cost);

/* It is high, or was a moment ago. */
bool tick_cost_needs_workers(const tick_cost_t *cost);
