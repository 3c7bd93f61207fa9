/* A mask records which pixels of a picture can be picked, in about a hundredth of the memory of the
 * RGBA picture. Sprites and cut-out meshes use masks. */
#ifndef UPK_MASKS_H
#define UPK_MASKS_H

#include <underpick/status.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The largest mask, in pixels each way. */
#define UPK_MAX_MASK_SIZE 32768

/* The most that a set holds, in bytes: the masks of about 90 GB of sprites. */
#define UPK_MAX_MASK_BYTES (1 << 30)

/* In the order of the bytes in memory. */
typedef enum upk_pixel_format {
    UPK_FORMAT_RGBA = 0,
    UPK_FORMAT_BGRA,
    UPK_FORMAT_RGB, /* opaque, but for the key */
    UPK_FORMAT_BGR,
    UPK_FORMAT_ALPHA,
    UPK_FORMAT_PALETTED /* a byte each */
} upk_pixel_format;

/* The pixels are read during upk_masks_add, and may then be freed. */
typedef struct upk_mask_desc {
    const void *pixels; /* the top row */
    int width, height;
    ptrdiff_t pitch; /* bytes to the row below, negative in a bottom-up image; default: packed */
    upk_pixel_format format;
    const uint8_t *palette; /* RGBA; default: all opaque */
    size_t palette_count;
    bool keyed;   /* pixels that match the colour `key` never count */
    uint32_t key; /* 0xRRGGBB, or an index into the palette */
    float cutoff; /* a pixel counts if its alpha, from 0 to 1, is above this; 0.9 drops shadows */

    /* For one frame of a texture atlas. The mask is of the original picture, before it was trimmed,
     * rotated and packed. */
    upk_irect frame; /* the pixels that it takes up in the atlas; default: all */
    bool rotated;    /* it is stored rotated 90 degrees clockwise */
    struct {
        int x, y;          /* where the trimmed frame begins in the original picture */
        int width, height; /* of the whole picture; default: not trimmed */
    } trim;
} upk_mask_desc;

/* A set of masks. Equal ones share their memory. */
typedef struct upk_masks upk_masks;

/* Masks are numbered from 1 as they are added, and keep their numbers when saved and loaded. 0
 * means no mask. */
typedef uint32_t upk_mask;

/* `allocator` may be NULL. */
UPK_API upk_status upk_masks_create(const upk_allocator *allocator, upk_masks **masks);
UPK_API void upk_masks_destroy(upk_masks *masks);

/* Sets `mask` to the new mask's number, or to 0 on failure. */
UPK_API upk_status upk_masks_add(upk_masks *masks, const upk_mask_desc *desc, upk_mask *mask);

/* The number of masks in the set, which is also the number of the last one. */
UPK_API uint32_t upk_masks_count(const upk_masks *masks);

/* The size of a mask's picture, in pixels. */
UPK_API upk_status upk_masks_size(const upk_masks *masks, upk_mask mask, int *width, int *height);

/* Whether a pixel counts. False outside the picture, and for a mask that the set lacks. */
UPK_API bool upk_masks_test(const upk_masks *masks, upk_mask mask, int x, int y);

/* Writes the set as a blob that every later version can load, on any machine, and sets `size` to
 * its size in bytes. If `blob` is NULL, only sets `size`. */
UPK_API upk_status upk_masks_save(const upk_masks *masks, void *blob, size_t capacity,
                                  size_t *size);

/* Creates a set from a blob, which is fully validated and is not kept. Destroy it with
 * upk_masks_destroy. */
UPK_API upk_status upk_masks_load(const upk_allocator *allocator, const void *blob, size_t size,
                                  upk_masks **masks);

#ifdef __cplusplus
}
#endif

#endif
