/* A hash that is the same on every compiler and machine. Hash the fields of a struct one by one,
 * never its memory. The rules also take all their random choices from it: they hash the match's
 * seed with numbers that identify the choice, such as the frame and the ghost. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Folds a value into a hash, with the SplitMix64 finaliser's constants. */
static inline uint64_t hash_add(uint64_t hash, int64_t value)
{
    uint64_t mixed = hash * 0xD1342543DE82EF95U + (uint64_t)value + 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
    return mixed ^ (mixed >> 31);
}

/* Folds in each byte of a text or a byte array, as a value from 0 to 255. */
static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        hash = hash_add(hash, ((const uint8_t *)bytes)[i]);
    }
    return hash;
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
