/* Picks among the application's own arrays of instances.
 *
 * The few entries that a scan finds near the query, and the scene's own instances that are near it,
 * are copied into a small scene that the result keeps. Any pick then runs on that as on any other.
 */
#include "scene/mend.h"
#include "scene/ray.h"
#include "shapes/mesh.h"

enum {
    ENTRIES_AT_ONCE = 2048,
    WORTH_A_TREE = 1024 /* from this many instances, a query of many pixels builds a BVH */
};

typedef struct near_scene {
    upk_scene *scene;
    upk_words sources; /* by slot: its slot in the whole scene, or UPK_NO_SLOT for an entry */
} near_scene;

typedef struct array_pick {
    upk_search search; /* of the whole scene */
    near_scene *near;
    upk_sweep sweep; /* only its base and its planes */
    upk_irect pixels;
    upk_status status;
} array_pick;

/* The small scene */

/* The small scene shares these three arrays with the whole scene during a pick. */
static void lend_to_near_scene(upk_scene *near, const upk_scene *scene)
{
    near->geometries = scene->geometries;
    near->posed = scene->posed;
    near->sections = scene->sections;
}

static void destroy_near_scene(void *annex)
{
    static const upk_scene nothing;
    near_scene *near = annex;
    upk_allocator allocator = near->scene->allocator;
    lend_to_near_scene(near->scene, &nothing);
    upk_scene_destroy(near->scene);
    UPK_FREE(&allocator, near->sources);
    upk_release(&allocator, near, sizeof *near);
}

static near_scene *open_near_scene(upk_result *result, const upk_scene *scene, upk_vec3 anchor)
{
    near_scene *near = result->annex;
    if (!near) {
        near = upk_allocate(&result->allocator, sizeof *near);
        if (!near ||
            upk_scene_create(&(upk_scene_desc){.allocator = result->allocator}, &near->scene)) {
            upk_release(&result->allocator, near, sizeof *near);
            return NULL;
        }
        result->annex = near;
        result->destroy_annex = destroy_near_scene;
    }
    upk_scene *it = near->scene;
    near->sources.count = it->generations.count = it->instances.count = it->manners.count =
        it->kin.count = it->shares_id.count = 0;
    upk_table_clear(&it->first_parts);
    upk_index_clear(&it->index);
    it->index.anchor = anchor;
    lend_to_near_scene(it, scene);
    it->clip_planes = scene->clip_planes;
    it->sections_in_use = scene->sections_in_use;
    it->had_decals = scene->had_decals;
    memcpy(it->by_corner_count, scene->by_corner_count, sizeof it->by_corner_count);
    return near;
}

static void copy_into_near_scene(array_pick *pick, const upk_instance_record *record,
                                 uint32_t source)
{
    upk_scene *near = pick->near->scene;
    const upk_shape_data *shape = &near->geometries.at[record->data.geometry].shape;
    size_t more[UPK_GROUP_COUNT + 1] = {0};
    upk_count_room(more, shape, (upk_stacking)record->data.stacking, record->manner);
    if (upk_reserve_slots(near, 1, more) && UPK_PUSH(&near->allocator, pick->near->sources, source))
        upk_insert_instance(near, record);
    else
        pick->status = UPK_NO_MEMORY;
}

/* The scene's own instances */

static void copy_instance(void *context, uint32_t slot)
{
    array_pick *pick = context;
    const upk_scene *scene = pick->search.scene;
    copy_into_near_scene(pick,
                         &(upk_instance_record){scene->instances.at[slot], scene->manners.at[slot],
                                                scene->index.positions.at[slot]},
                         slot);
}

static bool copy_instance_on_screen(void *context, uint32_t slot)
{
    copy_instance(context, slot);
    return true;
}

static void copy_near_instances(array_pick *pick, const upk_probe *probe)
{
    upk_search *search = &pick->search;
    if (probe) {
        upk_search_near_probe(search, probe);
        upk_visit_along(search, probe, copy_instance, pick);
        return;
    }
    upk_raster raster = {search->camera, pick->pixels, .region = &(upk_region){pick->pixels},
                         .held = true, .touching = true};
    upk_search_near_pixels(search, pick->pixels);
    upk_search_screen(search, UPK_ALL_GROUPS,
                      &(upk_screen_sweep){&raster, copy_instance_on_screen, NULL, pick});
}

/* Arrays */

