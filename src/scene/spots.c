/* Instances are visited from front to back. Their faces are added to a coarse occlusion buffer on
 * the way, so that whole BVH nodes behind them can be skipped. */
#include "scene/spots.h"

#include "shapes/mesh.h"

enum {
    MOST_LISTED_VERTICES = UPK_MOST_CORNERS * UPK_TREE_BATCH
};

void upk_flush_spots(upk_spotter *spotter)
{
    uint32_t count = spotter->batch_count;
    spotter->batch_count = 0;
    if (spotter->hiding)
        count = upk_drop_hidden_spots(spotter->search, spotter->batch, count, spotter->level);
    if (count)
        spotter->take(spotter, spotter->batch, count);
}

/* Primitives */

static UPK_INLINE void spot_vertex(upk_spotter *spotter, uint32_t vertex, const upk_vec3 *position)
{
    upk_spot spot = {.slot = spotter->slot, .vertices = {vertex, vertex}};
    if (!upk_locate_spot(spotter, *position, &spot))
        return;
    spot.slack = upk_slack_of_spot(spotter, position, 1);
    upk_add_spot(spotter, &spot);
}

/* Makes spots of the previous batch of points, and prefetches the `next` batch in its place. A
 * cloud's points may be scattered in memory, so this hides the latency. */
static void exchange_waiting_points(upk_spotter *spotter, const uint32_t *next, uint32_t count)
{
    const upk_shape_data *shape = spotter->placed.shape;
    upk_vec3 positions[UPK_TREE_BATCH];
    shape->kind->read_positions(shape, spotter->waiting, spotter->waiting_count, positions);
    for (uint32_t i = 0; i < UPK_MAX(spotter->waiting_count, count); i++) {
        if (i < spotter->waiting_count)
            spot_vertex(spotter, spotter->waiting[i], positions + i);
        if (i < count) {
            spotter->waiting[i] = next[i];
            UPK_PREFETCH(upk_vertex_floats(shape, next[i]));
        }
    }
    spotter->waiting_count = count;
}

/* It overwrites `vertices`. */
static void spot_vertices(upk_spotter *spotter, uint32_t *vertices, uint32_t count)
{
    const upk_shape_data *shape = spotter->placed.shape;
    upk_vec3 positions[MOST_LISTED_VERTICES];
    if (shape->corner_count == 1) {
        exchange_waiting_points(spotter, vertices, count);
        return;
    }
    count = (uint32_t)upk_marks_add(&spotter->search->result->seen, vertices, count, vertices);
    shape->kind->read_positions(shape, vertices, count, positions);
    for (uint32_t i = 0; i < count; i++)
        spot_vertex(spotter, vertices[i], positions + i);
}

static void spot_face(upk_spotter *spotter, const upk_facet *face)
{
    upk_spot spot = {.slot = spotter->slot, face->primitive};
    if ((spotter->wants_face && !spotter->wants_face(spotter, face)) ||
        !upk_locate_spot(spotter, upk_facet_centre(face), &spot))
        return;
    spot.slack = upk_slack_of_spot(spotter, face->corners, face->corner_count);
    upk_add_spot(spotter, &spot);
}

/* Drops most repeats from a list of vertices, and returns how many are left. `places` says where
 * each entry has gone. */
static uint32_t merge_vertices(uint32_t *vertices, uint32_t count, uint8_t *places)
{
    _Static_assert(MOST_LISTED_VERTICES <= 256, "a place is a byte");
    uint8_t by_hash[256] = {0};
    uint32_t kept = 1;
    places[0] = 0;
    for (uint32_t i = 1; i < count; i++) {
        uint32_t vertex = vertices[kept] = vertices[i];
        uint8_t *place = &by_hash[vertex * 0x9E3779B1U >> 24];
        bool is_new = vertices[*place] != vertex;
        places[i] = *place = is_new ? (uint8_t)kept : *place;
        kept += is_new;
    }
    return kept;
}

/* `vertices` lists the faces' corners. They are merged on the way, and this returns how many are
 * left. */
static uint32_t cover_with_faces(upk_spotter *spotter, uint32_t *vertices, uint32_t count)
{
    const upk_shape_data *shape = spotter->placed.shape;
    uint8_t places[MOST_LISTED_VERTICES] = {0};
    upk_vec3 positions[MOST_LISTED_VERTICES];
    upk_cover_corner corners[MOST_LISTED_VERTICES];
    uint32_t merged = merge_vertices(vertices, count, places);
    shape->kind->read_positions(shape, vertices, merged, positions);
    for (uint32_t i = 0; i < merged; i++)
        corners[i] =
            upk_cover_corner_of(&spotter->cover, upk_project(&spotter->lens, positions[i]),
                                UPK_MOST_SLANT * upk_slack_of_spot(spotter, positions + i, 1));
    for (const uint8_t *face = places; face < places + count; face += shape->corner_count)
        for (uint32_t last = 2; last < shape->corner_count; last++)
            upk_cover_triangle(&spotter->cover, corners + face[0], corners + face[last - 1],
                               corners + face[last], spotter->slot);
    return merged;
}

