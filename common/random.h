/* Seeded random numbers that are the same on every platform: SplitMix64. */
#ifndef COMMON_RANDOM_H
#define COMMON_RANDOM_H

#include <stdint.h>

static inline uint64_t random_bits(uint64_t *seed)
{
    uint64_t bits = *seed += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

/* From 0 to count - 1. */
static inline int random_below(uint64_t *seed, int count)
{
    return (int)(random_bits(seed) % (uint64_t)count);
}

static inline float random_between(uint64_t *seed, float low, float high)
{
    return low + (high - low) * ((float)(random_bits(seed) >> 40) / 16777216.0F);
}

#endif
