/* The compressed form of one mask, a *record*, which is the same in memory and in a blob.
 *
 * The bounding box of the set pixels is cut into tiles of 4 x 4. Pixels are stored only for *mixed*
 * tiles, which are neither empty nor full. Numbers are little-endian. The parts are:
 *
 *     header   width, height, the box's x and y, its columns and rows of tiles: a byte each, or a
 *              zero and then two bytes each
 *     ranks    four bytes for every 64 tiles after the first 64: how many earlier tiles are mixed
 *     states   two bits a tile, in reading order from the lowest bits: 0 empty, 1 full, 2 mixed
 *     mixed    two bytes for each mixed tile: its pixels, in reading order from the lowest bit */
#ifndef UPK_MASKS_RECORD_H
#define UPK_MASKS_RECORD_H

#include "base/maths.h"

enum {
    UPK_TILE_FULL = 1,
    UPK_TILE_MIXED = 2,
    /* This many bytes after a record must be readable, as states are loaded a word at a time. */
    UPK_RECORD_PADDING = 16
};

/* A record, opened for reading. */
typedef struct upk_record {
    int width, height;
    int x, y, columns, rows;
    const uint8_t *ranks, *states, *mixed;
} upk_record;

static inline uint32_t upk_load16(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] | (uint32_t)bytes[1] << 8;
}

static inline uint32_t upk_load32(const uint8_t *bytes)
{
    return upk_load16(bytes) | upk_load16(bytes + 2) << 16;
}

static inline uint64_t upk_load64(const uint8_t *bytes)
{
    return upk_load32(bytes) | (uint64_t)upk_load32(bytes + 4) << 32;
}

/* Writes the lowest `size` bytes of a value, and returns their end. */
static inline uint8_t *upk_store(uint8_t *bytes, uint32_t value, int size)
{
    for (int i = 0; i < size; i++)
        *bytes++ = (uint8_t)(value >> 8 * i);
    return bytes;
}

static inline size_t upk_ranks_size(size_t tiles)
{
    return tiles ? (tiles - 1) / 64 * 4 : 0;
}

static inline size_t upk_states_size(size_t tiles)
{
    return (tiles + 3) / 4;
}

static inline size_t upk_record_tiles(const upk_record *record)
{
    return (size_t)record->columns * (size_t)record->rows;
}

/* Reads only the header. Of the pointers, it sets only `ranks`. */
static inline upk_record upk_record_header(const uint8_t *bytes)
{
    if (bytes[0])
        return (upk_record){bytes[0], bytes[1],  bytes[2], bytes[3], bytes[4],
                            bytes[5], bytes + 6, NULL,     NULL};
    return (upk_record){(int)upk_load16(bytes + 1),
                        (int)upk_load16(bytes + 3),
                        (int)upk_load16(bytes + 5),
                        (int)upk_load16(bytes + 7),
                        (int)upk_load16(bytes + 9),
                        (int)upk_load16(bytes + 11),
                        bytes + 13,
                        NULL,
                        NULL};
}

static inline upk_record upk_record_open(const uint8_t *bytes)
{
    upk_record record = upk_record_header(bytes);
    record.states = record.ranks + upk_ranks_size(upk_record_tiles(&record));
    record.mixed = record.states + upk_states_size(upk_record_tiles(&record));
    return record;
}

static inline unsigned upk_record_state(const upk_record *record, size_t tile)
{
    return (unsigned)record->states[tile / 4] >> tile % 4 * 2 & 3;
}

/* How many tiles before this one are mixed: a stored rank, plus a population count within the group
 * of 64. */
static inline size_t upk_record_rank(const upk_record *record, size_t tile)
{
    const uint64_t twos = 0x3333333333333333U, fours = 0x0F0F0F0F0F0F0F0FU;
    const uint64_t odd = 0xAAAAAAAAAAAAAAAAU;
    const uint8_t *states = record->states + tile / 64 * 16;
    uint64_t before = ((uint64_t)1 << tile % 32 * 2) - 1, second = 0 - (uint64_t)(tile / 32 % 2);
    uint64_t sum = ((upk_load64(states) & odd & (before | second)) >> 1) +
                   ((upk_load64(states + 8) & odd & before & second) >> 1);
    sum = (sum & twos) + (sum >> 2 & twos);
    sum = ((sum + (sum >> 4)) & fours) * 0x0101010101010101U >> 56;
    return (size_t)sum + (tile < 64 ? 0 : upk_load32(record->ranks + (tile / 64 - 1) * 4));
}

/* The pixel must be within the picture. */
static inline bool upk_record_test(const upk_record *record, int x, int y)
{
    unsigned across = (unsigned)(x - record->x), down = (unsigned)(y - record->y);
    if (across / 4 >= (unsigned)record->columns || down / 4 >= (unsigned)record->rows)
        return false;
    size_t tile = (size_t)(down / 4) * (size_t)record->columns + across / 4;
    unsigned state = upk_record_state(record, tile);
    if (state != UPK_TILE_MIXED)
        return state == UPK_TILE_FULL;
    const uint8_t *pixels = record->mixed + 2 * upk_record_rank(record, tile);
    return upk_load16(pixels) >> (down % 4 * 4 + across % 4) & 1;
}

/* The part of a picture that is left after trimming, at one bit a pixel. It is padded with zeros to
 * the right and below, so that whole tiles can be read. */
typedef struct upk_bitmap {
    int width, height; /* of the whole picture */
    upk_irect stored;
    upk_irect used; /* bounds the set bits, relative to `stored` */
    uint8_t *bits;
    size_t pitch, size;
} upk_bitmap;

/* The bytes that upk_record_write will take. */
size_t upk_record_measure(const upk_bitmap *bitmap);

void upk_record_write(const upk_bitmap *bitmap, uint8_t *bytes);

size_t upk_record_size(const uint8_t *bytes);

/* Whether a valid record starts here and ends within `room` bytes. UPK_RECORD_PADDING bytes must
 * follow those. */
bool upk_record_is_sound(const uint8_t *bytes, size_t room);

#endif
