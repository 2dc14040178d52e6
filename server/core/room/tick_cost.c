#include "server/core/room/tick_cost.h"

/* What one tick's frames may cost, in microseconds of CPU. */
enum {
    TICK_CPU_SUSPECT = 40, /* above this, every tick is timed */
    TICK_CPU_COSTLY = 80,  /* above this, they run on workers */
    /* One slow tick on the spot, such as the first with a bot, counts for no more than this. */
    TICK_CPU_COUNTED_MAX = 200,
};

/* Timing takes two system calls, so only some of a cheap match's ticks are timed. */
enum { UNTIMED_TICKS = 12 };

/* A busy computer can make any match seem costly for a moment. So one that has been moved to the
 * workers comes back after this many cheap jobs in a row. */
enum { CHEAP_JOBS_TO_RETURN = 50 };

bool tick_cost_wants_timing(tick_cost_t *cost)
{
    return cost->untimed_ticks-- == 0;
}

static void count(tick_cost_t *cost, micros_t cpu, int32_t frames, micros_t most)
{
    if (frames > 0) {
        micros_t tick_cpu = cpu * FRAMES_PER_TICK / max_i32(frames, FRAMES_PER_TICK);
        cost->mean = (3 * cost->mean + min_i64(tick_cpu, most)) / 4;
        cost->cheap_jobs_owed =
            tick_cost_is_high(cost) ? CHEAP_JOBS_TO_RETURN : max_i32(0, cost->cheap_jobs_owed - 1);
    }
}

void tick_cost_count_on_the_spot(tick_cost_t *cost, micros_t cpu, int32_t frames)
{
    count(cost, cpu, frames, TICK_CPU_COUNTED_MAX);
    cost->untimed_ticks = cost->mean > TICK_CPU_SUSPECT ? 0 : UNTIMED_TICKS;
}

void tick_cost_count_job(tick_cost_t *cost, micros_t cpu, int32_t frames)
{
    count(cost, cpu, frames, NEVER);
}

bool tick_cost_is_high(const tick_cost_t *cost)
{
    return cost->mean > TICK_CPU_COSTLY;
}

bool tick_cost_needs_workers(const tick_cost_t *cost)
{
    return cost->cheap_jobs_owed > 0;
}