/* Spots any edges or faces. Lists the primitives that are not culled, and returns how many. */
static uint32_t spot_facets(upk_spotter *spotter, const uint32_t *primitives, uint32_t count,
                            uint32_t *shown)
{
    upk_facet facets[UPK_TREE_BATCH];
    upk_read_facets(&spotter->placed, primitives, count, facets);
    uint32_t shown_count = 0;
    for (const upk_facet *facet = facets; facet < facets + count; facet++) {
        bool culled = upk_facet_is_culled(&spotter->placed, spotter->search->camera, facet);
        if (spotter->kind == UPK_SNAP_MIDPOINT || spotter->kind == UPK_SNAP_EDGE)
            upk_spot_edges(spotter, facet, culled);
        else if (!culled && spotter->kind == UPK_SNAP_CENTRE)
            spot_face(spotter, facet);
        if (!culled)
            shown[shown_count++] = facet->primitive;
    }
    return shown_count;
}

static bool spot_primitives(void *context, const uint32_t *primitives, uint32_t count)
{
    upk_spotter *spotter = context;
    uint32_t shown[UPK_TREE_BATCH];
    if (spotter->kind != UPK_SNAP_VERTEX || spotter->placed.culled) {
        count = spot_facets(spotter, primitives, count, shown);
        primitives = shown;
    }
    if (!count || (spotter->kind != UPK_SNAP_VERTEX && !spotter->covers))
        return true;

    const upk_shape_data *shape = spotter->placed.shape;
    uint32_t vertices[MOST_LISTED_VERTICES], listed = count * shape->corner_count;
    shape->kind->read_vertices(shape, primitives, count, vertices);
    if (spotter->covers)
        listed = cover_with_faces(spotter, vertices, listed);
    if (spotter->kind == UPK_SNAP_VERTEX)
        spot_vertices(spotter, vertices, listed);
    return true;
}

static bool take_primitives_whole(void *context, const uint32_t *primitives, uint32_t count)
{
    upk_spotter *spotter = context;
    const upk_shape_data *shape = spotter->placed.shape;
    uint32_t vertices[MOST_LISTED_VERTICES];
    if (spotter->kind == UPK_SNAP_CENTRE) {
        spotter->take_numbers(spotter, primitives, count);
    } else {
        shape->kind->read_vertices(shape, primitives, count, vertices);
        spotter->take_numbers(spotter, vertices, count * shape->corner_count);
    }
    return true;
}

/* Boxes */

/* The pixels to search. With occlusion that is the whole of the cover's rect, so that the cells on
 * its border can be fully covered too. */
static upk_irect rect_of_search(const upk_spotter *spotter)
{
    return spotter->hiding ? spotter->cover.rect : spotter->outline->rect;
}

static upk_overlap overlap_of_box(const upk_spotter *spotter, const upk_lens *lens, upk_vec3 centre,
                                  upk_vec3 half)
{
    /* Widening the rect by a pixel reveals whether the box extends beyond it. */
    upk_footprint footprint = upk_footprint_of(lens, upk_irect_widen(rect_of_search(spotter), 1, 1),
                                               centre, half, INFINITY, 0.5);
    if (spotter->hiding)
        return upk_cover_hides(&spotter->cover, footprint)
                   ? UPK_APART
                   : upk_outline_overlap(spotter->outline,
                                         upk_cover_round(&spotter->cover, footprint.rect));
    upk_overlap overlap = upk_outline_overlap(spotter->outline, footprint.rect);
    bool in_range = overlap == UPK_WHOLLY_IN && upk_least_in_box(lens->z, centre, half) > 0 &&
                    upk_least_in_box(upk_row_mix(lens->w, 1, lens->z, -1), centre, half) > 0;
    return overlap == UPK_WHOLLY_IN && !in_range ? UPK_PARTLY_IN : overlap;
}

static bool enter_part_of_instance(upk_spotter *spotter, upk_vec3 centre, upk_vec3 half)
{
    upk_overlap overlap = overlap_of_box(spotter, &spotter->lens, centre, half);
    spotter->box_is_in = overlap == UPK_WHOLLY_IN;
    return overlap != UPK_APART;
}

static bool enter_box_of_primitives(void *context, const upk_box *box)
{
    return enter_part_of_instance(context, upk_box_centre(box), upk_box_half_size(box));
}

static bool box_counts_whole(void *context)
{
    return ((const upk_spotter *)context)->box_is_in;
}

/* Instances */

static upk_sweep sweep_of_outline(upk_spotter *spotter)
{
    const upk_camera *camera = spotter->search->camera;
    upk_sweep sweep = {.forward = camera->t.n, .context = spotter};
    upk_raster_planes(&(upk_raster){camera, rect_of_search(spotter)}, 0.5, sweep.planes);
    return sweep;
}

