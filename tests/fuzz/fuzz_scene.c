/* Any calls on a scene. Only instances that are in it are found, and stale handles are refused.
 * Vertices are where their arrays put them, and no answer depends on how the scene was told. */
#include "shapes.h"

#include <math.h>

#define IDENTITY                                                                                   \
    {                                                                                              \
        [0] = 1, [5] = 1, [10] = 1, [15] = 1                                                       \
    }

enum {
    GEOMETRIES = 4,
    INSTANCES = 100,
    SKELETONS = 3,
    ARRAYS = 2,
    MANY_RAYS = 17 * 19,
    ENTRIES = 20 /* in each array */
};

typedef struct placement {
    upk_instance handle;
    bool added;
    const shape *shape;
    upk_instance_desc desc; /* but for its transform */
    float transform[16];
} placement;

typedef struct skeleton {
    float bones[MOST_BONES][16], morph_weights[MOST_MORPHS];
} skeleton;

static upk_scene *scene;
static upk_view view;
static shape shapes[GEOMETRIES];
static placement placements[INSTANCES];
static skeleton skeletons[SKELETONS];
static upk_instance_array arrays[ARRAYS];
static size_t array_count; /* 0 unless they are being picked */

static upk_id id_of_entry(const upk_instance_array *array, size_t entry)
{
    return array->ids ? *STRIDED(array->ids, array->id_stride, 1, entry)
                      : (array->first_id ? array->first_id : 1) + entry;
}

static bool exists(upk_id id)
{
    for (int i = 0; i < INSTANCES; i++)
        if (placements[i].added && placements[i].desc.id == id)
            return fuzz_was_given(id);
    for (size_t i = 0; i < array_count; i++)
        for (size_t entry = 0; entry < arrays[i].count; entry++)
            if (id_of_entry(&arrays[i], entry) == id)
                return id != UPK_NONE && id != UPK_BLOCKER;
    return false;
}

/* Poses */

static void rest(skeleton *it)
{
    for (int i = 0; i < MOST_BONES; i++) {
        memcpy(it->bones[i], (float[16])IDENTITY, sizeof *it->bones);
        it->bones[i][12 + i % 3] = (float)i;
    }
    for (int i = 0; i < MOST_MORPHS; i++)
        it->morph_weights[i] = 1 - 3 * (float)i;
}

static upk_pose make_pose(void)
{
    const skeleton *it = &skeletons[fuzz_below(SKELETONS)];
    upk_pose pose = {fuzz_rarely() ? NULL : it->bones[0], fuzz_flag() ? it->morph_weights : NULL};
    if (fuzz_flag()) {
        pose.centre = fuzz_vec3();
        pose.radius = fuzz_rarely() ? fuzz_number() : 100;
    }
    return pose;
}

static void move_skeleton(skeleton *it)
{
    rest(it);
    fuzz_spoil(it->bones[fuzz_below(MOST_BONES)], 16);
    fuzz_spoil(it->morph_weights, MOST_MORPHS);
    if (upk_scene_commit(scene) == UPK_BAD_POSE && !fuzz_rarely()) {
        rest(it);
        upk_scene_commit(scene);
    }
}

/* Whether all kinds of query must agree on a vertex. Doubles cannot
 * place a vast triangle's edges to a pixel, and picks may miss what leaves its pose's sphere. */
static bool is_tame_vertex(const shape *of, const upk_pose *pose, uint32_t vertex)
{
    double size;
    upk_vec3 at = shape_vertex(of, pose, vertex, &size), centre = pose->centre;
    return size <= 1e12 && (!of->desc.skin || pose->radius == 0 ||
                            hypot(hypot(at.x - centre.x, at.y - centre.y), at.z - centre.z) <
                                pose->radius - 1e-6 * size);
}

static bool is_tame(const shape *of, const upk_pose *pose)
{
    for (uint32_t i = 0; i < of->desc.vertex_count; i++)
        if (shape_uses(of, i) && !is_tame_vertex(of, pose, i))
            return false;
    return true;
}

static bool all_are_tame(void)
{
    for (const shape *it = shapes; it < shapes + GEOMETRIES; it++)
        if (it->added && !is_tame(it, &(upk_pose){0}))
            return false;
    for (const placement *it = placements; it < placements + INSTANCES; it++)
        if (it->added && it->shape->desc.skin && !is_tame(it->shape, &it->desc.pose))
            return false;
    return true;
}

