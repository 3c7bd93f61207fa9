/* Dispatches each kind of query to the code that answers it. */
#include "result/elements.h"
#include "scene/crossings.h"
#include "scene/elements.h"
#include "scene/hits.h"
#include "scene/regions.h"
#include "scene/tile.h"

/* A radius is searched in growing discs: the first one's radius in pixels, and the factor by which
 * each is larger than the last. */
#define FIRST_DISC 8
#define DISC_GROWTH 4

static upk_status answer_with(const upk_search *search, const upk_probe *probe,
                              const upk_found *found)
{
    upk_result *result = search->result;
    if (found->slot == UPK_NO_SLOT)
        return result->out_of_memory ? upk_result_fail(result, UPK_NO_MEMORY) : UPK_OK;
    upk_hit *hit = upk_collect_only(result, upk_search_role(search, found->slot));
    if (!hit)
        return UPK_NO_MEMORY;
    upk_describe_found(search, probe, found, hit);
    return UPK_OK;
}

static upk_status pick_in_world(upk_search *search)
{
    const upk_query *query = search->query;
    if (query->radius > 0 && (search->scene->clip_planes.count || search->scene->sections_in_use))
        return upk_result_fail(search->result, UPK_UNSUPPORTED);
    upk_probe probe;
    upk_probe_of_ray(&probe, &query->ray, query->radius);
    upk_search_near_probe(search, &probe);
    if (query->through) {
        upk_collect_along(search, &probe, (upk_ivec2){0});
        return upk_end_search(search, &probe);
    }
    upk_found found;
    upk_find_first_of_all(search, &probe, &found);
    return answer_with(search, &probe, &found);
}

/* Whether the search can stop: nothing farther from the point could be among the hits. */
static bool has_enough(const upk_search *search, size_t found)
{
    const upk_query *query = search->query;
    return !query->priority && !query->frontmost && query->max_hits && found >= query->max_hits;
}

static upk_status search_discs(upk_search *search)
{
    upk_result *result = search->result;
    upk_query disc = *search->query;
    size_t blockers = upk_collect_find(result, UPK_BLOCKER) != NULL;
    double searched = 0, next = FIRST_DISC / upk_camera_pixels_a_unit(search->camera);
    double farthest = search->camera->window.x + search->camera->window.y;
    while (searched < UPK_MIN(search->query->radius, farthest) &&
           !has_enough(search, result->candidates.count - blockers)) {
        disc.radius =
            2 * next < search->query->radius && !disc.frontmost ? next : search->query->radius;
        double settled = disc.frontmost ? -1 : searched;
        upk_region region;
        upk_status status = upk_region_init(&region, search->camera, &disc, &result->allocator,
                                            &result->region_bits);
        if (status)
            return upk_result_fail(result, status);
        upk_search_near_pixels(search, region.rect);
        if (disc.through)
            upk_collect_through(search, &region, UPK_ALL_GROUPS, settled);
        else
            upk_collect_visible(search, &region, settled);
        searched = disc.radius;
        next *= DISC_GROWTH;
    }
    return upk_end_search(search, NULL);
}

static upk_status pick_at_point(upk_search *search)
{
    const upk_query *query = search->query;
    upk_ivec2 pixel;
    if (!upk_pixel_under(search->camera, query->at, &pixel))
        return UPK_OK;
    upk_probe probe;
    bool sees = upk_probe_of_pixel(&probe, search->camera, pixel);
    upk_irect rect = {pixel.x, pixel.y, 1, 1};
    upk_search_near_pixels(search, rect);

    if (query->through) {
        upk_region region = {rect, .at_x = pixel.x, .at_y = pixel.y};
        if (sees)
            upk_collect_along(search, &probe, pixel);
        upk_collect_through(search, &region, UPK_ON_BOTH_LEVELS(UPK_STROKE_GROUPS), -1);
        return search_discs(search);
    }

    upk_found found;
    found.slot = UPK_NO_SLOT;
    upk_id id = sees && upk_find_at_pixel(search, &probe, &found)
                    ? upk_search_role(search, found.slot)
                    : UPK_NONE;
    if (query->radius == 0 || has_enough(search, id != UPK_NONE && id != UPK_BLOCKER))
        return answer_with(search, &probe, &found);
    if (id != UPK_NONE)
        upk_collect(search->result, &(upk_candidate){id, 0, found.contact.t, pixel, found.slot,
                                                     found.contact.primitive});
    return search_discs(search);
}

