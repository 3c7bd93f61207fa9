/* The software rasteriser: finds the pixel centres that a triangle, a line or a point covers. For
 * more than a few pixels this is much cheaper than a ray through each, and it gives the same
 * answers. */
#ifndef UPK_RASTER_RASTER_H
#define UPK_RASTER_RASTER_H

#include "raster/lens.h"
#include "region/region.h"

/* A covered pixel. */
typedef struct upk_sample {
    int x, y;
    double t;
    double slack; /* the error bound of t, from the rounding of the vertices */
    uint32_t primitive;
    float normal[3]; /* of a surface, in the world, of about unit length */
    upk_vec2 place;  /* of a line or a point: its screen position nearest the pixel's centre */
} upk_sample;

/* A depth buffer. Each pixel holds a *limit*, and accepts only samples with t - slack <= limit. A
 * pixel that accepts nothing is *closed*, and any other is *open*. */
enum {
    UPK_TILE_SIZE = 160, /* small enough for a tile to stay in the cache */
    UPK_BLOCK_SIZE = 8,
    UPK_TILE_BLOCKS = UPK_TILE_SIZE / UPK_BLOCK_SIZE,
    UPK_LIMIT_PADDING = 4 /* so that a vector may be loaded at the last pixel */
};

typedef struct upk_depth_limits {
    upk_irect rect; /* at most a tile */
    double *at;     /* in rows; -INFINITY where the pixel is closed */
    /* An upper bound on the limits in each block, as in Greene's hierarchical z-buffer. Occlusion
     * tests lower these as they read whole blocks, so drawing need not update them. NULL for a
     * small buffer. */
    double *blocks;
} upk_depth_limits;

static inline size_t upk_limit_index(const upk_depth_limits *limits, int x, int y)
{
    return (size_t)((y - limits->rect.y) * limits->rect.width + x - limits->rect.x);
}

/* The occlusion test: whether any limit in `rect`, which is not empty, is at least `nearest`. */
bool upk_limits_show(const upk_depth_limits *limits, upk_irect rect, double nearest);

/* To be called when limits have been set or raised. */
void upk_limits_forget_blocks(const upk_depth_limits *limits);

typedef struct upk_places upk_places;
typedef struct upk_raster upk_raster;
struct upk_raster {
    const upk_camera *camera;
    upk_irect rect; /* nothing is drawn outside it */

    /* Which pixels are open. The depth buffer decides, unless `limits.at` is NULL. Then they are
     * the pixels inside `region` if `held` is true, and those outside it if not. */
    upk_depth_limits limits;
    const upk_region *region;
    bool held;

    bool touching; /* conservative rasterisation: touching any part of a pixel counts */
    bool (*plot)(upk_raster *raster, const upk_sample *sample); /* returns whether to go on */
    upk_places *places; /* if not NULL, triangles hide these and are not plotted */
};

/* How far from a pixel's centre, in pixels, a primitive may be and still count for that pixel. */
static inline double upk_raster_reach(const upk_raster *raster)
{
    return raster->places ? 1 : raster->touching ? 0.5 : 0;
}

static inline bool upk_raster_takes(const upk_raster *raster, int x, int y, double t)
{
    return raster->limits.at ? t <= raster->limits.at[upk_limit_index(&raster->limits, x, y)]
                             : upk_region_holds(raster->region, x, y) == raster->held;
}

/* Whether any pixel of a footprint, which is within the raster's rect, could accept a sample at the
 * footprint's nearest depth. */
static inline bool upk_raster_shows(const upk_raster *raster, upk_footprint footprint)
{
    return !upk_irect_is_empty(footprint.rect) &&
           (raster->limits.at ? upk_limits_show(&raster->limits, footprint.rect, footprint.nearest)
                              : upk_region_has_any(raster->region, footprint.rect, raster->held));
}

/* Narrows a footprint to the pixels at which something inside a sphere could pass the depth test.
 * The centre is relative to the camera's origin. For round objects in a crowd, this leaves far less
 * than the whole footprint. */
upk_irect upk_raster_narrow(const upk_raster *raster, upk_footprint footprint, upk_vec3 centre,
                            double radius);

/* The frustum of the raster's rect, widened by `margin` pixels, relative to the camera's origin. */
void upk_raster_planes(const upk_raster *raster, double margin, upk_row planes[6]);

/* A triangle, a line or a point to draw. */
typedef struct upk_primitive upk_primitive;
struct upk_primitive {
    upk_projected corners[3];
    /* The initial value of each of its samples. The slack here is the most that any sample may
     * have. */
    upk_sample sample;
    /* An optional cutout test: whether a point of the primitive counts, given the barycentric
     * weights of the second and third corners. */
    bool (*keeps)(const void *user, uint32_t primitive, upk_vec2 weights);
    const void *user;

    /* Most triangles cover no open pixel, so this is called only for one that does. It fills in the
     * corners' z, the sample's normal, and the two fields below. It returns false if the triangle
     * is not to be drawn after all. */
    bool (*complete)(upk_primitive *triangle);
    double plane_rounding; /* the rounding error of its plane, times twice its area */
    double area;           /* from 1 to 1.8 times twice its area in the world */
};

/* Each drawing function returns false if `plot` stopped it. */

/* The triangle must cover nothing outside `rect`, which is within the raster's rect. */
bool upk_draw_triangle(upk_raster *raster, upk_primitive *triangle, upk_irect rect);

/* The shape that a *stroke* is drawn with. A stroke is a line from one corner to another, or a
 * point if both corners are the same. */
typedef enum upk_pen {
    UPK_PEN_SQUARE,
    UPK_PEN_ROUND
} upk_pen;

bool upk_draw_stroke(upk_raster *raster, const upk_primitive *primitive, int from, int to,
                     upk_pen pen, double half_width);

/* A segment, clipped to the near and far planes and projected to the screen. */
typedef struct upk_stroke {
    upk_projected ends[2];
    upk_vec3 pixels[2]; /* z is 0 */
    double weights[2];  /* the parameter of each clipped end along the whole segment */
} upk_stroke;

bool upk_stroke_init(upk_stroke *stroke, upk_projected a, upk_projected b);

/* Perspective-correct interpolation. Returns the parameter along the whole segment of the point
 * that is `share` of the way along the stroke on screen, and gives that point's t. */
double upk_stroke_weight(const upk_stroke *stroke, double share, double *t);

#endif
