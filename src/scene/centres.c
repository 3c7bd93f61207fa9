/* Selects objects whose centres are in an area, as strategy games do. An instance's centre is that
 * of its geometry's bounding box, or its position if it is a billboard or screen-sized. */
#include "scene/regions.h"
#include "simd/simd.h"

enum {
    SAMPLED_CENTRES = 64,
    SAMPLES_FOR_A_SCAN = 2, /* with this many samples in the area, a scan beats the trees */
    SCANNED_AT_ONCE = 256
};

static upk_vec3 centre_in_view(const upk_search *search, uint32_t slot)
{
    const upk_index *index = &search->scene->index;
    return upk_add(upk_sub(index->positions.at[slot], search->camera->origin),
                   upk_widen(index->reaches.at[slot].centre));
}

static bool find_pixel_of_centre(const upk_search *search, const upk_region *region, uint32_t slot,
                                 upk_ivec2 *pixel)
{
    upk_vec3 centre = centre_in_view(search, slot);
    if (search->scene->instances.at[slot].unusual || search->scene->clip_planes.count) {
        upk_placed placed;
        upk_place_in_view(&placed, search, slot);
        if (placed.shape->empty || placed.shape->kind->endless || !upk_clip_leaves(&placed, centre))
            return false;
    }
    upk_lens lens = upk_lens_of_camera(search->camera);
    upk_projected at = upk_project(&lens, centre);
    return at.w > 0 && upk_is_in_range(at) &&
           upk_region_holds_place(region, (upk_vec2){at.x / at.w, at.y / at.w}, pixel);
}

static bool has_centre_in(const upk_search *search, const upk_region *region, uint32_t slot)
{
    upk_ivec2 pixel;
    UPK_COUNT(items, 1);
    return find_pixel_of_centre(search, region, slot, &pixel) && upk_search_wants(search, slot);
}

void upk_drop_off_centre(const upk_search *search, const upk_region *region)
{
    for (size_t i = 0; i < search->result->candidates.count; i++) {
        const upk_candidate *candidate = upk_table_item(&search->result->candidates, i);
        uint32_t slot = upk_first_part_of(search->scene, candidate->id);
        while (slot != UPK_NO_SLOT && !has_centre_in(search, region, slot))
            slot = upk_next_part(search->scene, slot);
        if (slot == UPK_NO_SLOT)
            upk_collect_drop(search->result, candidate->id);
    }
}

typedef struct centre_pick {
    const upk_search *search;
    const upk_region *region;
} centre_pick;

/* Collects instances whose centres are known to be in the area. Those marked `unusual` are tested
 * again. */
static void offer_centres(const centre_pick *pick, const uint32_t *slots, uint32_t count)
{
    const upk_search *search = pick->search;
    const upk_scene *scene = search->scene;
    upk_result *result = search->result;
    bool bare = upk_takes_bare_ids(search->query);
    if (bare && !UPK_RESERVE(&result->allocator, result->ids, result->ids.count + count)) {
        result->out_of_memory = true;
        return;
    }
    const upk_query query = *search->query; /* a local copy, so that stores cannot alias it */
    size_t listed = result->ids.count;
    UPK_COUNT(items, count);
    for (uint32_t i = 0; i < count; i++) {
        const upk_instance_data *instance = &scene->instances.at[slots[i]];
        upk_id id = upk_role_in(&query, instance->id, instance->layers);
        if (id == UPK_NONE || (instance->unusual && !has_centre_in(search, pick->region, slots[i])))
            continue;
        if (bare && !upk_bitset_has(&scene->shares_id, slots[i]))
            result->ids.at[listed++] = id;
        else
            upk_collect(result, &(upk_candidate){id, .item = slots[i]});
    }
    result->ids.count = listed;
}

static bool visit_centres(void *context, const uint32_t *slots, uint32_t count)
{
    const centre_pick *pick = context;
    for (uint32_t i = 0; i < count; i++)
        if (has_centre_in(pick->search, pick->region, slots[i]))
            offer_centres(pick, slots + i, 1);
    return true;
}

#define UPK_KERNELS "scene/centres_kernels.h"
#include "simd/each_width.h"

