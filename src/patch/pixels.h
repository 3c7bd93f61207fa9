/* Reads the pixels of a *patch*, and fills in a hit from one of them. A patch is a rectangle of the
 * framebuffer that was read back, either as image planes (ids, depths and so on) or as a list of
 * fragments. */
#ifndef UPK_PATCH_PIXELS_H
#define UPK_PATCH_PIXELS_H

#include <underpick/patch.h>

#include "result/collector.h"

/* A candidate's `item` when it did not come from a list of fragments. */
#define UPK_NO_FRAGMENT UINT32_MAX

typedef struct upk_pixels {
    upk_patch patch; /* checked, with every stride and pitch filled in */
    const upk_camera *camera;
    /* For a list of fragments: the index of the frontmost at each pixel of `front_rect`, or
     * UPK_NO_FRAGMENT. */
    const uint32_t *front;
    upk_irect front_rect;
} upk_pixels;

upk_status upk_pixels_init(upk_pixels *pixels, const upk_patch *patch, const upk_camera *camera);

/* Copies a patch into `storage`, to which `copy` then points. */
upk_status upk_patch_copy(const upk_patch *patch, const upk_allocator *allocator,
                          upk_bytes *storage, upk_patch *copy);

static inline size_t upk_id_size(upk_encoding encoding)
{
    return encoding == UPK_ENCODING_32 ? 4 : 8;
}

/* (x, y) is a pixel of the framebuffer, here and below. */
static inline const uint8_t *upk_plane_at(const upk_patch *patch, const upk_pixel_plane *plane,
                                          int x, int y)
{
    int row = patch->bottom_up ? patch->rect.y + patch->rect.height - 1 - y : y - patch->rect.y;
    return (const uint8_t *)plane->data + (size_t)row * plane->pitch +
           (size_t)(x - patch->rect.x) * plane->stride;
}

static inline upk_ivec2 upk_fragment_pixel(const upk_patch *patch, const upk_fragment *fragment)
{
    int row = patch->bottom_up ? patch->rect.height - 1 - fragment->row : fragment->row;
    return (upk_ivec2){patch->rect.x + fragment->column, patch->rect.y + row};
}

static inline upk_id upk_fragment_id(const upk_fragment *fragment)
{
    return (upk_id)fragment->id[1] << 32 | fragment->id[0];
}

static inline upk_id upk_plane_id(const upk_patch *patch, int x, int y)
{
    const uint8_t *pixel = upk_plane_at(patch, &patch->ids, x, y);
    uint32_t words[2];
    if (patch->encoding == UPK_ENCODING_32) {
        memcpy(words, pixel, sizeof words[0]);
        return words[0] == patch->background[0] ? UPK_NONE
               : words[0] == UINT32_MAX         ? UPK_BLOCKER
                                                : words[0];
    }
    memcpy(words, pixel, sizeof words);
    if (words[0] == patch->background[0] && words[1] == patch->background[1])
        return UPK_NONE;
    return patch->encoding == UPK_ENCODING_PAIR ? upk_id_pair(words[0], words[1])
                                                : (upk_id)words[1] << 32 | words[0];
}

/* The frontmost candidate at a pixel, with an offset of 0. Its id is UPK_NONE if the pixel is
 * empty, or outside the patch. */
upk_candidate upk_pixels_front(const upk_pixels *pixels, int x, int y);

/* Converts a depth buffer value to a candidate's depth, in which less is nearer. It is its own
 * inverse. */
static inline double upk_pixels_order(const upk_pixels *pixels, double depth)
{
    return pixels->camera->reversed_z ? -depth : depth;
}

/* Returns 0 if the patch has no depth. */
double upk_plane_depth(const upk_patch *patch, int x, int y);

/* A upk_describe callback, whose `method` is a upk_pixels. */
void upk_pixels_describe(const void *method, const upk_candidate *candidate, upk_hit *hit);

#endif
