/* A *patch* is a rectangle of pixels that was read back from a GPU, and upk_patch_pick answers
 * queries from one. This header is for back ends, and for programs that read pixels themselves. */
#ifndef UPK_PATCH_H
#define UPK_PATCH_H

#include <underpick/result.h>

#ifdef __cplusplus
extern "C" {
#endif

/* How a pixel holds an id, in 32-bit unsigned words. */
typedef enum upk_encoding {
    UPK_ENCODING_64 = 0, /* the low word, then the high one */
    UPK_ENCODING_32,     /* one word; 0xFFFFFFFF is UPK_BLOCKER unless it is the background */
    UPK_ENCODING_PAIR    /* the model, then the instance; hits carry upk_id_pair of them */
} upk_encoding;

typedef enum upk_depth_format {
    UPK_DEPTH_FLOAT = 0,
    UPK_DEPTH_16, /* unsigned normalised */
    UPK_DEPTH_24  /* the same, in the low bits of a 32-bit word */
} upk_depth_format;

/* The primitive of a pixel that has none. */
#define UPK_NO_PRIMITIVE 0xFFFFFFFFU

/* The plane of the surface at a pixel, as underpick.glsl records it, from which its normal is
 * computed. A NaN `dx`, with the rest zero, means that it is unknown. */
typedef struct upk_slope {
    float inverse_w; /* gl_FragCoord.w, which stays precise where depth does not; or 0 */
    float dx, dy;    /* its change per column and per row; if it is 0, the change in depth */
} upk_slope;

/* One shaded pixel of one primitive, hidden or not. underpick.glsl writes this layout. */
typedef struct upk_fragment {
    uint32_t id[2]; /* UPK_ENCODING_64 */
    float depth;    /* -1 if it is unknown */
    uint32_t primitive;
    upk_slope slope;
    uint16_t column, row; /* within the patch, in the patch's row order */
} upk_fragment;

/* An image with one value per pixel. The memory needs no alignment. */
typedef struct upk_pixel_plane {
    const void *data; /* NULL if there is no such plane */
    size_t stride;    /* bytes from pixel to pixel; default: packed */
    size_t pitch;     /* bytes from row to row; default: packed */
} upk_pixel_plane;

/* Holds either images of the visible surface, or a list of all the fragments that were drawn,
 * including hidden ones. A patch without `ids` is a list, which may be empty. */
typedef struct upk_patch {
    upk_irect rect;    /* the pixels of the framebuffer that it holds */
    bool bottom_up;    /* the first row is the lowest on screen, as in OpenGL */
    bool multisampled; /* depth is not that of pixel centres, so positions are estimates */

    upk_pixel_plane ids;
    upk_encoding encoding;
    uint32_t background[2]; /* the words of a pixel on which nothing was drawn */
    upk_pixel_plane depths; /* 0 to 1, as in the depth buffer */
    upk_depth_format depth_format;
    upk_pixel_plane primitives; /* uint32_t */
    upk_pixel_plane normals;    /* three floats, in the world */
    upk_pixel_plane slopes; /* upk_slope; without this or `normals`, normals come from `depths` */

    /* In any order. Among equal depths at one pixel, the later in the list is in front, and so also
     * ranks first in a query with `through`. */
    const upk_fragment *fragments;
    size_t fragment_count;
} upk_patch;

/* Answers a point or an area immediately. `view` is the one that drew the pixels. UPK_OUTSIDE if
 * the query needs a pixel that the patch lacks. Only a list of fragments can answer `through`. The
 * query's `layers` and roles must already have been applied while drawing. */
UPK_API upk_status upk_patch_pick(const upk_patch *patch, const upk_view *view,
                                  const upk_query *query, upk_result *result);

#ifdef __cplusplus
}
#endif

#endif