/* Picks */

static const placement *placement_of(upk_instance handle)
{
    const placement *it = placements;
    while (it < placements + INSTANCES && !(it->added && it->handle == handle))
        it++;
    REQUIRE(it < placements + INSTANCES);
    return it;
}

static void check_cell(const upk_hit *hit, const upk_heightfield *field)
{
    REQUIRE(hit->cell.x >= 0 && hit->cell.x < field->columns - 1);
    REQUIRE(hit->cell.y >= 0 && hit->cell.y < field->rows - 1);
    REQUIRE(!field->holes || !field->holes[hit->cell.y * (field->columns - 1) + hit->cell.x]);
}

static upk_status pick(const upk_query *query)
{
    upk_status status =
        array_count ? upk_scene_pick_arrays(scene, arrays, array_count, &view, query, fuzz_result)
                    : upk_scene_pick(scene, &view, query, fuzz_result);
    const upk_hit *hit = upk_result_hit(fuzz_result, 0);
    if (!hit || !hit->instance)
        return status;
    const placement *found = placement_of(hit->instance);
    REQUIRE(found->desc.id == hit->id);
    if (hit->exact & UPK_FIELD_CELL)
        check_cell(hit, &found->shape->field);
    upk_snap snap;
    if (!upk_scene_snap(scene, &view, query, hit, &snap) && snap.vertex_count)
        REQUIRE(snap.vertices[0] < found->shape->desc.vertex_count && snap.offset <= query->radius);
    return status;
}

static void pick_and_check(upk_query query)
{
    if (all_are_tame())
        fuzz_pick(pick, query, exists);
    else
        fuzz_check(&query, pick(&query), exists);
}

static void cast(upk_query query)
{
    upk_ray ray = {fuzz_vec3(), fuzz_vec3()};
    upk_hit hit;
    if (!upk_scene_cast(scene, &query, &ray, 1, &hit, fuzz_result))
        REQUIRE(hit.id == UPK_NONE || hit.id == UPK_BLOCKER || exists(hit.id));
}

/* Enough rays, close enough together, to be cast in packets. */
static void cast_many(upk_query query)
{
    static upk_ray rays[MANY_RAYS];
    static upk_hit hits[MANY_RAYS];
    upk_vec3 from = fuzz_vec3(), aim = fuzz_vec3(), apart = fuzz_vec3(), fan = fuzz_vec3();
    for (int i = 0; i < MANY_RAYS; i++) {
        double a = (i % 17) / 64.0, b = (i % 19) / 64.0;
        rays[i] = (upk_ray){{from.x + a * apart.x, from.y + b * apart.y, from.z + a * apart.z},
                            {aim.x + b * fan.x, aim.y + a * fan.y, aim.z + b * fan.z}};
    }
    if (upk_scene_cast(scene, &query, rays, MANY_RAYS, hits, fuzz_result) || !all_are_tame())
        return;
    for (int i = 0; i < MANY_RAYS; i += 7) {
        upk_hit alone;
        if (!upk_scene_cast(scene, &query, &rays[i], 1, &alone, fuzz_result))
            REQUIRE((alone.id == UPK_NONE) == (hits[i].id == UPK_NONE));
    }
}

/* A query whose answer does not depend on the order of a search, or on how tight bounds are. */
static upk_query steady_query(void)
{
    upk_query query = fuzz_query();
    query.any = query.centres = false;
    return query;
}

typedef struct answer {
    upk_status status;
    uint64_t digest;
} answer;

static answer ask(const upk_query *query)
{
    upk_status status = upk_scene_pick(scene, &view, query, fuzz_result);
    return (answer){status, fuzz_digest()};
}

static void require_again(const upk_query *query, answer before)
{
    answer now = ask(query);
    REQUIRE(before.status || now.status || now.digest == before.digest || !all_are_tame());
}

/* Geometry */

static void build_tree(const shape *it)
{
    upk_query query = steady_query();
    upk_scene_commit(scene);
    answer before = ask(&query);
    upk_status status = UPK_NOT_YET;
    for (int left = 1 + fuzz_below(16); left && status == UPK_NOT_YET; left--)
        status = upk_scene_build(scene, it->handle);
    REQUIRE(!status || (it->desc.no_tree && (status == UPK_NOT_YET || status == UPK_NO_MEMORY)));
    require_again(&query, before);
}

