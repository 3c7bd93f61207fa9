/* Finds the elements in an area, as one list for each instance. */
#include "scene/elements.h"

#include "result/elements.h"
#include "scene/spots.h"

bool upk_has_such_elements(const upk_search *search)
{
    const upk_scene *scene = search->scene;
    size_t all = 0, having = 0;
    for (uint32_t corners = 0; !search->query->only && corners <= UPK_MOST_CORNERS; corners++) {
        all += scene->by_corner_count[corners];
        having += corners >= search->least_corners ? scene->by_corner_count[corners] : 0;
    }
    for (uint32_t slot = upk_first_part_of(scene, search->query->only);
         slot != UPK_NO_SLOT && !having; slot = upk_next_part(scene, slot), all++)
        having = upk_shape_of(scene, slot)->corner_count >= search->least_corners;
    return having || !all;
}

enum {
    WAITING_NUMBERS = 1024
};

/* Vertices, and faces with `through`, are marked in a bit set as they are found. Edges go into the
 * result's `pairs`. So do visible faces, paired with their slots, since tiles find them in no
 * particular order. */
typedef struct element_pick {
    upk_spotter spotter; /* first, so that its callbacks can find the pick */
    const upk_region *region;
    uint32_t slot; /* whose elements are being taken, or UPK_NO_SLOT */
    size_t marked;
    /* Elements are marked in batches, so that the cache misses overlap. */
    uint32_t waiting[WAITING_NUMBERS], waiting_count;
} element_pick;

static upk_elements offer_owner(const upk_search *search, uint32_t slot, size_t count)
{
    upk_id id = search->scene->instances.at[slot].id;
    upk_collect(search->result, &(upk_candidate){id, .item = slot});
    return (upk_elements){id, upk_handle_of(search->scene, slot), NULL, count};
}

static void finish_edge_run(const upk_search *search, uint32_t slot)
{
    size_t count;
    const upk_sort_item *pairs = upk_sort_pairs(search->result, &count);
    uint32_t *numbers =
        count ? upk_collect_elements(search->result, offer_owner(search, slot, count), 2 * count)
              : NULL;
    for (size_t i = 0; numbers && i < count; i++) {
        numbers[2 * i] = (uint32_t)(pairs[i].key >> 32);
        numbers[2 * i + 1] = (uint32_t)pairs[i].key;
    }
}

static void mark_those_waiting(element_pick *pick)
{
    pick->marked += upk_marks_add(&pick->spotter.search->result->taken, pick->waiting,
                                  pick->waiting_count, NULL);
    pick->waiting_count = 0;
}

static void finish_run(element_pick *pick)
{
    const upk_search *search = pick->spotter.search;
    if (pick->slot == UPK_NO_SLOT)
        return;
    mark_those_waiting(pick);
    if (search->query->find == UPK_FIND_EDGES) {
        finish_edge_run(search, pick->slot);
    } else if (pick->marked) {
        uint32_t *numbers = upk_collect_elements(
            search->result, offer_owner(search, pick->slot, pick->marked), pick->marked);
        upk_marks_drain(&search->result->taken, numbers,
                        search->query->find == UPK_FIND_FACES
                            ? upk_shape_of(search->scene, pick->slot)->desc.first_primitive
                            : 0);
    }
    pick->slot = UPK_NO_SLOT;
    pick->marked = 0;
}

/* False if memory has run out. */
static bool continue_run(element_pick *pick, uint32_t slot)
{
    const upk_search *search = pick->spotter.search;
    upk_result *result = search->result;
    if (slot != pick->slot) {
        finish_run(pick);
        pick->slot = slot;
        const upk_shape_data *shape = upk_shape_of(search->scene, slot);
        upk_find find = search->query->find;
        if (find != UPK_FIND_EDGES &&
            !upk_marks_reserve(&result->allocator, &result->taken,
                               find == UPK_FIND_FACES ? shape->primitive_count
                                                      : shape->desc.vertex_count))
            result->out_of_memory = true;
    }
    return !result->out_of_memory;
}

static inline void mark_numbers(element_pick *pick, uint32_t slot, const uint32_t *numbers,
                                uint32_t count)
{
    if (!continue_run(pick, slot))
        return;
    if (pick->waiting_count + count > WAITING_NUMBERS)
        mark_those_waiting(pick);
    memcpy(pick->waiting + pick->waiting_count, numbers, count * sizeof *numbers);
    pick->waiting_count += count;
}

static void take_numbers_at_hand(upk_spotter *spotter, const uint32_t *numbers, uint32_t count)
{
    mark_numbers((element_pick *)spotter, spotter->slot, numbers, count);
}

static void take_marked_spots(upk_spotter *spotter, const upk_spot *spots, uint32_t count)
{
    for (const upk_spot *spot = spots; spot < spots + count; spot++)
        mark_numbers((element_pick *)spotter, spot->slot,
                     spotter->kind == UPK_SNAP_VERTEX ? spot->vertices : &spot->primitive, 1);
}

