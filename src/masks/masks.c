/* Adds masks to a set, storing equal ones only once, and tests their pixels. */
#include "masks/masks.h"

#include "base/table.h"
#include "masks/bitmap.h"

#include <string.h>

upk_status upk_masks_create(const upk_allocator *allocator, upk_masks **masks)
{
    if (!masks)
        return UPK_NULL_ARGUMENT;
    *masks = upk_allocate(allocator, sizeof **masks);
    if (!*masks)
        return UPK_NO_MEMORY;
    if (allocator)
        (*masks)->allocator = *allocator;
    return UPK_OK;
}

void upk_masks_destroy(upk_masks *masks)
{
    if (!masks)
        return;
    UPK_FREE(&masks->allocator, masks->records);
    UPK_FREE(&masks->allocator, masks->starts);
    UPK_FREE(&masks->allocator, masks->slots);
    upk_release(&masks->allocator, masks, sizeof *masks);
}

/* A set is meant to be small, so it grows by a sixteenth where other arrays grow by half. */
bool upk_masks_reserve(upk_masks *masks, upk_bytes *bytes, size_t more)
{
    size_t wanted = bytes->count + more + UPK_RECORD_PADDING;
    if (wanted <= bytes->capacity)
        return true;
    size_t capacity = wanted + bytes->count / 16;
    uint8_t *grown = upk_allocate(&masks->allocator, capacity);
    if (!grown)
        return false;
    if (bytes->count)
        memcpy(grown, bytes->at, bytes->count);
    upk_release(&masks->allocator, bytes->at, bytes->capacity);
    *bytes = (upk_bytes){grown, bytes->count, capacity};
    return true;
}

typedef struct sought_record {
    const uint8_t *records;
    size_t start, size;
} sought_record;

/* The sizes need not be compared, since no record is a prefix of another. The comparison stays in
 * bounds, since every record in the table lies before the one that is sought. */
static bool record_matches(const void *sought, uint32_t start)
{
    const sought_record *it = sought;
    return memcmp(it->records + start, it->records + it->start, it->size) == 0;
}

/* The slot that holds an equal record, or the empty one where it would go. */
static uint32_t *slot_of_record(const upk_masks *masks, size_t start, size_t size)
{
    const uint8_t *records = masks->records.at;
    uint64_t key = 0xCBF29CE484222325U; /* FNV-1a */
    for (size_t i = 0; i < size; i++)
        key = (key ^ records[start + i]) * 0x100000001B3U;
    return upk_slots_probe(&masks->slots, key, record_matches,
                           &(sought_record){records, start, size});
}

/* To save memory, the table may be four fifths full. */
static bool reserve_record_slot(upk_masks *masks)
{
    if (masks->record_count + masks->record_count / 4 + 2 <= masks->slots.count)
        return true;
    if (!upk_slots_reset(&masks->allocator, &masks->slots, 2 * masks->record_count + 16))
        return false;
    for (size_t start = 0, size; start < masks->records.count; start += size) {
        size = upk_record_size(masks->records.at + start);
        *slot_of_record(masks, start, size) = (uint32_t)start + 1;
    }
    return true;
}

static upk_status add_bitmap(upk_masks *masks, const upk_bitmap *bitmap)
{
    size_t start = masks->records.count, size = upk_record_measure(bitmap);
    if (start + size + masks->starts.count + 4 > UPK_MAX_MASK_BYTES)
        return UPK_TOO_MANY_MASKS;
    if (!upk_masks_reserve(masks, &masks->records, size) ||
        !upk_masks_reserve(masks, &masks->starts, 4) || !reserve_record_slot(masks))
        return UPK_NO_MEMORY;

    upk_record_write(bitmap, masks->records.at + start);
    uint32_t *slot = slot_of_record(masks, start, size);
    if (!*slot) {
        *slot = (uint32_t)start + 1;
        masks->records.count += size;
        masks->record_count++;
    }
    upk_store(masks->starts.at + masks->starts.count, *slot - 1, 4);
    masks->starts.count += 4;
    return UPK_OK;
}

upk_status upk_masks_add(upk_masks *masks, const upk_mask_desc *desc, upk_mask *mask)
{
    if (!masks || !mask)
        return UPK_NULL_ARGUMENT;
    upk_bitmap bitmap;
    upk_status status = upk_bitmap_read(&bitmap, desc, &masks->allocator);
    if (!status)
        status = add_bitmap(masks, &bitmap);
    upk_release(&masks->allocator, bitmap.bits, bitmap.size);
    *mask = status ? 0 : upk_masks_count(masks);
    return status;
}

uint32_t upk_masks_count(const upk_masks *masks)
{
    return masks ? (uint32_t)(masks->starts.count / 4) : 0;
}

upk_status upk_masks_size(const upk_masks *masks, upk_mask mask, int *width, int *height)
{
    if (!masks || !width || !height)
        return UPK_NULL_ARGUMENT;
    if (!upk_masks_has(masks, mask))
        return UPK_UNKNOWN_MASK;
    upk_record record = upk_masks_open(masks, mask);
    *width = record.width;
    *height = record.height;
    return UPK_OK;
}

bool upk_masks_test(const upk_masks *masks, upk_mask mask, int x, int y)
{
    if (!upk_masks_has(masks, mask))
        return false;
    upk_record record = upk_masks_open(masks, mask);
    return upk_irect_holds((upk_irect){0, 0, record.width, record.height}, x, y) &&
           upk_record_test(&record, x, y);
}
