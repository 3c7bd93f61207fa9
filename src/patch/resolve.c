/* Offers a patch's pixels or fragments to the collector, in the way that each kind of query
 * needs. */
#include "patch/resolve.h"

#include "patch/area.h"
#include "patch/faces.h"
#include "patch/ray.h"

#include <float.h>

static bool fragments_lie_inside(const upk_patch *patch)
{
    bool inside = true;
    for (size_t i = 0; i < patch->fragment_count; i++)
        inside &= patch->fragments[i].column < patch->rect.width &&
                  patch->fragments[i].row < patch->rect.height;
    return inside;
}

/* Does the depth test for a list of fragments, which the GPU stored untested. The later fragment
 * wins a tie. */
static bool find_front(upk_pixels *pixels, upk_irect rect, upk_result *result)
{
    uint32_t *front =
        upk_result_scratch(result, UPK_SCRATCH_PIXELS, upk_irect_area(rect), sizeof *front);
    if (!front)
        return false;
    memset(front, 0xFF, upk_irect_area(rect) * sizeof *front);

    const upk_fragment *fragments = pixels->patch.fragments;
    for (uint32_t i = 0; i < pixels->patch.fragment_count; i++) {
        upk_ivec2 at = upk_fragment_pixel(&pixels->patch, &fragments[i]);
        if (!upk_irect_holds(rect, at.x, at.y) ||
            upk_query_ignores(result->query, upk_fragment_id(&fragments[i])))
            continue;
        uint32_t *held =
            &front[(size_t)(at.y - rect.y) * (size_t)rect.width + (size_t)(at.x - rect.x)];
        if (*held == UPK_NO_FRAGMENT || upk_pixels_order(pixels, fragments[i].depth) <=
                                            upk_pixels_order(pixels, fragments[*held].depth))
            *held = i;
    }
    pixels->front = front;
    pixels->front_rect = rect;
    return true;
}

static void collect_front(const upk_pixels *pixels, const upk_region *region, upk_result *result)
{
    upk_irect rect = region->rect;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            if (!upk_region_holds(region, x, y))
                continue;
            upk_candidate candidate = upk_pixels_front(pixels, x, y);
            candidate.offset = upk_region_offset(region, x, y);
            if (isnan(candidate.depth))
                candidate.depth = 0;
            upk_collect(result, &candidate);
        }
    }
}

/* Offers a fragment that `covered_by` later ones cover, at the same pixel and depth. Its depth is
 * increased by less than a float can resolve, so that it ranks after those but before everything
 * that is really behind it. */
static void collect_fragment(const upk_pixels *pixels, const upk_region *region, uint32_t index,
                             uint32_t covered_by, upk_result *result)
{
    const upk_fragment *fragment = &pixels->patch.fragments[index];
    upk_ivec2 at = upk_fragment_pixel(&pixels->patch, fragment);
    double step = 2 * DBL_EPSILON * UPK_MIN(UPK_MAX(fabsf(fragment->depth), FLT_MIN), FLT_MAX);
    upk_collect(result, &(upk_candidate){.id = upk_fragment_id(fragment),
                                         .offset = upk_region_offset(region, at.x, at.y),
                                         .depth = upk_pixels_order(pixels, fragment->depth) +
                                                  covered_by * step,
                                         .pixel = at,
                                         .item = index});
}

static bool is_asked_about(const upk_patch *patch, const upk_region *region, const upk_query *query,
                           uint32_t index)
{
    upk_ivec2 at = upk_fragment_pixel(patch, &patch->fragments[index]);
    return upk_region_holds(region, at.x, at.y) &&
           !upk_query_ignores(query, upk_fragment_id(&patch->fragments[index]));
}

/* The key is equal for fragments with the same pixel and depth, which only their drawing order
 * tells apart. */
static uint64_t tie_key(const upk_fragment *fragment)
{
    float depth = fragment->depth + 0.0F; /* makes -0 into 0 */
    uint32_t bits;
    memcpy(&bits, &depth, sizeof bits);
    return (uint64_t)fragment->row << 48 | (uint64_t)fragment->column << 32 | bits;
}

/* A see-through point ranks its hits by depth. At equal depth the last drawn comes first, as it
 * would be the visible one. */