static void take_edge_spots(upk_spotter *spotter, const upk_spot *spots, uint32_t count)
{
    for (const upk_spot *spot = spots; spot < spots + count; spot++) {
        bool repeats = spot > spots && spot[-1].slot == spot->slot &&
                       !memcmp(spot[-1].vertices, spot->vertices, sizeof spot->vertices);
        if (!repeats && continue_run((element_pick *)spotter, spot->slot))
            upk_collect_pair(spotter->search->result,
                             upk_pair_of(spot->vertices[0], spot->vertices[1]));
    }
}

/* Faces */

static bool fits_inside_flag(const upk_spotter *spotter, const upk_facet *face)
{
    return !spotter->search->query->inside ||
           upk_facet_is_inside(spotter->outline, &spotter->lens, face);
}

static bool stop_at_first_pixel(upk_raster *raster, const upk_sample *sample)
{
    (void)raster, (void)sample;
    return false;
}

/* Accepts a face if its centre or one of its pixels is in the area. The centre is tested here, so
 * the spotter need not test it again. */
static bool take_face_seen_through(upk_spotter *spotter, const upk_facet *face)
{
    element_pick *pick = (element_pick *)spotter;
    upk_raster raster = {spotter->search->camera, pick->region->rect, .region = pick->region,
                         .held = true, .plot = stop_at_first_pixel};
    upk_spot centre;
    if (fits_inside_flag(spotter, face) &&
        (upk_locate_spot(spotter, upk_facet_centre(face), &centre) ||
         (!spotter->search->query->centres &&
          !upk_draw_facet(&spotter->placed, &spotter->lens, &raster, face))))
        mark_numbers(pick, spotter->slot, &face->primitive, 1);
    return false;
}

static bool face_is_in_doubt(upk_spotter *spotter, const upk_facet *face)
{
    return !upk_table_find(&spotter->search->result->pairs,
                           upk_pair_of(spotter->slot, face->primitive)) &&
           fits_inside_flag(spotter, face);
}

static void take_face_spots(upk_spotter *spotter, const upk_spot *spots, uint32_t count)
{
    for (const upk_spot *spot = spots; spot < spots + count; spot++)
        upk_collect_pair(spotter->search->result, upk_pair_of(spot->slot, spot->primitive));
}

static void collect_visible_faces(element_pick *pick)
{
    const upk_search *search = pick->spotter.search;
    upk_result *result = search->result;
    if (!search->query->centres)
        upk_pair_faces_shown(search, pick->region, pick->spotter.outline);
    pick->spotter.take = take_face_spots;
    pick->spotter.take_numbers = NULL;
    pick->spotter.wants_face = face_is_in_doubt;
    upk_find_spots(&pick->spotter);

    size_t count;
    const upk_sort_item *pairs = upk_sort_pairs(result, &count);
    for (size_t i = 0; i < count;) {
        uint32_t slot = (uint32_t)(pairs[i].key >> 32);
        i += upk_collect_run_of_pairs(result, offer_owner(search, slot, 0), pairs + i, count - i,
                                      upk_shape_of(search->scene, slot)->desc.first_primitive);
    }
}

static void describe_owner(const void *scene, const upk_candidate *candidate, upk_hit *hit)
{
    hit->exact = UPK_FIELD_INSTANCE;
    hit->instance = upk_handle_of(scene, candidate->item);
}

upk_status upk_pick_elements_in_area(upk_search *search)
{
    const upk_query *query = search->query;
    upk_result *result = search->result;
    upk_outline outline;
    upk_region region;
    upk_status status = upk_outline_init(&outline, search->camera, query, &result->allocator,
                                         &result->scratch[UPK_SCRATCH_LASSO]);
    if (!status && query->find == UPK_FIND_FACES)
        status = upk_region_init(&region, search->camera, query, &result->allocator,
                                 &result->region_bits);
    if (status || upk_irect_is_empty(outline.rect))
        return status ? upk_result_fail(result, status) : UPK_OK;
    upk_search_near_pixels(search, outline.rect);
    upk_table_clear(&result->pairs);

    element_pick pick = {
        {search, &outline, UPK_SNAP_VERTEX, take_marked_spots, take_numbers_at_hand},
        &region,
        UPK_NO_SLOT};
    if (query->find == UPK_FIND_EDGES) {
        pick.spotter = (upk_spotter){
            search, &outline, query->centres ? UPK_SNAP_MIDPOINT : UPK_SNAP_EDGE, take_edge_spots};
    } else if (query->find == UPK_FIND_FACES) {
        pick.spotter.kind = UPK_SNAP_CENTRE;
        pick.spotter.wants_face = take_face_seen_through;
    }
    if (query->find == UPK_FIND_FACES && !query->through)
        collect_visible_faces(&pick);
    else
        upk_find_spots(&pick.spotter);
    finish_run(&pick);
    return upk_collect_end(result, describe_owner, search->scene);
}
