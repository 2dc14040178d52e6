#include "server/core/overload.h"

/* One long stall, as when a laptop sleeps, must not count as an overload. Stalls in a row do. */
#define FIRST_STEP_MAX MILLISECONDS(200)
#define LATER_STEP_MAX SECONDS(2)

static void count_ticks(server_totals_t *totals, int32_t rooms, micros_t lateness)
{
    totals->ticks += rooms;
    totals->lateness += rooms * lateness;
    for (int32_t i = 0; i < LATENESS_BUCKETS; i++) {
        totals->ticks_within[i] += lateness <= MILLISECONDS(LATENESS_BOUNDS_MS[i]) ? rooms : 0;
    }
}

/* It is a rush while the arrivals are more than this far ahead of their rate. */
#define RUSH_LEAD SECONDS(1)

void overload_note_arrival(overload_t *overload, micros_t now)
{
    micros_t refilled_at =
        max_i64(overload->arrivals_refilled_at, now) + SECONDS(1) / RUSH_ARRIVALS_PER_SECOND;
    overload->arrivals_refilled_at = min_i64(refilled_at, now + 2 * RUSH_LEAD);
}

void overload_measure(overload_t *overload, const tick_wheel_t *wheel,
                      const server_config_t *config, server_stats_t *stats, micros_t now)
{
    micros_t worst = 0;
    for (int32_t i = 0; i < TICK_WHEEL_SLOTS; i++) {
        const tick_wheel_slot_t *slot = &wheel->slots[i];
        if (slot->count > 0 && slot->due <= now) {
            count_ticks(&stats->totals, slot->count, now - slot->due);
            worst = max_i64(worst, now - slot->due);
        }
    }
    bool is_late = worst > MILLISECONDS(config->limits.late_ms);
    micros_t step = min_i64(now - overload->measured,
                            is_late && overload->was_late ? LATER_STEP_MAX : FIRST_STEP_MAX);
    overload->was_late = is_late;
    overload->measured = now;
    micros_t late_step =
        overload->arrivals_refilled_at - now > RUSH_LEAD ? step / RUSH_PATIENCE : step;
    overload->strain += is_late ? late_step : -step;
    overload->strain = stats->matches ? max_i64(0, min_i64(overload->strain, OVERLOAD_TIME)) : 0;
    if (overload->strain == (stats->overloaded ? 0 : OVERLOAD_TIME)) {
        stats->overloaded = !stats->overloaded;
        SERVER_WARN(config, "%s, with %d matches running",
                    stats->overloaded ? "overloaded: taking no new matches"
                                      : "no longer overloaded",
                    stats->matches);
    }
}
