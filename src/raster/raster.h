/* Finds the pixel centres that a triangle, a line or a point covers. For more than a few pixels
 * this is much cheaper than a ray through each, and it gives the same answers. */
#ifndef UPK_RASTER_RASTER_H
#define UPK_RASTER_RASTER_H

#include "raster/lens.h"
#include "region/region.h"

/* A covered pixel. */
typedef struct upk_sample {
    int x, y;
    double t;
    double slack; /* how far the rounding of its vertices may have moved t */
    uint32_t primitive;
    float normal[3]; /* of a surface, in the world, of about unit length */
    upk_vec2 place;  /* of a line or a point: where on screen it is nearest the pixel's centre */
} upk_sample;

/* A depth buffer: each pixel takes only samples whose t, less their slack, is within its limit. */
enum {
    UPK_TILE_SIZE = 160, /* small enough for a tile to stay in the cache */
    UPK_BLOCK_SIZE = 8,
    UPK_TILE_BLOCKS = UPK_TILE_SIZE / UPK_BLOCK_SIZE,
    UPK_LIMIT_PADDING = 4 /* a vector may be loaded from the last pixel */
};

typedef struct upk_depth_limits {
    upk_irect rect; /* at most a tile */
    double *at;     /* in rows; -INFINITY where the pixel is closed */
    /* No limit in a block is more, as in Greene's hierarchical z-buffer. A search that finds them
     * all lower notes that here, so drawing need not. NULL for a small buffer. */
    double *blocks;
} upk_depth_limits;

static inline size_t upk_limit_index(const upk_depth_limits *limits, int x, int y)
{
    return (size_t)((y - limits->rect.y) * limits->rect.width + x - limits->rect.x);
}

/* Whether any limit in a part of the buffer, which is not empty, is at least `nearest`. */
bool upk_limits_show(const upk_depth_limits *limits, upk_irect rect, double nearest);

/* To be called when limits have been set or raised. */
void upk_limits_forget_blocks(const upk_depth_limits *limits);

typedef struct upk_places upk_places;
typedef struct upk_raster upk_raster;
struct upk_raster {
    const upk_camera *camera;
    upk_irect rect; /* nothing is drawn outside it */

    /* Which pixels are open: those of a depth buffer, or if its `at` is NULL, those that a region
     * holds, or those that it does not. */
    upk_depth_limits limits;
    const upk_region *region;
    bool held;

    bool touching; /* any part of a pixel counts, and not only its centre */
    bool (*plot)(upk_raster *raster, const upk_sample *sample); /* returns whether to go on */
    upk_places *places; /* if not NULL, surfaces are not plotted: they hide these */
};

/* How many pixels from a centre a thing may be, and still count. */
static inline double upk_raster_reach(const upk_raster *raster)
{
    return raster->places ? 1 : raster->touching ? 0.5 : 0;
}

static inline bool upk_raster_takes(const upk_raster *raster, int x, int y, double t)
{
    return raster->limits.at ? t <= raster->limits.at[upk_limit_index(&raster->limits, x, y)]
                             : upk_region_holds(raster->region, x, y) == raster->held;
}

/* Whether any pixel of a footprint within the raster's rect could take something of it. */
static inline bool upk_raster_shows(const upk_raster *raster, upk_footprint footprint)
{
    return !upk_irect_is_empty(footprint.rect) &&
           (raster->limits.at ? upk_limits_show(&raster->limits, footprint.rect, footprint.nearest)
                              : upk_region_has_any(raster->region, footprint.rect, raster->held));
}

/* The part of a footprint in which something within a sphere could show in a depth buffer. The
 * sphere is about the camera's origin. For round things in a crowd this is far less than all. */
upk_irect upk_raster_narrow(const upk_raster *raster, upk_footprint footprint, upk_vec3 centre,
                            double radius);

/* The planes around the raster's rect, widened by so many pixels, about the camera's origin. */
void upk_raster_planes(const upk_raster *raster, double margin, upk_row planes[6]);

/* A triangle, a line or a point to draw. */
typedef struct upk_primitive upk_primitive;
struct upk_primitive {
    upk_projected corners[3];
    /* What each of its samples starts as. The slack is the most that any may have. */
    upk_sample sample;
    /* Whether a place counts, by the weights of the second and third corners. May be NULL. */
    bool (*keeps)(const void *user, uint32_t primitive, upk_vec2 weights);
    const void *user;

    /* Most triangles cover no open pixel, so the rest is asked for only when one does: the corners'
     * z, the sample's normal, and the two below. False if it is not to be drawn after all. */
    bool (*complete)(upk_primitive *triangle);
    double plane_rounding; /* how far rounding may have moved its plane, times twice its area */
    double area;           /* twice that in the world, or up to 1.8 times more */
};

/* Each returns false if a plot stopped it. */

/* It covers nothing outside `rect`, which is within the raster's. */
bool upk_draw_triangle(upk_raster *raster, upk_primitive *triangle, upk_irect rect);

/* What is drawn from one corner to another, or at one. */
typedef enum upk_pen {
    UPK_PEN_SQUARE,
    UPK_PEN_ROUND
} upk_pen;

bool upk_draw_stroke(upk_raster *raster, const upk_primitive *primitive, int from, int to,
                     upk_pen pen, double half_width);

/* The part of a segment that is between the near and far planes, on screen. */
typedef struct upk_stroke {
    upk_projected ends[2];
    upk_vec3 pixels[2]; /* z is 0 */
    double weights[2];  /* of the segment's second end, at each of these */
} upk_stroke;

bool upk_stroke_init(upk_stroke *stroke, upk_projected a, upk_projected b);

/* The weight of the segment's second end at the point `share` of the way across the screen. */
double upk_stroke_weight(const upk_stroke *stroke, double share, double *t);

#endif
