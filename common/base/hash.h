/* Hashing of values, never of memory, so that every compiler and machine agrees. It is also the
 * only source of chance in the rules: a random choice is a hash of what it is about. */
#pragma once

#include <stdint.h>

/* Folds a value into a hash, with the SplitMix64 finaliser's constants. */
static inline uint64_t hash_add(uint64_t hash, int64_t value)
{
    uint64_t mixed = hash * 0xD1342543DE82EF95U + (uint64_t)value + 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
    return mixed ^ (mixed >> 31);
}

static inline uint64_t hash_of(uint64_t seed, int64_t first, int64_t second)
{
    return hash_add(hash_add(seed, first), second);
}

/* From 0 to bound - 1. */
static inline int32_t hash_below(uint64_t hash, int32_t bound)
{
    return (int32_t)(((hash >> 32) * (uint64_t)bound) >> 32);
}

/* A repeatable series of draws. Not for secrets. */
typedef struct {
    uint64_t seed;
    int64_t draws;
} rng_t;

static inline int32_t rng_below(rng_t *rng, int32_t bound)
{
    return hash_below(hash_add(rng->seed, rng->draws++), bound);
}
