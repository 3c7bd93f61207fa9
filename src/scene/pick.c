/* Sends each kind of query its way. */
#include "scene/hits.h"
#include "scene/regions.h"
#include "scene/tile.h"

/* A radius is searched in discs, from this many pixels up, each so many times as wide as the last.
 */
#define FIRST_DISC 8
#define DISC_GROWTH 4

static upk_status answer_with(const upk_search *search, const upk_probe *probe,
                              const upk_found *found)
{
    upk_result *result = search->result;
    if (found->slot == UPK_NO_SLOT)
        return result->out_of_memory ? upk_result_fail(result, UPK_NO_MEMORY) : UPK_OK;
    upk_hit *hit = upk_collect_only(result, search->scene->instances.at[found->slot].id);
    if (!hit)
        return UPK_NO_MEMORY;
    upk_describe_found(search->scene, probe, found, hit);
    return UPK_OK;
}

static upk_status pick_in_world(upk_search *search)
{
    const upk_query *query = search->query;
    if (query->radius > 0 && search->scene->clip_plane_count)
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

/* Whether nothing that is farther off than all that has been found could be among the hits. */
static bool has_enough(const upk_search *search, size_t found)
{
    return !search->query->priority && search->query->max_hits && found >= search->query->max_hits;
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
        disc.radius = 2 * next < search->query->radius ? next : search->query->radius;
        upk_region region;
        upk_status status = upk_region_init(&region, search->camera, &disc, &result->allocator,
                                            &result->region_bits);
        if (status)
            return upk_result_fail(result, status);
        upk_search_near_pixels(search, region.rect);
        if (disc.through)
            upk_collect_through(search, &region, UPK_ALL_GROUPS, searched);
        else
            upk_collect_visible(search, &region, searched);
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
        upk_collect_through(
            search, &region,
            UPK_STROKE_GROUPS << UPK_TOP_LEVEL | UPK_STROKE_GROUPS << UPK_MAIN_LEVEL, -1);
        return search_discs(search);
    }

    upk_found found;
    found.slot = UPK_NO_SLOT;
    upk_id id = sees && upk_find_at_pixel(search, &probe, &found)
                    ? search->scene->instances.at[found.slot].id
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
    upk_search_near_pixels(search, region.rect);
    if (search->query->through)
        upk_collect_through(search, &region, UPK_ALL_GROUPS, 0);
    else
        upk_collect_visible(search, &region, 0);
    if (search->query->inside)
        upk_drop_partial(search, &region);
    return upk_end_search(search, NULL);
}

upk_status upk_scene_pick(const upk_scene *scene, const upk_view *view, const upk_query *query,
                          upk_result *result)
{
    upk_status status = scene && result ? upk_query_check(query) : UPK_NULL_ARGUMENT;
    if (status || !scene->committed)
        return upk_result_fail(result, status ? status : UPK_NOT_COMMITTED);
    upk_search search = {scene, query, result};
    upk_collect_begin(result, query);
    if (query->shape == UPK_SHAPE_RAY)
        return pick_in_world(&search);

    search.camera = &result->memo.camera;
    status = upk_camera_recall(&result->memo, view);
    if (status || !search.camera->is_3d)
        return upk_result_fail(result, status ? status : UPK_NO_CAMERA);
    return query->shape == UPK_SHAPE_POINT ? pick_at_point(&search) : pick_in_area(&search);
}
