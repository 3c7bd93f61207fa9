/* Occlusion tests against the depth buffer, which skip hidden things before they are drawn. */
#include "raster/raster.h"

#include "base/checks.h"
#include "simd/simd.h"

/* The coefficients of a quadratic in a pixel's column x and row y. */
typedef struct quadratic {
    double one, x, y, xx, xy, yy;
} quadratic;

/* A sphere as each pixel sees it. At t along a line of sight, the squared distance from the centre
 * minus the squared radius is a t^2 - 2 b t + c. */
typedef struct sphere_view {
    quadratic a, b, c;
    double nearest;
    const double *limits; /* starts at the first pixel to be tested */
    int pitch, width;
} sphere_view;

#define UPK_KERNELS "raster/raster_kernels.h"
#include "simd/each_width.h"

void upk_limits_forget_blocks(const upk_depth_limits *limits)
{
    for (int i = 0; limits->blocks && i < UPK_TILE_BLOCKS * UPK_TILE_BLOCKS; i++)
        limits->blocks[i] = INFINITY;
}

static bool block_shows(const upk_depth_limits *limits, int column, int row,
                        upk_footprint footprint)
{
    double *known = &limits->blocks[row * UPK_TILE_BLOCKS + column];
    if (*known < footprint.nearest)
        return false;
    upk_irect block = {limits->rect.x + column * UPK_BLOCK_SIZE,
                       limits->rect.y + row * UPK_BLOCK_SIZE, UPK_BLOCK_SIZE, UPK_BLOCK_SIZE};
    upk_irect part = upk_irect_overlap(block, footprint.rect);
    if (!upk_irect_equal(part, block))
        return UPK_DISPATCH(any_limit_reaches)(limits, part, footprint.nearest);
    *known = UPK_DISPATCH(block_limit)(limits, block.x, block.y);
    return *known >= footprint.nearest;
}

static UPK_OUT_OF_LINE bool any_block_shows(const upk_depth_limits *limits, upk_footprint footprint)
{
    upk_irect rect = footprint.rect;
    int left = rect.x - limits->rect.x, top = rect.y - limits->rect.y;
    for (int row = top / UPK_BLOCK_SIZE; row * UPK_BLOCK_SIZE < top + rect.height; row++)
        for (int column = left / UPK_BLOCK_SIZE; column * UPK_BLOCK_SIZE < left + rect.width;
             column++)
            if (block_shows(limits, column, row, footprint))
                return true;
    return false;
}

bool upk_limits_show(const upk_depth_limits *limits, upk_irect rect, double nearest)
{
    nearest = UPK_MAX(nearest, -1e300); /* so that closed pixels, at -INFINITY, always fail */
    return limits->blocks && rect.width * rect.height > 4 * UPK_BLOCK_SIZE * UPK_BLOCK_SIZE
               ? any_block_shows(limits, (upk_footprint){rect, nearest})
               : UPK_DISPATCH(any_limit_reaches)(limits, rect, nearest);
}

/* The dot product of two vectors that vary with the pixel, each as p[0] + x * p[1] + y * p[2]. */
static quadratic dot_over_pixels(const upk_vec3 p[3], const upk_vec3 q[3])
{
    return (quadratic){upk_dot(p[0], q[0]),
                       upk_dot(p[0], q[1]) + upk_dot(p[1], q[0]),
                       upk_dot(p[0], q[2]) + upk_dot(p[2], q[0]),
                       upk_dot(p[1], q[1]),
                       upk_dot(p[1], q[2]) + upk_dot(p[2], q[1]),
                       upk_dot(p[2], q[2])};
}

upk_irect upk_raster_narrow(const upk_raster *raster, upk_footprint footprint, upk_vec3 centre,
                            double radius)
{
    const upk_camera *camera = raster->camera;
    upk_irect rect = footprint.rect;
    upk_line first = upk_camera_sight(camera, rect.x + 0.5, rect.y + 0.5);
    const upk_vec3 along[3] = {first.along, camera->sight_dx.along, camera->sight_dy.along};
    const upk_vec3 to_centre[3] = {upk_sub(centre, first.from),
                                   upk_scale(camera->sight_dx.from, -1),
                                   upk_scale(camera->sight_dy.from, -1)};
    sphere_view sphere = {dot_over_pixels(along, along),
                          dot_over_pixels(along, to_centre),
                          dot_over_pixels(to_centre, to_centre),
                          UPK_MAX(footprint.nearest, -1e300),
                          raster->limits.at + upk_limit_index(&raster->limits, rect.x, rect.y),
                          raster->limits.rect.width,
                          rect.width};
    sphere.c.one -= radius * radius * (1 + 0x1p-20) + 0x1p-40 * sphere.c.one;
    upk_irect part = UPK_DISPATCH(enter_sphere)(&sphere, rect.height);
    return (upk_irect){rect.x + part.x, rect.y + part.y, part.width, part.height};
}

void upk_raster_planes(const upk_raster *raster, double margin, upk_row planes[6])
{
    /* Only centres count, and they lie half a pixel within the rect. */
    upk_irect rect = raster->rect;
    margin += UPK_PIXEL_MARGIN - 0.5;
    upk_camera_planes(raster->camera, (upk_vec2){rect.x - margin, rect.y - margin},
                      (upk_vec2){rect.x + rect.width + margin, rect.y + rect.height + margin},
                      planes);
}
