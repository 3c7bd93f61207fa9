/* A set of masks. Each mask refers to a compressed record, which equal masks share. */
#ifndef UPK_MASKS_MASKS_H
#define UPK_MASKS_MASKS_H

#include <underpick/masks.h>

#include "base/memory.h"
#include "masks/record.h"

struct upk_masks {
    upk_allocator allocator;
    upk_bytes records; /* one after another, no two equal, with padding after the last */
    upk_bytes starts;  /* four bytes for each mask: where its record begins */
    size_t record_count;
    /* A hash table of the records' starts, keyed by their bytes; only adding needs it. */
    upk_words slots;
};

/* Makes room for more bytes and their padding. False if memory ran out. */
bool upk_masks_reserve(upk_masks *masks, upk_bytes *bytes, size_t more);

/* `masks` may be NULL. */
static inline bool upk_masks_has(const upk_masks *masks, upk_mask mask)
{
    return masks && (size_t)mask - 1 < masks->starts.count / 4;
}

static inline upk_record upk_masks_open(const upk_masks *masks, upk_mask mask)
{
    return upk_record_open(masks->records.at +
                           upk_load32(masks->starts.at + 4 * ((size_t)mask - 1)));
}

#endif
