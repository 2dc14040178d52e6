/* A rate with a burst, kept as one number: the time by which all that was spent is earned back. */
#pragma once

#include "base/numbers.h"

#include <stdbool.h>

typedef struct {
    micros_t each; /* the time that earns one */
    int32_t burst;
} rate_t;

static inline rate_t rate_per_hour(int32_t count)
{
    return (rate_t){SECONDS(3600) / count, count};
}

static inline bool allowance_covers(micros_t repaid, rate_t rate, int32_t count, micros_t now)
{
    return max_i64(repaid, now) - now + count * rate.each <= rate.burst * rate.each;
}

/* Spends nothing if there is too little. */
static inline bool allowance_spend(micros_t *repaid, rate_t rate, int32_t count, micros_t now)
{
    bool covered = allowance_covers(*repaid, rate, count, now);
    if (covered) {
        *repaid = max_i64(*repaid, now) + count * rate.each;
    }
    return covered;
}