/* A refit of a part leaves nothing for a refit of the whole to do. */
static void deform(shape *it)
{
    if (shape_deform(scene, it) || fuzz_flag())
        return;
    upk_query query = steady_query();
    upk_scene_commit(scene);
    answer before = ask(&query);
    REQUIRE(!upk_scene_refit(scene, it->handle, NULL));
    upk_scene_commit(scene);
    require_again(&query, before);
}

static void change_geometry(shape *it)
{
    int choice = fuzz_below(8);
    if (!it->added) {
        REQUIRE(upk_scene_remove_geometry(scene, it->handle) == UPK_STALE_HANDLE);
        REQUIRE(upk_scene_build(scene, it->handle) == UPK_STALE_HANDLE);
        REQUIRE(upk_scene_refit_vertices(scene, it->handle, NULL, 0) == UPK_STALE_HANDLE);
        REQUIRE(upk_scene_refit_region(scene, it->handle, (upk_irect){0}) == UPK_STALE_HANDLE);
        shape_add(scene, it);
    } else if (choice < 4) {
        deform(it);
    } else if (choice == 4) {
        build_tree(it);
    } else if (choice == 5) {
        upk_scene_set_width(scene, it->handle, fuzz_float());
    } else if (!upk_scene_remove_geometry(scene, it->handle)) {
        shape_free(it);
    }
}

/* Instances */

static void move_instance(placement *it, const upk_instance_desc *to)
{
    upk_move move = {&it->handle, 1, fuzz_flag() ? &to->position : NULL,
                     fuzz_flag() ? to->transform : NULL};
    if (upk_scene_move_instances(scene, &move))
        return;
    if (move.positions)
        it->desc.position = to->position;
    if (move.transforms)
        memcpy(it->transform, to->transform, sizeof it->transform);
}

static void set_geometry(placement *it, const shape *to, const upk_pose *pose)
{
    upk_status status = upk_scene_set_geometry(scene, it->handle, to->handle, pose);
    REQUIRE((status == UPK_STALE_HANDLE) == !(it->added && to->added));
    if (status)
        return;
    REQUIRE(!pose || (pose->radius >= 0 && isfinite(pose->radius + size_of(pose->centre))));
    /* Only a skin holds a pose. */
    const upk_pose none = {0}, *kept = it->shape->desc.skin ? &it->desc.pose : &none;
    it->desc.pose = pose ? *pose : *kept;
    it->shape = to;
}

static void change_instance(placement *it)
{
    float transform[16] = IDENTITY;
    fuzz_spoil(transform, 16);
    const shape *of = &shapes[fuzz_below(GEOMETRIES)];
    upk_instance_desc desc = {of->handle, fuzz_id(), (uint32_t)fuzz_below(4), transform,
                              .unclipped = fuzz_rarely()};
    if (fuzz_flag())
        desc.position = fuzz_vec3();
    desc.stacking = (upk_stacking)fuzz_enum(3);
    if (fuzz_below(4) == 3) {
        desc.facing = (upk_facing)fuzz_enum(3);
        desc.screen_sized = fuzz_flag();
    }
    if (of->desc.skin ? !fuzz_rarely() : fuzz_rarely())
        desc.pose = make_pose();

    if (fuzz_below(it->added ? 4 : 16) == 3) {
        set_geometry(it, of, fuzz_flag() ? &desc.pose : NULL);
    } else if (!it->added) {
        REQUIRE(upk_scene_remove_instances(scene, &it->handle, 1) == UPK_STALE_HANDLE);
        it->added = !upk_scene_add_instances(scene, &desc, 1, &it->handle);
        it->shape = of;
        it->desc = desc;
        it->desc.transform = NULL;
        memcpy(it->transform, transform, sizeof transform);
    } else if (fuzz_flag()) {
        move_instance(it, &desc);
    } else if (fuzz_flag()) {
        it->added = upk_scene_remove_instances(scene, &it->handle, 1) != UPK_OK;
    } else if (!upk_scene_set_id(scene, it->handle, desc.id)) {
        REQUIRE(!upk_scene_set_layers(scene, it->handle, desc.layers));
        it->desc.id = desc.id;
    }
}

