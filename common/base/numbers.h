/* Integer helpers, and the units of time. */
#pragma once

#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { FRAMES_PER_SECOND = 60, FRAMES_PER_TICK = 6 };

/* A reading of a monotonic clock, or the time between two readings. */
typedef int64_t micros_t;

#define MILLISECONDS(count) ((micros_t)(count)*1000)
#define SECONDS(count) ((micros_t)(count)*1000000)
#define TICK_MICROS MILLISECONDS(100)
#define NEVER INT64_MAX

static inline int32_t min_i32(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t max_i32(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline int32_t clamp_i32(int32_t value, int32_t low, int32_t high)
{
    return max_i32(low, min_i32(value, high));
}

static inline int64_t min_i64(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t max_i64(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int32_t sign_i32(int32_t value)
{
    return (value > 0) - (value < 0);
}

/* Rounds up, so that frames_in(frames_duration(n)) is n. */
static inline micros_t frames_duration(int64_t frames)
{
    return (frames * SECONDS(1) + FRAMES_PER_SECOND - 1) / FRAMES_PER_SECOND;
}

static inline int32_t frames_in(micros_t span)
{
    return (int32_t)(span * FRAMES_PER_SECOND / SECONDS(1));
}