static upk_status complete_array(const upk_scene *scene, upk_instance_array *array)
{
    if (!upk_scene_geometry(scene, array->geometry))
        return UPK_STALE_HANDLE;
    if (array->count > UPK_MAX_SLOTS_OF_SCENE ||
        (array->count && !array->positions == !array->transforms))
        return UPK_BAD_ARRAY;
    if (!upk_complete_stride(&array->stride, array->transforms ? 16 : 3, sizeof(float)) ||
        !upk_complete_stride(&array->id_stride, 1, sizeof(upk_id)))
        return UPK_BAD_STRIDE;
    array->first_id = array->first_id ? array->first_id : 1;
    return upk_is_sane3(array->origin) ? UPK_OK : UPK_BAD_COORDINATE;
}

static upk_id id_of_entry(const upk_instance_array *array, size_t index)
{
    return array->ids ? array->ids[index * (array->id_stride / sizeof(upk_id))]
                      : array->first_id + index;
}

static void copy_entry(array_pick *pick, const upk_instance_array *array, size_t index)
{
    upk_instance_desc desc = {array->geometry, id_of_entry(array, index), array->layers,
                              .position = array->origin};
    if (upk_role_in(pick->search.query, desc.id, desc.layers) == UPK_NONE)
        return;
    size_t offset = index * (array->stride / sizeof(float));
    if (array->transforms)
        desc.transform = array->transforms + offset;
    else
        desc.position = upk_add(desc.position, upk_widen(array->positions + offset));
    upk_status status = upk_check_instance(pick->search.scene, &desc);
    if (status) {
        pick->status = status;
        return;
    }
    upk_instance_record record = upk_record_of_desc(pick->search.scene, &desc);
    copy_into_near_scene(pick, &record, UPK_NO_SLOT);
}

static void copy_near_entries(array_pick *pick, const upk_instance_array *array)
{
    const upk_shape_data *shape = &upk_scene_geometry(pick->search.scene, array->geometry)->shape;
    pick->near->scene->by_corner_count[shape->corner_count] += array->count;
    upk_scanned_array scanned = {
        (const char *)(array->transforms ? array->transforms : array->positions), array->stride,
        array->count, array->transforms != NULL, upk_length(shape->centre) + shape->radius};
    upk_row planes[UPK_SWEEP_PLANES] = {0};
    upk_vec3 shift = upk_sub(array->origin, pick->sweep.base);
    for (int i = 0; i < UPK_SWEEP_PLANES && !shape->kind->endless; i++) {
        upk_row plane = pick->sweep.planes[i];
        double room = (shape->desc.width_in_world ? shape->desc.width : 0) +
                      0x1p-44 * upk_taxicab_length(shift);
        planes[i] = (upk_row){plane.n, upk_row_at(plane, shift) + room * upk_length(plane.n)};
    }
    for (size_t first = 0; first < array->count && !pick->status; first += ENTRIES_AT_ONCE) {
        uint8_t codes[ENTRIES_AT_ONCE];
        size_t count = UPK_MIN(array->count - first, (size_t)ENTRIES_AT_ONCE);
        upk_scan_codes(&scanned, first, count, planes, codes);
        for (const uint8_t *near = codes; (near = memchr(near, 0, count - (size_t)(near - codes)));)
            copy_entry(pick, array, first + (size_t)(near++ - codes));
    }
}

/* `inside` and `centres` consider every instance of an object, so the distant ones are copied too.
 * The near ones are thereby copied twice, which changes no answer. */
static void copy_far_parts(array_pick *pick, const upk_instance_array *arrays, size_t count)
{
    const upk_scene *scene = pick->search.scene;
    const upk_table *ids = &pick->near->scene->first_parts;
    for (size_t i = 0; i < ids->count && scene->first_parts.count; i++) {
        upk_id id = ((const upk_first_part *)upk_table_item(ids, i))->id;
        for (uint32_t slot = upk_first_part_of(scene, id); slot != UPK_NO_SLOT;
             slot = upk_next_part(scene, slot))
            copy_instance(pick, slot);
    }
    for (size_t i = 0; i < count; i++) {
        upk_instance_array array = arrays[i];
        complete_array(scene, &array);
        for (size_t index = 0; index < array.count && !pick->status; index++)
            if (upk_table_find(ids, id_of_entry(&array, index)))
                copy_entry(pick, &array, index);
    }
}

/* The pick */

/* A rectangle around all the pixels that the query may need. It is padded because a wide line or
 * point may reach the query from outside, and is tested for occlusion at its own position. */