static upk_status pick_in_area(upk_search *search)
{
    upk_result *result = search->result;
    upk_region region;
    upk_status status = upk_region_init(&region, search->camera, search->query, &result->allocator,
                                        &result->region_bits);
    if (status)
        return upk_result_fail(result, status);
    if (upk_irect_is_empty(region.rect))
        return UPK_OK;
    if (search->query->centres && search->query->through)
        return upk_pick_centres(search, &region);
    upk_search_near_pixels(search, region.rect);
    if (search->query->through)
        upk_collect_through(search, &region, UPK_ALL_GROUPS, 0);
    else
        upk_collect_visible(search, &region, 0);
    if (search->query->inside)
        upk_drop_partial(search, &region);
    if (search->query->centres)
        upk_drop_off_centre(search, &region);
    return upk_end_search(search, NULL);
}

static upk_status pick_nearest_element(upk_search *search)
{
    static const upk_snap_kind kinds[] = {[UPK_FIND_VERTICES] = UPK_SNAP_VERTEX,
                                          [UPK_FIND_EDGES] = UPK_SNAP_EDGE,
                                          [UPK_FIND_FACES] = UPK_SNAP_CENTRE};
    upk_result *result = search->result;
    upk_find find = search->query->find;
    /* A face is looked for by its centre only if none covers a pixel. */
    upk_status status = find == UPK_FIND_FACES ? pick_at_point(search) : UPK_OK;
    if (!status && !result->hits.count)
        status = upk_pick_nearest_spots(search, kinds[find]);
    return status ? status : upk_give_element_of_hit(result);
}

static upk_status pick_elements(upk_search *search)
{
    search->least_corners = 1 + (uint32_t)(search->query->find - UPK_FIND_VERTICES);
    if (!upk_has_such_elements(search))
        return upk_result_fail(search->result, UPK_NO_ELEMENTS);
    return search->query->shape == UPK_SHAPE_POINT ? pick_nearest_element(search)
                                                   : upk_pick_elements_in_area(search);
}

static upk_status pick_snap(upk_search *search)
{
    upk_result *result = search->result;
    for (uint32_t kinds = search->query->snaps; kinds && !result->hits.count; kinds &= kinds - 1) {
        upk_snap_kind kind = (upk_snap_kind)(1U << upk_lowest_bit(kinds));
        search->least_corners = kind == UPK_SNAP_SURFACE  ? 0
                                : kind == UPK_SNAP_VERTEX ? 1
                                : kind == UPK_SNAP_CENTRE ? 3
                                                          : 2;
        upk_status status =
            kind == UPK_SNAP_SURFACE ? pick_at_point(search) : upk_pick_nearest_spots(search, kind);
        if (status)
            return status;
        for (size_t i = 0; i < result->hits.count; i++)
            result->hits.at[i].snap = kind;
    }
    return UPK_OK;
}

static upk_status pick_on_screen(upk_search *search, const upk_view *view)
{
    const upk_query *query = search->query;
    search->camera = &search->result->memo.camera;
    upk_status status = upk_camera_recall(&search->result->memo, view);
    if (status || !search->camera->is_3d)
        return upk_result_fail(search->result, status ? status : UPK_NO_CAMERA);
    if (upk_query_finds_elements(query))
        return pick_elements(search);
    if (query->find == UPK_FIND_SNAP)
        return pick_snap(search);
    return query->shape == UPK_SHAPE_POINT ? pick_at_point(search) : pick_in_area(search);
}

upk_status upk_run_search(upk_search *search, const upk_view *view)
{
    const upk_query *query = search->query;
    upk_result *result = search->result;
    upk_status status = search->scene ? upk_query_check(query) : UPK_NULL_ARGUMENT;
    if (status || !search->scene->committed)
        return upk_result_fail(result, status ? status : UPK_NOT_COMMITTED);
    upk_collect_begin(result, query);
    search->keeps_ids = query->find <= UPK_FIND_IDS && !upk_query_gives_roles(query);
    status = query->shape == UPK_SHAPE_RAY ? pick_in_world(search) : pick_on_screen(search, view);
    if (!status && query->find == UPK_FIND_CROSSINGS)
        status = upk_add_crossings(search);
    return !status && result->failure ? upk_result_fail(result, result->failure) : status;
}

upk_status upk_scene_pick(const upk_scene *scene, const upk_view *view, const upk_query *query,
                          upk_result *result)
{
    if (!result)
        return UPK_NULL_ARGUMENT;
    upk_scanner scanner = upk_scanner_of(result);
    upk_status status = upk_run_search(&(upk_search){scene, query, result, &scanner}, view);
    upk_scanner_end(&scanner);
    return status;
}
