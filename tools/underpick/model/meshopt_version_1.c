/* After appendix A of the KHR_meshopt_compression specification. Elements come in blocks. A block
 * has a plane for each byte of an element, and a plane has the differences between neighbours,
 * packed in groups. The stream ends with the element before the first, and with how each word
 * differs. */
#include "model/meshopt.h"

#include <stdint.h>
#include <string.h>

enum {
    GROUP = 16,
    MOST_IN_BLOCK = 256,
    BLOCK_BYTES = 8192,
    LEAST_TAIL = 24
};

/* NULL if there are not so many bytes left. */
static const uint8_t *take(bytes *rest, size_t size)
{
    if (size > rest->size)
        return NULL;
    *rest = (bytes){rest->data + size, rest->size - size};
    return rest->data - size;
}

static unsigned two_bits(const uint8_t *packed, size_t index)
{
    return packed[index / 4] >> 2 * (index % 4) & 3U;
}

/* A field of all ones stands for a whole byte, which follows the fields. */
static bool read_group(bytes *rest, size_t bits, uint8_t *group)
{
    const uint8_t *fields = take(rest, bits * GROUP / 8);
    unsigned ones = (1U << bits) - 1;
    for (size_t i = 0; fields && bits && i < GROUP; i++) {
        size_t shift = bits == 1 ? i % 8 : 8 - bits - i * bits % 8;
        group[i] = (uint8_t)(fields[i * bits / 8] >> shift & ones);
        if (bits == 8 || group[i] != ones)
            continue;
        const uint8_t *whole = take(rest, 1);
        if (!whole)
            return false;
        group[i] = *whole;
    }
    return fields != NULL;
}

/* `plane` starts as zeros. */
static bool read_plane(bytes *rest, unsigned control, size_t count, uint8_t *plane)
{
    static const size_t widths[] = {0, 1, 2, 4, 8};
    size_t groups = (count + GROUP - 1) / GROUP;
    if (control == 2)
        return true;
    const uint8_t *head = take(rest, control == 3 ? count : (groups + 3) / 4);
    if (head && control == 3)
        memcpy(plane, head, count);
    for (size_t g = 0; head && control < 2 && g < groups; g++)
        if (!read_group(rest, widths[control + two_bits(head, g)], plane + g * GROUP))
            return false;
    return head != NULL;
}

static uint32_t next_word(uint32_t last, uint32_t change, unsigned channel)
{
    if ((channel & 15) == 2) {
        unsigned turn = channel >> 4;
        return last ^ (change >> turn | change << ((32 - turn) & 31));
    }
    /* Each byte, or each pair, has a difference with its sign in the lowest bit. */
    unsigned bits = channel ? 16 : 8;
    uint32_t mask = (1U << bits) - 1, word = 0;
    for (unsigned at = 0; at < 32; at += bits) {
        uint32_t folded = change >> at & mask, step = folded & 1 ? ~(folded >> 1) : folded >> 1;
        word |= (((last >> at) + step) & mask) << at;
    }
    return word;
}

static uint32_t read_word(const uint8_t *at, size_t step)
{
    return at[0] | (uint32_t)at[step] << 8 | (uint32_t)at[2 * step] << 16 |
           (uint32_t)at[3 * step] << 24;
}

static bool read_block(bytes *rest, size_t count, size_t stride, const uint8_t *before,
                       const uint8_t *channels, uint8_t *out)
{
    const uint8_t *controls = take(rest, stride / 4);
    for (size_t at = 0; controls && at < stride; at += 4) {
        uint8_t planes[4 * MOST_IN_BLOCK] = {0};
        unsigned channel = channels[at / 4];
        if (channel > 1 && (channel & 15) != 2)
            return false;
        for (size_t b = 0; b < 4; b++)
            if (!read_plane(rest, two_bits(controls, at + b), count, planes + b * MOST_IN_BLOCK))
                return false;
        uint32_t word = read_word(before + at, 1);
        for (size_t i = 0; i < count; i++) {
            word = next_word(word, read_word(planes + i, MOST_IN_BLOCK), channel);
            for (size_t b = 0; b < 4; b++)
                out[i * stride + at + b] = (uint8_t)(word >> 8 * b);
        }
    }
    return controls != NULL;
}

bool meshopt_unpack_version_1(const meshopt_stream *stream, unsigned char *out)
{
    size_t stride = stream->stride, tail = stride + stride / 4;
    size_t padded = tail < LEAST_TAIL ? LEAST_TAIL : tail;
    if (stream->packed.size < 1 + padded)
        return false;
    bytes rest = {stream->packed.data + 1, stream->packed.size - 1 - padded};
    const uint8_t *before = stream->packed.data + stream->packed.size - tail;
    const uint8_t *channels = before + stride;
    size_t most = BLOCK_BYTES / stride / GROUP * GROUP;
    most = most < MOST_IN_BLOCK ? most : MOST_IN_BLOCK;
    for (size_t left = stream->count; left;) {
        size_t count = left < most ? left : most;
        if (!read_block(&rest, count, stride, before, channels, out))
            return false;
        out += count * stride;
        before = out - stride;
        left -= count;
    }
    return !rest.size;
}