/* Whether its transform leaves a surface no area, or anything else no length. */
static bool is_scaled_to_nothing(const upk_placed *placed)
{
    const upk_vec3 *c = placed->columns;
    double size = 0;
    for (int i = 0; i < 3; i++)
        size += upk_taxicab_length(
            upk_shape_is_stroke(placed->shape) ? c[i] : upk_cross(c[i], c[(i + 1) % 3]));
    return size == 0;
}

static bool take_instance(upk_spotter *spotter, uint32_t slot)
{
    const upk_search *search = spotter->search;
    upk_placed *placed = &spotter->placed;
    upk_place_in_view(placed, search, spotter->slot = slot);
    if (placed->shape->empty || is_scaled_to_nothing(placed))
        return false;
    if (search->query->through)
        placed->culled = 0;
    spotter->lens = upk_placed_lens(placed, search->camera);
    /* The taxicab length of upk_placed_rounding, or very slightly more. */
    const upk_vec3 *c = placed->columns;
    spotter->slack =
        (upk_row){upk_scale((upk_vec3){upk_taxicab_length(c[0]), upk_taxicab_length(c[1]),
                                       upk_taxicab_length(c[2])},
                            0x1.001p-23),
                  upk_taxicab_length(placed->rounding)};

    if (!enter_part_of_instance(spotter, placed->shape->centre, placed->shape->half_size))
        return false;
    spotter->covers = spotter->hiding && spotter->level == UPK_MAIN_LEVEL &&
                      !upk_shape_is_stroke(placed->shape) && !upk_mesh_has_holes(placed);
    upk_result *result = search->result;
    if (spotter->kind == UPK_SNAP_VERTEX && placed->shape->corner_count > 1 &&
        !upk_marks_reserve(&result->allocator, &result->seen, placed->shape->desc.vertex_count))
        result->out_of_memory = true;
    return !result->out_of_memory;
}

static void spot_instance(upk_spotter *spotter, uint32_t slot)
{
    if (!upk_search_admits(spotter->search, slot) || !upk_search_wants(spotter->search, slot) ||
        !take_instance(spotter, slot))
        return;
    const upk_placed *placed = &spotter->placed;
    upk_sweep sweep = sweep_of_outline(spotter);
    sweep.forward = spotter->lens.t.n;
    for (int i = 0; i < UPK_SWEEP_PLANES; i++)
        sweep.planes[i] = upk_placed_row(placed, sweep.planes[i]);
    sweep.visit = spot_primitives;
    if (spotter->take_numbers && !spotter->hiding && !placed->culled && !placed->clip_set_count) {
        sweep.takes_all = box_counts_whole;
        sweep.visit_all = take_primitives_whole;
    }
    sweep.enter = enter_box_of_primitives;
    placed->shape->kind->sweep_primitives(placed, &sweep);

    if (spotter->waiting_count)
        exchange_waiting_points(spotter, NULL, 0);
    upk_marks_drain(&spotter->search->result->seen, NULL, 0);
    upk_finish_edges(spotter);
    if (!spotter->hiding)
        upk_flush_spots(spotter);
}

static bool spot_instances(void *context, const uint32_t *slots, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        spot_instance(context, slots[i]);
    return true;
}

static bool enter_box_of_instances(void *context, const upk_box *box)
{
    const upk_spotter *spotter = context;
    upk_lens lens = upk_lens_of_camera(spotter->search->camera);
    return overlap_of_box(spotter, &lens, upk_box_centre(box), upk_box_half_size(box)) != UPK_APART;
}

void upk_find_spots(upk_spotter *spotter)
{
    const upk_search *search = spotter->search;
    spotter->hiding = !search->query->through &&
                      search->scene->index.used_groups & UPK_ON_BOTH_LEVELS(UPK_SURFACE_GROUPS);
    spotter->batch = upk_spot_memory(search->result);
    spotter->batch_count = 0;
    if (!spotter->batch || upk_irect_is_empty(spotter->outline->rect))
        return;
    if (spotter->hiding) {
        size_t count = upk_cover_plan(&spotter->cover, spotter->outline->rect);
        upk_cover_cell *cells =
            upk_result_scratch(search->result, UPK_SCRATCH_PIXELS, count, sizeof *cells);
        if (!cells)
            return;
        upk_cover_open(&spotter->cover, cells);
    }
    upk_start_edges(search->result);
    upk_sweep sweep = sweep_of_outline(spotter);
    sweep.base = search->camera->origin;
    sweep.enter = enter_box_of_instances;
    sweep.visit = spot_instances;
    for (int level = UPK_TOP_LEVEL; level <= UPK_MAIN_LEVEL; level += UPK_GROUPS_A_LEVEL) {
        spotter->level = level;
        upk_search_sweep(search, (UPK_SURFACE_GROUPS | UPK_STROKE_GROUPS) << level, &sweep);
        upk_flush_spots(spotter);
    }
}
