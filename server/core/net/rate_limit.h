/* A token bucket that is kept as one number: the time at which it will be full again. */
#pragma once

#include "base/numbers.h"

#include <stdbool.h>

typedef struct {
    micros_t each; /* the time to gain one token */
    int32_t burst;
} rate_t;

static inline rate_t rate_per_hour(int32_t count)
{
    return (rate_t){SECONDS(3600) / count, count};
}

static inline bool rate_limit_allows(micros_t refilled_at, rate_t rate, int32_t count, micros_t now)
{
    return max_i64(refilled_at, now) - now + count * rate.each <= rate.burst * rate.each;
}

/* Spends nothing if there are too few tokens. */
static inline bool rate_limit_spend(micros_t *refilled_at, rate_t rate, int32_t count, micros_t now)
{
    bool covered = rate_limit_allows(*refilled_at, rate, count, now);
    if (covered) {
        *refilled_at = max_i64(*refilled_at, now) + count * rate.each;
    }
    return covered;
}
