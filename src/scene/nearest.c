/* Finds each object's nearest spot to a point, for picking the element under the pointer and for
 * snapping. */
#include "scene/elements.h"
#include "scene/spots.h"

/* A radius is searched in growing discs: the first one's radius in pixels, and the factor by which
 * each is larger than the last. */
#define FIRST_SPOT_DISC 8
#define SPOT_DISC_GROWTH 4

/* The best spot of each candidate, in the candidates' order. */
static upk_spot *best_spots(const upk_result *result)
{
    return (upk_spot *)result->scratch[UPK_SCRATCH_HITS].at;
}

static bool reserve_best_spots(upk_result *result, size_t count)
{
    upk_bytes *bytes = &result->scratch[UPK_SCRATCH_HITS];
    size_t size = sizeof(upk_spot);
    result->out_of_memory |= count > bytes->capacity / size &&
                             !upk_grow(&result->allocator, &bytes->at, &bytes->capacity,
                                       result->candidates.count * size, count * size, 1);
    return !result->out_of_memory;
}

/* Breaks ties between spots at one position, as in a mesh whose faces share no vertices. */
static bool spot_comes_first(const upk_spot *a, const upk_spot *b)
{
    if (a->slot != b->slot)
        return a->slot < b->slot;
    for (int i = 0; i < 2; i++)
        if (a->vertices[i] != b->vertices[i])
            return a->vertices[i] < b->vertices[i];
    return a->primitive < b->primitive;
}

static void offer_spot(const upk_spotter *spotter, const upk_spot *spot)
{
    const upk_search *search = spotter->search;
    upk_result *result = search->result;
    upk_candidate it = {search->scene->instances.at[spot->slot].id,
                        sqrt(upk_outline_squared_offset(spotter->outline, spot->at)), spot->t};
    const upk_candidate *held = upk_collect_find(result, it.id);
    it.item = held ? held->item : (uint32_t)result->candidates.count;
    bool better = held ? upk_collect_prefers(search->query, &it, held) ||
                             (!upk_collect_prefers(search->query, held, &it) &&
                              spot_comes_first(spot, best_spots(result) + it.item))
                       : reserve_best_spots(result, (size_t)it.item + 1);
    if (better) {
        best_spots(result)[it.item] = *spot;
        upk_collect(result, &it);
    }
}

static void take_nearest_spots(upk_spotter *spotter, const upk_spot *spots, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        offer_spot(spotter, &spots[i]);
}

/* Recomputes the position from the geometry, so that a snapped vertex is exactly where its instance
 * puts it. */
static upk_vec3 own_point_of_spot(const upk_placed *placed, const upk_spot *spot,
                                  upk_snap_kind kind)
{
    if (kind == UPK_SNAP_CENTRE) {
        upk_facet facet;
        upk_read_facets(placed, &spot->primitive, 1, &facet);
        return upk_facet_centre(&facet);
    }
    upk_vec3 ends[2];
    placed->shape->kind->read_positions(placed->shape, spot->vertices, 2, ends);
    return upk_step(ends[0], upk_sub(ends[1], ends[0]), spot->weight);
}

static void describe_spot(const void *method, const upk_candidate *candidate, upk_hit *hit)
{
    const upk_spotter *spotter = method;
    const upk_search *search = spotter->search;
    const upk_spot *spot = best_spots(search->result) + candidate->item;
    upk_placed placed;
    upk_place_in_view(&placed, search, spot->slot);
    upk_vec3 point = upk_placed_point(&placed, own_point_of_spot(&placed, spot, spotter->kind));
    hit->exact = UPK_FIELD_INSTANCE | UPK_FIELD_PIXEL | UPK_FIELD_POSITION | UPK_FIELD_DISTANCE;
    hit->instance = upk_handle_of(search->scene, spot->slot);
    hit->pixel = (upk_ivec2){(int)spot->at.x, (int)spot->at.y};
    hit->position = upk_add(placed.base, point);
    hit->distance = upk_camera_distance(search->camera, point);
    if (spotter->kind == UPK_SNAP_CENTRE) {
        hit->primitive = placed.shape->desc.first_primitive + spot->primitive;
        hit->exact |= UPK_FIELD_PRIMITIVE;
    } else {
        memcpy(hit->vertices, spot->vertices, sizeof hit->vertices);
        hit->exact |= UPK_FIELD_VERTICES;
    }
}

upk_status upk_pick_nearest_spots(upk_search *search, upk_snap_kind kind)
{
    const upk_query *query = search->query;
    upk_result *result = search->result;
    upk_ivec2 pixel;
    if (!upk_pixel_under(search->camera, query->at, &pixel))
        return UPK_OK;
    /* Only the candidates are cleared, so a blocker found by the earlier search for faces is
     * kept. */
    upk_table_clear(&result->candidates);
    double pixel_size = 1 / upk_camera_pixels_a_unit(search->camera);
    double radius = fmax(query->radius, pixel_size / 2);
    bool may_stop = query->max_hits && !query->priority && !query->frontmost;

    upk_outline disc = {0};
    upk_spotter spotter = {search, &disc, kind, take_nearest_spots};
    double next = FIRST_SPOT_DISC * pixel_size,
           farthest = search->camera->window.x + search->camera->window.y;
    do {
        upk_outline_of_disc(&disc, search->camera, query->at,
                            may_stop && 2 * next < fmin(radius, farthest) ? next : radius);
        upk_search_near_pixels(search, disc.rect);
        upk_find_spots(&spotter);
        next *= SPOT_DISC_GROWTH;
    } while (disc.radius < radius && result->candidates.count < query->max_hits);
    return upk_collect_end(result, describe_spot, &spotter);
}
