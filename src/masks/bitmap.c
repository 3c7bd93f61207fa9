/* Checks a mask's descriptor, and thresholds the alpha of its pixels. */
#include "masks/bitmap.h"

#include "base/memory.h"

static int bytes_of_format(upk_pixel_format format)
{
    return format <= UPK_FORMAT_BGRA ? 4 : format <= UPK_FORMAT_BGR ? 3 : 1;
}

static bool span_fits(int start, int size, int room)
{
    return start >= 0 && size > 0 && room > 0 && start <= room - size;
}

static upk_status check_colors(const upk_mask_desc *desc)
{
    if ((unsigned)desc->format > UPK_FORMAT_PALETTED)
        return UPK_BAD_ENUM;
    if (!(desc->cutoff >= 0 && desc->cutoff < 1))
        return UPK_BAD_CUTOFF;
    bool paletted = desc->format == UPK_FORMAT_PALETTED;
    if (paletted && desc->palette && (desc->palette_count < 1 || desc->palette_count > 256))
        return UPK_BAD_PALETTE;
    if (desc->keyed &&
        (desc->format == UPK_FORMAT_ALPHA || desc->key > (paletted ? 0xFFU : 0xFFFFFFU)))
        return UPK_BAD_KEY;
    return UPK_OK;
}

/* Fills in the defaults of `pitch` and `frame`, and the bitmap's sizes. */
static upk_status check_layout(upk_mask_desc *desc, upk_bitmap *bitmap)
{
    if (desc->width < 1 || desc->height < 1)
        return UPK_BAD_MASK_SIZE;
    int64_t packed = (int64_t)desc->width * bytes_of_format(desc->format);
    if (!desc->pitch)
        desc->pitch = (ptrdiff_t)packed;
    if (desc->pitch < packed && desc->pitch > -packed)
        return UPK_BAD_STRIDE;

    if (upk_irect_equal(desc->frame, (upk_irect){0}))
        desc->frame = (upk_irect){0, 0, desc->width, desc->height};
    upk_irect frame = desc->frame;
    if (!span_fits(frame.x, frame.width, desc->width) ||
        !span_fits(frame.y, frame.height, desc->height))
        return UPK_BAD_ATLAS_FRAME;

    upk_irect stored = {desc->trim.x, desc->trim.y, desc->rotated ? frame.height : frame.width,
                        desc->rotated ? frame.width : frame.height};
    bool trimmed = desc->trim.width || desc->trim.height;
    bitmap->stored = stored;
    bitmap->width = trimmed ? desc->trim.width : stored.width;
    bitmap->height = trimmed ? desc->trim.height : stored.height;
    if (!span_fits(stored.x, stored.width, bitmap->width) ||
        !span_fits(stored.y, stored.height, bitmap->height))
        return UPK_BAD_TRIM;
    return UPK_MAX(bitmap->width, bitmap->height) > UPK_MAX_MASK_SIZE ? UPK_BAD_MASK_SIZE : UPK_OK;
}

/* Returns alpha from 0 to 255, and 0 for the colour key. Negative for an index that the palette
 * lacks. */
static int alpha_of_pixel(const upk_mask_desc *desc, const uint8_t *pixel)
{
    if (desc->format == UPK_FORMAT_ALPHA)
        return *pixel;
    if (desc->format == UPK_FORMAT_PALETTED) {
        if (desc->keyed && *pixel == desc->key)
            return 0;
        if (!desc->palette)
            return 255;
        return *pixel < desc->palette_count ? desc->palette[4 * *pixel + 3] : -1;
    }
    int red = desc->format == UPK_FORMAT_RGBA || desc->format == UPK_FORMAT_RGB ? 0 : 2;
    if (desc->keyed && (uint32_t)(pixel[red] << 16 | pixel[1] << 8 | pixel[2 - red]) == desc->key)
        return 0;
    return desc->format <= UPK_FORMAT_BGRA ? pixel[3] : 255;
}

static int least_alpha_above(float cutoff)
{
    int alpha = (int)(cutoff * 255);
    while (!((float)alpha / 255 > cutoff))
        alpha++;
    return alpha;
}

static upk_status fill_bitmap(upk_bitmap *bitmap, const upk_mask_desc *desc)
{
    upk_irect frame = desc->frame, stored = bitmap->stored;
    ptrdiff_t size = bytes_of_format(desc->format);
    ptrdiff_t across = desc->rotated ? desc->pitch : size,
              down = desc->rotated ? -size : desc->pitch;
    const uint8_t *first = (const uint8_t *)desc->pixels + frame.y * desc->pitch +
                           (desc->rotated ? frame.x + frame.width - 1 : frame.x) * size;
    int least = least_alpha_above(desc->cutoff);
    int left = stored.width, top = stored.height, right = 0, bottom = 0;

    for (int y = 0; y < stored.height; y++) {
        uint8_t *bits = bitmap->bits + (size_t)y * bitmap->pitch;
        for (int x = 0; x < stored.width; x++) {
            int alpha = alpha_of_pixel(desc, first + y * down + x * across);
            if (alpha < 0)
                return UPK_BAD_PALETTE;
            if (alpha < least)
                continue;
            bits[x / 8] |= (uint8_t)(1 << x % 8);
            left = UPK_MIN(left, x);
            right = UPK_MAX(right, x + 1);
            top = UPK_MIN(top, y);
            bottom = y + 1;
        }
    }
    bitmap->used = (upk_irect){left, top, right - left, bottom - top};
    return UPK_OK;
}

upk_status upk_bitmap_read(upk_bitmap *bitmap, const upk_mask_desc *desc,
                           const upk_allocator *allocator)
{
    *bitmap = (upk_bitmap){0};
    if (!desc || !desc->pixels)
        return UPK_NULL_ARGUMENT;
    upk_mask_desc whole = *desc;
    upk_status status = check_colors(&whole);
    if (!status)
        status = check_layout(&whole, bitmap);
    if (status)
        return status;

    bitmap->pitch = (size_t)bitmap->stored.width / 8 + 2;
    bitmap->size = bitmap->pitch * ((size_t)bitmap->stored.height + 3);
    bitmap->bits = upk_allocate(allocator, bitmap->size);
    return bitmap->bits ? fill_bitmap(bitmap, &whole) : UPK_NO_MEMORY;
}
