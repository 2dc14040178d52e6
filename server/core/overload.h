/* Notices when the rooms' ticks stay late. The server is then overloaded, and starts no new matches
 * until the ticks are on time again. */
#pragma once

#include "server/core/config.h"
#include "server/core/stats.h"
#include "server/core/tick_wheel.h"

/* Ticks must be late for this long to begin an overload, and on time for as long to end it. */
#define OVERLOAD_TIME SECONDS(5)

/* When a crowd connects, its handshakes make ticks late, but only until everyone is in. During such
 * a rush, an overload takes RUSH_PATIENCE times as long to begin. */
enum { RUSH_ARRIVALS_PER_SECOND = 50, RUSH_PATIENCE = 12 };

/* Starts zeroed. */
typedef struct {
    micros_t strain; /* time spent late, minus time spent on time */
    micros_t measured;
    bool was_late;
    micros_t arrivals_refilled_at;
} overload_t;

void overload_note_arrival(overload_t *overload, micros_t now);

/* Counts the ticks that are due, and sets `stats->overloaded`. Call it before the wheel turns. */
void overload_measure(overload_t *overload, const tick_wheel_t *wheel,
                      const server_config_t *config, server_stats_t *stats, micros_t now);