/* Enough of them to be sorted into a tree. */
static void add_crowd(void)
{
    const shape *of = &shapes[fuzz_below(GEOMETRIES)];
    upk_instance_desc desc = {of->handle, fuzz_id()};
    desc.pose = fuzz_flag() ? make_pose() : desc.pose;
    upk_vec3 step = fuzz_vec3();
    for (int i = 0; i < INSTANCES; i++) {
        placement *it = &placements[i];
        desc.position = (upk_vec3){step.x * (i % 5), step.y * (i % 7), step.z * (i % 3)};
        if (!it->added && !upk_scene_add_instances(scene, &desc, 1, &it->handle))
            *it = (placement){it->handle, true, of, desc, IDENTITY};
    }
}

static bool is_between(upk_vec3 at, upk_vec3 least, upk_vec3 most, double room)
{
    return at.x >= least.x - room && at.y >= least.y - room && at.z >= least.z - room &&
           at.x <= most.x + room && at.y <= most.y + room && at.z <= most.z + room;
}

static void inspect(const placement *it)
{
    upk_vec3 least, most, at;
    uint32_t vertex = (uint32_t)fuzz_enum(it->added ? (int)it->shape->desc.vertex_count + 1 : 1);
    upk_status bounded = upk_scene_bounds(scene, it->handle, &least, &most),
               placed = upk_scene_vertices(scene, it->handle, &vertex, 1, &at);
    if (!it->added) {
        REQUIRE(bounded == UPK_STALE_HANDLE && placed == UPK_STALE_HANDLE);
        return;
    }
    const shape *of = it->shape;
    REQUIRE(bounded ? bounded == UPK_BAD_POSE && of->desc.skin : is_between(least, least, most, 0));
    REQUIRE(placed || of->desc.type == UPK_GEOMETRY_BOX || vertex < of->desc.vertex_count);
    if (bounded || !shape_uses(of, vertex))
        return;
    REQUIRE(placed == (it->desc.facing || it->desc.screen_sized ? UPK_NO_CAMERA : UPK_OK));
    if (placed || !is_tame_vertex(of, &it->desc.pose, vertex))
        return;

    double size, scale = 0;
    upk_vec3 wanted = apply_matrix(it->transform, shape_vertex(of, &it->desc.pose, vertex, &size)),
             position = it->desc.position;
    wanted = (upk_vec3){wanted.x + position.x, wanted.y + position.y, wanted.z + position.z};
    for (int i = 0; i < 15; i++)
        scale += fabsf(it->transform[i]);
    double room = 1e-6 * scale * (size + 1) + 1e-14 * size_of(position);
    REQUIRE(is_between(at, wanted, wanted, room));
    /* Each end of a box is rounded at the size of the whole. */
    REQUIRE(is_between(at, least, most, room + 1e-15 * (size_of(least) + size_of(most))));
}

/* Arrays */

/* Returns false if it must be refused. */
static bool make_array(upk_instance_array *array)
{
    const shape *of = &shapes[fuzz_below(GEOMETRIES)];
    size_t width = fuzz_flag() ? 16 : 3;
    *array = (upk_instance_array){of->handle, (size_t)fuzz_below(ENTRIES + 1)};
    array->stride = fuzz_stride(width, sizeof(float));
    array->origin = fuzz_flag() ? fuzz_vec3() : array->origin;
    array->first_id = fuzz_flag() ? fuzz_id() : 0;
    array->layers = (uint32_t)fuzz_below(4);
    float *floats = make_strided(array->count, array->stride, width * sizeof *floats);
    *(width == 3 ? &array->positions : &array->transforms) = floats;
    for (size_t i = 0; i < array->count; i++) {
        float entry[16] = IDENTITY, *used = width == 3 ? entry + 12 : entry;
        for (size_t axis = 0; axis < 3; axis++)
            entry[12 + axis] = (float)(i * (3 + 2 * axis) % 23);
        if (fuzz_rarely())
            fuzz_spoil(used, (int)width);
        memcpy(STRIDED(floats, array->stride, width, i), used, width * sizeof *floats);
    }
    if (fuzz_flag()) {
        array->id_stride = fuzz_stride(1, sizeof(upk_id));
        upk_id *ids = make_strided(array->count, array->id_stride, sizeof *ids);
        for (size_t i = 0; i < array->count; i++)
            *STRIDED(ids, array->id_stride, 1, i) = fuzz_id();
        array->ids = ids;
    }
    if (fuzz_below(64) == 63) {
        array->positions = array->transforms = floats;
        array->count = fuzz_flag() ? SIZE_MAX : 1;
        return false;
    }
    return of->added && is_good_stride(array->stride, width, sizeof(float)) &&
           is_good_stride(array->id_stride, 1, sizeof(upk_id)) && isfinite(size_of(array->origin));
}