static upk_irect pixels_near_query(const upk_search *search, const upk_instance_array *arrays,
                                   size_t count)
{
    const upk_camera *camera = search->camera;
    const upk_query *query = search->query;
    double margin = upk_widest_margin(&search->scene->index, camera);
    for (size_t i = 0; i < count; i++)
        margin =
            fmax(margin,
                 upk_shape_half_width(&upk_scene_geometry(search->scene, arrays[i].geometry)->shape,
                                      camera, 1e100));
    upk_vec2 a = upk_camera_to_pixels(camera, query->at), b = a;
    if (query->shape == UPK_SHAPE_RECT)
        b = upk_camera_to_pixels(camera, query->to);
    if (query->shape == UPK_SHAPE_LASSO && query->point_count)
        upk_bound_lasso(camera, query, &a, &b);
    int beyond = upk_clamp_to_int(margin + 2, 0, UPK_MAX_VIEW_SIZE);
    return upk_centres_between(upk_irect_widen(camera->screen, beyond, beyond),
                               (upk_vec2){fmin(a.x, b.x), fmin(a.y, b.y)},
                               (upk_vec2){fmax(a.x, b.x), fmax(a.y, b.y)},
                               query->radius * upk_camera_pixels_a_unit(camera) + margin + 1);
}

static upk_status gather_near_scene(array_pick *pick, const upk_instance_array *arrays,
                                    size_t count, const upk_view *view)
{
    upk_search *search = &pick->search;
    const upk_query *query = search->query;
    upk_probe probe;
    if (query->shape == UPK_SHAPE_RAY) {
        upk_probe_of_ray(&probe, &query->ray, query->radius);
        upk_probe_planes(&probe, probe.end, pick->sweep.planes);
        pick->sweep.base = probe.base;
    } else {
        search->camera = &search->result->memo.camera;
        upk_status status = upk_camera_recall(&search->result->memo, view);
        if (status || !search->camera->is_3d)
            return status ? status : UPK_NO_CAMERA;
        pick->pixels = pixels_near_query(search, arrays, count);
        upk_raster_planes(&(upk_raster){search->camera, pick->pixels}, 0.5, pick->sweep.planes);
        pick->sweep.base = search->camera->origin;
    }
    pick->near = open_near_scene(search->result, search->scene, pick->sweep.base);
    if (!pick->near || (search->camera && upk_irect_is_empty(pick->pixels)))
        return pick->near ? UPK_OK : UPK_NO_MEMORY;

    copy_near_instances(pick, search->camera ? NULL : &probe);
    for (size_t i = 0; i < count; i++) {
        upk_instance_array array = arrays[i];
        complete_array(search->scene, &array);
        copy_near_entries(pick, &array);
    }
    if (query->find <= UPK_FIND_IDS && (query->inside || (query->centres && !query->through)))
        copy_far_parts(pick, arrays, count);
    upk_scene *near = pick->near->scene;
    if (search->result->out_of_memory || (near->instances.count > WORTH_A_TREE && search->camera &&
                                          !upk_index_mend(&near->index, &near->allocator, true)))
        return UPK_NO_MEMORY;
    return pick->status ? pick->status : search->result->failure;
}

static uint64_t handle_in_whole(const array_pick *pick, uint64_t instance)
{
    uint32_t slot = instance ? pick->near->sources.at[upk_handle_slot(instance)] : UPK_NO_SLOT;
    return slot == UPK_NO_SLOT ? 0 : upk_handle_of(pick->search.scene, slot);
}

static void rename_hits(const array_pick *pick, upk_hit *hits, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        hits[i].instance = handle_in_whole(pick, hits[i].instance);
        hits[i].exact &= hits[i].instance ? ~0U : ~(uint32_t)UPK_FIELD_INSTANCE;
    }
}

upk_status upk_scene_pick_arrays(const upk_scene *scene, const upk_instance_array *arrays,
                                 size_t array_count, const upk_view *view, const upk_query *query,
                                 upk_result *result)
{
    upk_status status =
        scene && result && (arrays || !array_count) ? upk_query_check(query) : UPK_NULL_ARGUMENT;
    for (size_t i = 0; i < array_count && !status; i++) {
        upk_instance_array array = arrays[i];
        status = complete_array(scene, &array);
    }
    if (status || !scene->committed)
        return upk_result_fail(result, status ? status : UPK_NOT_COMMITTED);
    array_pick pick = {{scene, query, result}};
    upk_collect_begin(result, query);
    status = gather_near_scene(&pick, arrays, array_count, view);
    if (status)
        return upk_result_fail(result, status);

    status = upk_scene_pick(pick.near->scene, view, query, result);
    rename_hits(&pick, result->hits.at, result->hits.count);
    rename_hits(&pick, result->crossings.at, result->crossings.count);
    rename_hits(&pick, &result->blocker, result->blocker.id == UPK_BLOCKER);
    for (size_t i = 0; i < result->runs.count; i++)
        result->runs.at[i].elements.instance =
            handle_in_whole(&pick, result->runs.at[i].elements.instance);
    return status;
}