static void scan_some_centres(centre_pick *pick, const upk_frustum *frustum, uint32_t first)
{
    const upk_scene *scene = pick->search->scene;
    bool planes_decide = !pick->region->bits && !scene->clip_planes.count;
    uint32_t sure[SCANNED_AT_ONCE], count = 0;
    for (uint32_t end = first + SCANNED_AT_ONCE; first < end; first += 64) {
        uint64_t within,
            near = UPK_DISPATCH(sort_centres)(frustum, &scene->index.spheres.at[first], &within);
        within = planes_decide ? within : 0;
        for (uint64_t left = within; left; left &= left - 1) {
            sure[count] = first + (uint32_t)upk_lowest_bit(left);
            UPK_PREFETCH(&scene->instances.at[sure[count++]]);
        }
        for (near &= ~within; near; near &= near - 1)
            visit_centres(pick, &(const uint32_t){first + (uint32_t)upk_lowest_bit(near)}, 1);
    }
    UPK_COUNT(items, SCANNED_AT_ONCE / 16);
    offer_centres(pick, sure, count);
}

static void scan_centres(centre_pick *pick, const upk_sweep *sweep)
{
    const upk_index *index = &pick->search->scene->index;
    upk_frustum frustum = upk_frustum_of_planes(sweep->planes, upk_sub(index->anchor, sweep->base));
    uint32_t slot = 0, count = (uint32_t)index->spheres.count;
    for (; count - slot >= SCANNED_AT_ONCE; slot += SCANNED_AT_ONCE)
        scan_some_centres(pick, &frustum, slot);
    for (; slot < count; slot++)
        visit_centres(pick, &slot, 1);
}

/* Estimates this from a sample of the slots. Centres far from the anchor do not count, since the
 * scan's floats could not decide them. */
static bool holds_many_centres(const upk_index *index, const upk_sweep *sweep)
{
    int held = 0;
    for (size_t i = 0; index->spheres.count >= SCANNED_AT_ONCE && i < SAMPLED_CENTRES; i++) {
        size_t slot = (size_t)((uint64_t)upk_hash(i) * index->spheres.count >> 32);
        upk_vec3 own = upk_widen(index->spheres.at[slot].centre);
        upk_vec3 centre = upk_add(own, upk_sub(index->anchor, sweep->base));
        double doubt = 0x1p-18 * upk_taxicab_length(own);
        bool inside = true;
        for (int plane = 0; inside && plane < UPK_SWEEP_PLANES; plane++)
            inside = upk_least_in_box(sweep->planes[plane], centre,
                                      (upk_vec3){doubt, doubt, doubt}) >= 0;
        held += inside;
    }
    return held >= SAMPLES_FOR_A_SCAN;
}

static void describe_centre(const void *method, const upk_candidate *candidate, upk_hit *hit)
{
    const centre_pick *pick = method;
    const upk_camera *camera = pick->search->camera;
    upk_vec3 centre = centre_in_view(pick->search, candidate->item);
    find_pixel_of_centre(pick->search, pick->region, candidate->item, &hit->pixel);
    hit->exact = UPK_FIELD_INSTANCE | UPK_FIELD_PIXEL | UPK_FIELD_POSITION | UPK_FIELD_DISTANCE;
    hit->instance = upk_handle_of(pick->search->scene, candidate->item);
    hit->position = upk_add(camera->origin, centre);
    hit->distance = upk_camera_distance(camera, centre);
}

upk_status upk_pick_centres(upk_search *search, const upk_region *region)
{
    const upk_camera *camera = search->camera;
    upk_irect rect = region->rect;
    centre_pick pick = {search, region};
    upk_sweep sweep = {camera->origin, .visit = visit_centres, .context = &pick};
    upk_camera_planes(camera, (upk_vec2){rect.x, rect.y},
                      (upk_vec2){rect.x + rect.width, rect.y + rect.height}, sweep.planes);
    if (holds_many_centres(&search->scene->index, &sweep)) {
        scan_centres(&pick, &sweep);
    } else {
        upk_search_near_pixels(search, rect);
        upk_search_sweep(search, UPK_ALL_GROUPS, &sweep);
    }
    return upk_collect_end(search->result, describe_centre, &pick);
}