static upk_instance_desc desc_of_entry(const upk_instance_array *array, size_t entry)
{
    upk_instance_desc desc = {array->geometry, id_of_entry(array, entry), array->layers,
                              .position = array->origin};
    if (array->transforms) {
        desc.transform = STRIDED(array->transforms, array->stride, 16, entry);
    } else {
        const float *at = STRIDED(array->positions, array->stride, 3, entry);
        desc.position =
            (upk_vec3){desc.position.x + at[0], desc.position.y + at[1], desc.position.z + at[2]};
    }
    return desc;
}

/* The entries answer as instances do. */
static void compare_with_instances(const upk_query *query)
{
    answer in_place = {pick(query)};
    in_place.digest = fuzz_digest();
    static upk_instance_desc descs[ARRAYS * ENTRIES];
    upk_instance handles[ARRAYS * ENTRIES];
    size_t count = 0;
    for (size_t i = 0; i < array_count; i++)
        for (size_t entry = 0; entry < arrays[i].count; entry++)
            if (id_of_entry(&arrays[i], entry) != UPK_NONE)
                descs[count++] = desc_of_entry(&arrays[i], entry);
    if (upk_scene_add_instances(scene, descs, count, handles))
        return;
    upk_scene_commit(scene);
    require_again(query, in_place);
    REQUIRE(!upk_scene_remove_instances(scene, handles, count));
}

static void pick_arrays(void)
{
    bool good = true;
    array_count = 1 + (size_t)fuzz_below(ARRAYS);
    for (size_t i = 0; i < array_count; i++)
        good &= make_array(&arrays[i]);
    if (!fuzz_rarely())
        upk_scene_commit(scene);
    upk_query query = fuzz_query();
    if (!good)
        REQUIRE(pick(&query) && !upk_result_count(fuzz_result));
    else if (query.any || fuzz_flag())
        pick_and_check(query);
    else
        compare_with_instances(&query);
    for (; array_count; array_count--) {
        const upk_instance_array *it = &arrays[array_count - 1];
        free((void *)(it->positions ? it->positions : it->transforms));
        free((void *)it->ids);
    }
}

/* Calls */

/* Mostly one of a few, so that the same instance is met again. */
static placement *any_placement(void)
{
    int byte = fuzz_below(256);
    return &placements[byte < INSTANCES ? byte : byte % 8];
}

static void call(void)
{
    int choice = fuzz_below(40);
    if (choice < 5 || choice > 37) {
        change_geometry(&shapes[fuzz_below(GEOMETRIES)]);
    } else if (choice == 5 && fuzz_flag()) {
        add_crowd();
    } else if (choice < 18) {
        change_instance(any_placement());
    } else if (choice < 28) {
        if (!fuzz_rarely())
            upk_scene_commit(scene);
        pick_and_check(fuzz_query());
    } else if (choice == 28) {
        (fuzz_flag() ? cast_many : cast)(fuzz_query());
    } else if (choice == 29) {
        upk_scene_index(scene);
    } else if (choice == 30) {
        view = fuzz_view(true);
    } else if (choice == 31) {
        move_skeleton(&skeletons[fuzz_below(SKELETONS)]);
    } else if (choice < 35) {
        inspect(any_placement());
    } else if (choice < 37) {
        pick_arrays();
    } else {
        upk_clip_plane planes[2] = {{fuzz_vec3(), fuzz_vec3()}, {fuzz_vec3(), fuzz_vec3()}};
        size_t count = (size_t)fuzz_below(3);
        if (fuzz_flag())
            upk_scene_set_clip_planes(scene, planes, count);
        else
            upk_scene_clip_instances(scene, &any_placement()->handle, 1, planes, count);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_begin(data, size);
    memset(shapes, 0, sizeof shapes);
    memset(placements, 0, sizeof placements);
    for (int i = 0; i < SKELETONS; i++)
        rest(&skeletons[i]);
    upk_masks *masks = fuzz_masks();
    view = fuzz_view(true);
    if (!upk_scene_create(&(upk_scene_desc){masks, fuzz_allocator}, &scene))
        while (fuzz_more())
            call();
    upk_scene_destroy(scene);
    for (int i = 0; i < GEOMETRIES; i++)
        shape_free(&shapes[i]);
    upk_masks_destroy(masks);
    fuzz_end();
    return 0;
}
