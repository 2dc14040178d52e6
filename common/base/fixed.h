/* Fixed-point lengths and vectors. A tile is FIXED_ONE long, so on the largest map a coordinate
 * takes 26 bits and a product of two fits 64 with room to spare. Division rounds toward zero, so
 * left and right behave alike. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { FIXED_BITS = 16, FIXED_ONE = 1 << FIXED_BITS };

typedef struct {
    int32_t x, y;
} vec_t;

/* Rounds down. The value must be from 0 to 2^62. */
static inline int64_t square_root(int64_t value)
{
    if (value == 0) {
        return 0;
    }
    /* Newton's steps fall toward the root, and the first from a power of two needs no division. */
    int32_t half_bits = (64 - __builtin_clzll((uint64_t)value)) / 2;
    int64_t root = (((int64_t)1 << half_bits) + (value >> half_bits)) / 2;
    while (root * root > value) {
        root = (root + value / root) / 2;
    }
    return root;
}

static inline int64_t square_of(int64_t value)
{
    return value * value;
}

static inline vec_t vec_add(vec_t a, vec_t b)
{
    return (vec_t){a.x + b.x, a.y + b.y};
}

static inline vec_t vec_sub(vec_t a, vec_t b)
{
    return (vec_t){a.x - b.x, a.y - b.y};
}

static inline bool vec_equal(vec_t a, vec_t b)
{
    return a.x == b.x && a.y == b.y;
}

static inline int64_t vec_dot(vec_t a, vec_t b)
{
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

/* Positive when b points to the right of a, on a screen whose y grows downward. */
static inline int64_t vec_cross(vec_t a, vec_t b)
{
    return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

/* A quarter turn. */
static inline vec_t vec_right(vec_t a)
{
    return (vec_t){-a.y, a.x};
}

static inline vec_t vec_scale(vec_t a, int64_t times, int64_t over)
{
    return (vec_t){(int32_t)(a.x * times / over), (int32_t)(a.y * times / over)};
}

static inline int32_t vec_length(vec_t a)
{
    return (int32_t)square_root(vec_dot(a, a));
}

static inline int64_t vec_distance_squared(vec_t a, vec_t b)
{
    return vec_dot(vec_sub(a, b), vec_sub(a, b));
}

static inline bool vec_within(vec_t a, vec_t b, int32_t distance)
{
    return vec_distance_squared(a, b) <= square_of(distance);
}

/* The same direction, and no longer than `length` but for rounding. */
static inline vec_t vec_limit(vec_t a, int32_t length)
{
    int64_t squared = vec_dot(a, a);
    bool too_long = squared != 0 && squared > square_of(length);
    return too_long ? vec_scale(a, length, square_root(squared)) : a;
}
