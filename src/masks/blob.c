/* Saves a set of masks as a blob of bytes, and loads it. The header has the same form in every
 * version, and a checksum of its own, so that a damaged blob is never mistaken for a newer or a
 * truncated one. */
#include "masks/masks.h"

#include <string.h>

/* The offset of each four-byte field. The masks' starts follow, and then their records. */
enum {
    BLOB_VERSION_AT = 4,
    BLOB_SIZE_AT = 8,
    BLOB_BODY_SUM_AT = 12,
    BLOB_HEADER_SUM_AT = 16,
    BLOB_BODY_AT = 20, /* which begins with the count of masks */
    BLOB_STARTS_AT = 24,

    BLOB_VERSION = 1
};

static const uint8_t blob_magic[4] = {'U', 'P', 'K', 'M'};

/* The CRC-32 of zlib and PNG. */
static uint32_t blob_checksum(const uint8_t *bytes, size_t size)
{
    uint32_t table[256], sum = ~0U;
    for (uint32_t i = 0; i < 256; i++) {
        table[i] = i;
        for (int bit = 0; bit < 8; bit++)
            table[i] = table[i] >> 1 ^ (table[i] & 1 ? 0xEDB88320U : 0);
    }
    for (size_t i = 0; i < size; i++)
        sum = sum >> 8 ^ table[(sum ^ bytes[i]) & 0xFF];
    return ~sum;
}

static void write_blob(const upk_masks *masks, uint8_t *blob, size_t size)
{
    memcpy(blob, blob_magic, sizeof blob_magic);
    upk_store(blob + BLOB_VERSION_AT, BLOB_VERSION, 4);
    upk_store(blob + BLOB_SIZE_AT, (uint32_t)size, 4);
    upk_store(blob + BLOB_BODY_AT, upk_masks_count(masks), 4);
    if (masks->starts.count) {
        memcpy(blob + BLOB_STARTS_AT, masks->starts.at, masks->starts.count);
        memcpy(blob + size - masks->records.count, masks->records.at, masks->records.count);
    }
    upk_store(blob + BLOB_BODY_SUM_AT, blob_checksum(blob + BLOB_BODY_AT, size - BLOB_BODY_AT), 4);
    upk_store(blob + BLOB_HEADER_SUM_AT, blob_checksum(blob, BLOB_HEADER_SUM_AT), 4);
}

upk_status upk_masks_save(const upk_masks *masks, void *blob, size_t capacity, size_t *size)
{
    if (!masks || !size)
        return UPK_NULL_ARGUMENT;
    *size = BLOB_STARTS_AT + masks->starts.count + masks->records.count;
    if (!blob)
        return UPK_OK;
    if (capacity < *size)
        return UPK_NO_ROOM_FOR_BLOB;
    write_blob(masks, blob, *size);
    return UPK_OK;
}

static upk_status check_blob_header(const uint8_t *blob, size_t size)
{
    if (size && memcmp(blob, blob_magic, UPK_MIN(size, sizeof blob_magic)) != 0)
        return UPK_NOT_A_BLOB;
    if (size < BLOB_BODY_AT)
        return UPK_TRUNCATED_BLOB;
    if (upk_load32(blob + BLOB_HEADER_SUM_AT) != blob_checksum(blob, BLOB_HEADER_SUM_AT))
        return UPK_DAMAGED_BLOB;
    if (upk_load32(blob + BLOB_VERSION_AT) > BLOB_VERSION)
        return UPK_NEWER_BLOB;
    if (upk_load32(blob + BLOB_SIZE_AT) > size)
        return UPK_TRUNCATED_BLOB;

    bool sound = upk_load32(blob + BLOB_VERSION_AT) == BLOB_VERSION &&
                 upk_load32(blob + BLOB_SIZE_AT) == size && size >= BLOB_STARTS_AT &&
                 size - BLOB_STARTS_AT <= UPK_MAX_MASK_BYTES &&
                 upk_load32(blob + BLOB_BODY_AT) <= (size - BLOB_STARTS_AT) / 4 &&
                 upk_load32(blob + BLOB_BODY_SUM_AT) ==
                     blob_checksum(blob + BLOB_BODY_AT, size - BLOB_BODY_AT);
    return sound ? UPK_OK : UPK_DAMAGED_BLOB;
}

static bool copy_from_blob(upk_masks *masks, upk_bytes *bytes, const uint8_t *from, size_t size)
{
    if (!upk_masks_reserve(masks, bytes, size))
        return false;
    memcpy(bytes->at, from, size);
    bytes->count = size;
    return true;
}

/* Validates and counts the records. Each mask must refer to the next record, or share an earlier
 * one. `seen` has a bit set at the start of each earlier record. */
static bool count_sound_records(upk_masks *masks, uint8_t *seen)
{
    size_t next = 0;
    for (size_t i = 0; i < masks->starts.count; i += 4) {
        size_t start = upk_load32(masks->starts.at + i);
        if (start < next && seen[start / 8] >> start % 8 & 1)
            continue;
        const uint8_t *record = masks->records.at + next;
        if (start != next || !upk_record_is_sound(record, masks->records.count - next))
            return false;
        seen[start / 8] |= (uint8_t)(1 << start % 8);
        next += upk_record_size(record);
        masks->record_count++;
    }
    return next == masks->records.count;
}

static upk_status read_blob_body(upk_masks *masks, const uint8_t *blob, size_t size)
{
    size_t starts_size = 4 * (size_t)upk_load32(blob + BLOB_BODY_AT);
    size_t records_size = size - BLOB_STARTS_AT - starts_size, seen_size = records_size / 8 + 1;
    if (!copy_from_blob(masks, &masks->starts, blob + BLOB_STARTS_AT, starts_size) ||
        !copy_from_blob(masks, &masks->records, blob + size - records_size, records_size))
        return UPK_NO_MEMORY;

    uint8_t *seen = upk_allocate(&masks->allocator, seen_size);
    if (!seen)
        return UPK_NO_MEMORY;
    bool sound = count_sound_records(masks, seen);
    upk_release(&masks->allocator, seen, seen_size);
    return sound ? UPK_OK : UPK_DAMAGED_BLOB;
}

upk_status upk_masks_load(const upk_allocator *allocator, const void *blob, size_t size,
                          upk_masks **masks)
{
    if (!masks)
        return UPK_NULL_ARGUMENT;
    *masks = NULL;
    upk_status status = blob ? check_blob_header(blob, size) : UPK_NULL_ARGUMENT;
    if (!status)
        status = upk_masks_create(allocator, masks);
    if (!status)
        status = read_blob_body(*masks, blob, size);
    if (status) {
        upk_masks_destroy(*masks);
        *masks = NULL;
    }
    return status;
}
