/* Finds the pixel centres that an instance covers, by projecting it. For more than a few pixels
 * this is much cheaper than a ray through each, and it gives the same answers. */
#ifndef UPK_SCENE_RASTER_H
#define UPK_SCENE_RASTER_H

#include "scene/ray.h"

/* A point is at pixel (x, y) / w, is between the near and far planes if z is from 0 to w, and is t
 * along its line of sight. */
typedef struct upk_projected {
    double x, y, z, w, t;
} upk_projected;

typedef struct upk_lens {
    upk_row x, y, z, w, t;
} upk_lens;

/* Of points about the camera's origin, or with `placed`, in that geometry's own space. */
upk_lens upk_lens_of(const upk_camera *camera, const upk_placed *placed);

static inline upk_projected upk_project(const upk_lens *lens, upk_vec3 point)
{
    return (upk_projected){upk_row_at(lens->x, point), upk_row_at(lens->y, point),
                           upk_row_at(lens->z, point), upk_row_at(lens->w, point),
                           upk_row_at(lens->t, point)};
}

static inline bool upk_is_in_range(upk_projected point)
{
    return point.z >= 0 && point.z <= point.w;
}

/* The part of a segment that is between the near and far planes, on screen. */
typedef struct upk_stroke {
    upk_projected ends[2];
    upk_vec3 pixels[2]; /* z is 0 */
    double weights[2];  /* of the segment's second end, at each of these */
} upk_stroke;

bool upk_stroke_init(upk_stroke *stroke, upk_projected a, upk_projected b);

/* The weight of the segment's second end at the point `share` of the way across the screen. */
double upk_stroke_weight(const upk_stroke *stroke, double share, double *t);

typedef struct upk_raster_pixel {
    double t; /* only what is no farther than this is plotted; -INFINITY for nothing */
    uint32_t slot, primitive;
} upk_raster_pixel;

typedef struct upk_raster upk_raster;
struct upk_raster {
    const upk_camera *camera;
    upk_irect rect;
    upk_raster_pixel *pixels; /* of `rect`, in rows */
    /* Takes a covered pixel, and returns whether to go on. With NULL, the nearest is kept in
     * `pixels`. */
    bool (*plot)(upk_raster *raster, int x, int y, double t, uint32_t primitive);
    void *user;
    bool touching; /* any part of a pixel counts, and not only its centre */

    upk_placed placed; /* these two belong to upk_rasterise */
    upk_lens lens;
};

/* False if a plot stopped it. */
bool upk_rasterise(upk_raster *raster, const upk_scene *scene, uint32_t slot);

/* The planes around the raster's rect, widened by so many pixels, about the camera's origin. */
void upk_raster_planes(const upk_raster *raster, double margin, upk_row planes[6]);

/* The pixels of the raster that a box may cover, widened by so many, and its least t. */
upk_irect upk_raster_footprint(const upk_raster *raster, const upk_lens *lens, upk_vec3 low,
                               upk_vec3 high, double margin, double *nearest);

/* Whether something within a box could still be plotted. */
bool upk_raster_shows(const upk_raster *raster, const upk_lens *lens, upk_vec3 low, upk_vec3 high,
                      double margin);

/* area.c: offers what a radius, a rectangle or a lasso finds. Uses scratch 0 and 1. */
void upk_collect_region(const upk_scene *scene, const upk_camera *camera, const upk_region *region,
                        upk_result *result);

/* inside.c: drops what is not wholly inside the region. Uses scratch 1. */
void upk_drop_partial(const upk_scene *scene, const upk_camera *camera, const upk_region *region,
                      upk_result *result);

enum {
    UPK_TILE_SIZE = 128 /* small enough for a tile's pixels to stay in the cache */
};

/* Sets the raster to the part of `within` in one tile, with only the pixels that the region holds
 * open, or only the others. False if none is open. */
bool upk_raster_open_tile(upk_raster *raster, const upk_region *region, upk_irect within, int x,
                          int y, bool held);

#endif
