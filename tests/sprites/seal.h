/* Repairs a changed blob's size and checksums, so that what lies behind them is reached. */
#ifndef TESTS_SPRITES_SEAL_H
#define TESTS_SPRITES_SEAL_H

#include <stddef.h>
#include <stdint.h>

enum {
    BLOB_HEADER_SIZE = 20
};

/* CRC-32 a bit at a time, as docs/2d.md defines the sums, and not as the library works them out. */
static inline uint32_t crc_32(const uint8_t *bytes, size_t size)
{
    uint32_t sum = ~0U;
    for (size_t bit = 0; bit < 8 * size; bit++)
        sum = sum >> 1 ^ ((sum ^ (uint32_t)bytes[bit / 8] >> bit % 8) & 1 ? 0xEDB88320U : 0);
    return ~sum;
}

static inline void put_word(uint8_t *bytes, uint32_t value)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

/* `size` is at least the header's. */
static inline void seal_blob(uint8_t *blob, size_t size)
{
    put_word(blob + 8, (uint32_t)size);
    put_word(blob + 12, crc_32(blob + BLOB_HEADER_SIZE, size - BLOB_HEADER_SIZE));
    put_word(blob + 16, crc_32(blob, 16));
}

#endif
