/* The daily challenge: one minute alone in a generated maze, which is the same for everyone on a
 * server until the day changes. Days are counted from 1970, and change at midnight UTC. */
#pragma once

#include <stdint.h>

enum {
    DAILY_SECONDS = 60,
    SECONDS_PER_DAY = 86400,
    DAY_MAX = 2932896, /* the last of the year 9999 */
};

/* `date` is in seconds since 1970. Day 0 stands for "no challenge". */
static inline int32_t day_of(int64_t date)
{
    return (int32_t)(date / SECONDS_PER_DAY);
}

static inline int32_t day_seconds_left(int64_t date)
{
    return SECONDS_PER_DAY - (int32_t)(date % SECONDS_PER_DAY);
}
