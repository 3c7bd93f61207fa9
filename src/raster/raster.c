/* Says whether a thing is hidden, before it is drawn. */
#include "raster/raster.h"

#include "base/checks.h"
#include "simd/simd.h"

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

bool upk_raster_shows(const upk_raster *raster, upk_footprint footprint)
{
    const upk_depth_limits *limits = &raster->limits;
    upk_irect rect = footprint.rect;
    if (upk_irect_is_empty(rect))
        return false;
    if (!limits->at)
        return upk_region_has_any(raster->region, rect, raster->held);

    footprint.nearest = UPK_MAX(footprint.nearest, -1e300); /* which no closed pixel reaches */
    if (!limits->blocks || rect.width * rect.height <= 4 * UPK_BLOCK_SIZE * UPK_BLOCK_SIZE)
        return UPK_DISPATCH(any_limit_reaches)(limits, rect, footprint.nearest);
    int left = rect.x - limits->rect.x, top = rect.y - limits->rect.y;
    for (int row = top / UPK_BLOCK_SIZE; row * UPK_BLOCK_SIZE < top + rect.height; row++)
        for (int column = left / UPK_BLOCK_SIZE; column * UPK_BLOCK_SIZE < left + rect.width;
             column++)
            if (block_shows(limits, column, row, footprint))
                return true;
    return false;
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
