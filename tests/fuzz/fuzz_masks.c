/* Loads any bytes as a blob of masks: as they are, and with their checksums repaired. A set that
 * loads must be safe to read and to add to, and must save as the bytes that it came from. */
#include "tests/sprites/seal.h"

#include <underpick/masks.h>

#include <stdlib.h>
#include <string.h>

static void read_mask(const upk_masks *masks, upk_mask mask)
{
    int width, height;
    if (upk_masks_size(masks, mask, &width, &height) || width < 1 || height < 1)
        abort();
    for (int y = height - 1; y >= 0; y -= 1 + height / 32)
        for (int x = width - 1; x >= 0; x -= 1 + width / 32)
            upk_masks_test(masks, mask, x, y);
}

static void load_blob(const uint8_t *blob, size_t size)
{
    upk_masks *masks;
    if (upk_masks_load(NULL, blob, size, &masks))
        return;
    for (upk_mask mask = 1; mask <= upk_masks_count(masks); mask++)
        read_mask(masks, mask);

    uint8_t *saved = malloc(size);
    size_t saved_size;
    upk_mask added;
    if (!saved || upk_masks_save(masks, saved, size, &saved_size) || saved_size != size ||
        memcmp(saved, blob, size) != 0 ||
        upk_masks_add(masks, &(upk_mask_desc){"#", 1, 1, .format = UPK_FORMAT_ALPHA}, &added) ||
        !upk_masks_test(masks, added, 0, 0))
        abort();
    free(saved);
    upk_masks_destroy(masks);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    load_blob(data, size);
    uint8_t *sealed = size >= BLOB_HEADER_SIZE ? malloc(size) : NULL;
    if (sealed) {
        seal_blob(memcpy(sealed, data, size), size);
        load_blob(sealed, size);
    }
    free(sealed);
    return 0;
}