static void collect_through_point(const upk_pixels *pixels, const upk_region *region,
                                  upk_result *result)
{
    const upk_patch *patch = &pixels->patch;
    upk_sort_item *order = upk_result_scratch(result, UPK_SCRATCH_PIXELS, patch->fragment_count + 1,
                                              2 * sizeof *order);
    if (!order)
        return;
    size_t count = 0;
    for (uint32_t i = 0; i < patch->fragment_count; i++)
        if (is_asked_about(patch, region, result->query, i))
            order[count++] = (upk_sort_item){tie_key(&patch->fragments[i]), i};
    upk_sort(order, count);

    uint32_t covered_by = 0;
    for (size_t i = count; i-- > 0;) {
        covered_by = i + 1 < count && order[i + 1].key == order[i].key ? covered_by + 1 : 0;
        collect_fragment(pixels, region, order[i].index, covered_by, result);
    }
}

static void collect_through_area(const upk_pixels *pixels, const upk_region *region,
                                 upk_result *result)
{
    for (uint32_t i = 0; i < pixels->patch.fragment_count; i++)
        if (is_asked_about(&pixels->patch, region, result->query, i))
            collect_fragment(pixels, region, i, 0, result);
}

static bool patch_covers(upk_irect patch, const upk_region *region)
{
    upk_irect rect = region->rect;
    return upk_irect_equal(upk_irect_overlap(rect, patch), rect);
}

static upk_status collect_patch(upk_pixels *pixels, const upk_query *query, upk_result *result)
{
    const upk_patch *patch = &pixels->patch;
    bool list = !patch->ids.data;
    if (!list &&
        (query->through || (query->frontmost && !upk_query_is_area(query) && !patch->depths.data)))
        return UPK_UNSUPPORTED;
    if (!list && query->find == UPK_FIND_FACES && !patch->primitives.data)
        return UPK_NO_PRIMITIVES;
    if (list && !fragments_lie_inside(patch))
        return UPK_BAD_PATCH;
    upk_region region;
    upk_status status =
        upk_region_init(&region, pixels->camera, query, &result->allocator, &result->region_bits);
    if (status)
        return status;
    if (!patch_covers(patch->rect, &region))
        return UPK_OUTSIDE;

    upk_collect_begin(result, query);
    if (query->through && region.is_area)
        collect_through_area(pixels, &region, result);
    else if (query->through)
        collect_through_point(pixels, &region, result);
    else if (!list && region.is_area)
        upk_collect_area(result, patch, &region);
    else if (!list ||
             find_front(pixels, upk_irect_widen(region.rect, UPK_APRON, UPK_APRON), result))
        collect_front(pixels, &region, result);
    return query->find == UPK_FIND_FACES ? upk_collect_faces(result, pixels, &region) : UPK_OK;
}

upk_status upk_patch_resolve(const upk_patch *patch, const upk_camera *camera,
                             const upk_query *query, const upk_ids *forgotten, upk_result *result)
{
    upk_pixels pixels;
    upk_ray_pixels seen = {&pixels, &query->ray};
    bool is_ray = query->shape == UPK_SHAPE_RAY;
    upk_query on_screen = is_ray ? upk_point_of_ray(query, camera) : *query;
    upk_status status = upk_pixels_init(&pixels, patch, camera);
    if (!status)
        status = collect_patch(&pixels, &on_screen, result);
    if (!status && is_ray)
        status = upk_keep_on_ray(&seen, result);
    if (status)
        return upk_result_fail(result, status);
    for (size_t i = 0; i < forgotten->count; i++)
        result->ending.stale |= upk_collect_drop(result, forgotten->at[i]);
    return is_ray ? upk_collect_end(result, upk_ray_pixels_describe, &seen)
                  : upk_collect_end(result, upk_pixels_describe, &pixels);
}

upk_status upk_patch_pick(const upk_patch *patch, const upk_view *view, const upk_query *query,
                          upk_result *result)
{
    upk_camera camera;
    upk_status status = result ? upk_query_check_pixels(query, UPK_KNOWS_FACES) : UPK_NULL_ARGUMENT;
    if (!status)
        status = upk_camera_init(&camera, view);
    if (status)
        return upk_result_fail(result, status);
    return upk_patch_resolve(patch, &camera, query, &(upk_ids){0}, result);
}
