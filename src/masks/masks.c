#include "masks/masks.h"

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
    UPK_FREE(&masks->allocator, masks->table);
    upk_release(&masks->allocator, masks, sizeof *masks);
}

/* A set exists to be small, so it grows by a sixteenth where other arrays grow by half. */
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

/* The entry of the table that holds an equal record, or the empty one where it would go. */
static uint32_t *entry_of_record(const upk_masks *masks, size_t start, size_t size)
{
    const uint8_t *records = masks->records.at;
    uint32_t hash = 0;
    for (size_t i = 0; i < size; i++)
        hash = upk_hash((uint64_t)hash << 8 | records[start + i]) + 1;

    /* No record begins with another, and those in the table lie before this one. */
    size_t slot = (size_t)((uint64_t)hash * masks->table.count >> 32);
    while (masks->table.at[slot] &&
           memcmp(records + masks->table.at[slot] - 1, records + start, size) != 0)
        slot = slot + 1 < masks->table.count ? slot + 1 : 0;
    return &masks->table.at[slot];
}

static bool reserve_record_entry(upk_masks *masks)
{
    if (masks->record_count + masks->record_count / 4 + 2 <= masks->table.count)
        return true;
    size_t count = 2 * masks->record_count + 16;
    uint32_t *entries = upk_allocate(&masks->allocator, count * sizeof *entries);
    if (!entries)
        return false;
    UPK_FREE(&masks->allocator, masks->table);
    masks->table = (upk_words){entries, count, count};
    for (size_t start = 0, size; start < masks->records.count; start += size) {
        size = upk_record_size(masks->records.at + start);
        *entry_of_record(masks, start, size) = (uint32_t)start + 1;
    }
    return true;
}

static upk_status add_bitmap(upk_masks *masks, const upk_bitmap *bitmap)
{
    size_t start = masks->records.count, size = upk_record_measure(bitmap);
    if (start + size + masks->starts.count + 4 > UPK_MAX_MASK_BYTES)
        return UPK_TOO_MANY_MASKS;
    if (!upk_masks_reserve(masks, &masks->records, size) ||
        !upk_masks_reserve(masks, &masks->starts, 4) || !reserve_record_entry(masks))
        return UPK_NO_MEMORY;

    upk_record_write(bitmap, masks->records.at + start);
    uint32_t *entry = entry_of_record(masks, start, size);
    if (!*entry) {
        *entry = (uint32_t)start + 1;
        masks->records.count += size;
        masks->record_count++;
    }
    upk_store(masks->starts.at + masks->starts.count, *entry - 1, 4);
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
