/* A *region* is the set of pixels that a query asks about. Every method takes them from here, which
 * is why all agree on where a radius, a rectangle or a lasso ends. */
#ifndef UPK_REGION_REGION_H
#define UPK_REGION_REGION_H

#include <underpick/result.h>

#include "base/memory.h"
#include "region/query.h"
#include "view/camera.h"

typedef struct upk_region {
    upk_irect rect;       /* on screen, and all zero if there is no pixel */
    const uint32_t *bits; /* which pixels of `rect` are in the region, or NULL for all */
    size_t pitch;         /* words in a row of `bits` */

    bool is_area;
    upk_vec2 at;    /* a point query's position, in pixels */
    upk_vec2 unit;  /* a pixel's size in window units */
    int at_x, at_y; /* the pixel under `at` */
} upk_region;

/* The pixel under a point of the window. False outside the viewport, where the pointer is over
 * something else, however near it is. */
static inline bool upk_pixel_under(const upk_camera *camera, upk_vec2 point, upk_ivec2 *pixel)
{
    upk_vec2 at = upk_camera_to_pixels(camera, point);
    upk_irect screen = camera->screen;
    if (!(at.x >= screen.x && at.y >= screen.y && at.x < screen.x + screen.width &&
          at.y < screen.y + screen.height))
        return false;
    *pixel = (upk_ivec2){(int)at.x, (int)at.y};
    return true;
}

/* The query must have passed upk_query_check, and not be a ray. The region points into `bits`. */
upk_status upk_region_init(upk_region *region, const upk_camera *camera, const upk_query *query,
                           const upk_allocator *allocator, upk_words *bits);

/* The bounds of a lasso, in pixels. It must have at least one point. */
void upk_bound_lasso(const upk_camera *camera, const upk_query *query, upk_vec2 *least,
                     upk_vec2 *most);

/* A bit mask of the region's pixels in row y, from column rect.x + 32 * word on. */
static inline uint32_t upk_region_word(const upk_region *region, int y, int word)
{
    if (!region->bits)
        return upk_low_bits(region->rect.width - 32 * word);
    return region->bits[(size_t)(y - region->rect.y) * region->pitch + (size_t)word];
}

static inline bool upk_region_holds(const upk_region *region, int x, int y)
{
    int column = x - region->rect.x;
    return upk_irect_holds(region->rect, x, y) &&
           (upk_region_word(region, y, column / 32) >> column % 32 & 1);
}

/* Gives the pixel under a position in pixels. False if that pixel is not in the region. */
static inline bool upk_region_holds_place(const upk_region *region, upk_vec2 at, upk_ivec2 *pixel)
{
    if (!(at.x >= 0 && at.y >= 0 && at.x < UPK_MAX_VIEW_SIZE && at.y < UPK_MAX_VIEW_SIZE))
        return false;
    *pixel = (upk_ivec2){(int)at.x, (int)at.y};
    return upk_region_holds(region, pixel->x, pixel->y);
}

/* Whether `part` of the region's rect has a pixel that is in the region, if `held`, or one that is
 * not, otherwise. */
bool upk_region_has_any(const upk_region *region, upk_irect part, bool held);

/* A hit's `offset` at a pixel: the distance from a point query to its centre, in window units. */
static inline double upk_region_offset(const upk_region *region, int x, int y)
{
    if (region->is_area || (x == region->at_x && y == region->at_y))
        return 0;
    double dx = (x + 0.5 - region->at.x) * region->unit.x;
    double dy = (y + 0.5 - region->at.y) * region->unit.y;
    return sqrt(dx * dx + dy * dy);
}

#endif
