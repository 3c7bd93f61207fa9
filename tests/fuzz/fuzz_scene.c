/* Any calls on a scene. Only instances that are in it are found, and stale handles are refused. */
#include "fuzz.h"

#include <math.h>

enum {
    GEOMETRIES = 4,
    VERTICES = 24,
    INSTANCES = 100
};

typedef struct mesh {
    upk_geometry handle;
    bool added;
    float positions[3 * VERTICES], uvs[2 * VERTICES];
    uint32_t indices[3 * VERTICES];
    upk_vec3 half_size;
} mesh;

typedef struct placement {
    upk_instance handle;
    bool added;
    upk_id id;
} placement;

static upk_scene *scene;
static upk_view view;
static mesh meshes[GEOMETRIES];
static placement placements[INSTANCES];

static bool exists(upk_id id)
{
    for (int i = 0; i < INSTANCES; i++)
        if (placements[i].added && placements[i].id == id)
            return fuzz_was_given(id);
    return false;
}

static bool keep_half(void *user, uint32_t primitive, upk_vec2 barycentric)
{
    (void)user;
    REQUIRE(primitive < VERTICES);
    return barycentric.x < 0.5;
}

/* The middle half of the box's plane z = 0. */
static bool meet_card(void *user, const upk_custom_ray *ray, double *distance, upk_vec3 *normal)
{
    (void)normal;
    REQUIRE(ray->world.range > 0);
    upk_vec3 half = ((const mesh *)user)->half_size, from = ray->local.origin,
             along = ray->local.direction;
    *distance = along.z == 0 ? -1 : -from.z / along.z;
    return fabs(from.x + *distance * along.x) < half.x / 2 &&
           fabs(from.y + *distance * along.y) < half.y / 2;
}

static void fill_mesh(mesh *made, upk_geometry_desc *desc)
{
    desc->positions = made->positions;
    desc->vertex_count = 6 * (uint32_t)(1 + fuzz_below(VERTICES / 6)) - fuzz_rarely();
    for (uint32_t i = 0; i < 3 * desc->vertex_count; i++)
        made->positions[i] = fuzz_float();
    if (fuzz_flag()) {
        desc->indices = made->indices;
        desc->index_count = 6 * (size_t)fuzz_below(5);
        for (size_t i = 0; i < desc->index_count; i++)
            made->indices[i] = (uint32_t)fuzz_enum((int)desc->vertex_count);
    }
    if (fuzz_below(4) == 3) {
        desc->uvs = made->uvs;
        fuzz_spoil(made->uvs, 6);
        desc->mask = (upk_mask)fuzz_enum(2);
        desc->wrap_u = (upk_wrap)fuzz_enum(3);
        desc->wrap_v = (upk_wrap)fuzz_enum(3);
        desc->keep = fuzz_rarely() ? keep_half : NULL;
    }
    desc->width = fuzz_flag() ? fuzz_float() : 0;
    desc->width_in_window_units = fuzz_rarely();
    desc->width_in_world = fuzz_rarely();
}

static void add_geometry(mesh *made)
{
    upk_geometry_desc desc = {(upk_geometry_type)fuzz_enum(8), .cull_back_faces = fuzz_rarely(),
                              .cull_front_faces = fuzz_rarely()};
    if (desc.type <= UPK_GEOMETRY_POINTS) {
        fill_mesh(made, &desc);
    } else {
        desc.half_size = made->half_size = fuzz_vec3();
        desc.radius = fuzz_number();
        desc.intersect = meet_card;
        desc.user = made;
    }
    made->added = !upk_scene_add_geometry(scene, &desc, &made->handle);
}

static void change_geometry(mesh *it)
{
    if (!it->added) {
        REQUIRE(upk_scene_remove_geometry(scene, it->handle) == UPK_STALE_HANDLE);
        add_geometry(it);
    } else if (fuzz_flag()) {
        it->added = upk_scene_remove_geometry(scene, it->handle) != UPK_OK;
    } else if (fuzz_below(4) == 3) {
        upk_scene_set_width(scene, it->handle, fuzz_float());
    } else {
        mesh before = *it;
        fuzz_spoil(it->positions, 3 * VERTICES);
        if (upk_scene_refit(scene, it->handle, NULL))
            *it = before;
    }
}

static void change_instance(placement *it)
{
    float transform[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    fuzz_spoil(transform, 16);
    upk_instance_desc desc = {meshes[fuzz_below(GEOMETRIES)].handle, fuzz_id(),
                              (uint32_t)fuzz_below(4), transform, .unclipped = fuzz_rarely()};
    if (fuzz_flag())
        desc.position = fuzz_vec3();
    desc.stacking = (upk_stacking)fuzz_enum(3);
    if (fuzz_below(4) == 3) {
        desc.facing = (upk_facing)fuzz_enum(3);
        desc.screen_sized = fuzz_flag();
    }

    if (!it->added) {
        REQUIRE(upk_scene_remove_instances(scene, &it->handle, 1) == UPK_STALE_HANDLE);
        it->added = !upk_scene_add_instances(scene, &desc, 1, &it->handle);
        it->id = desc.id;
    } else if (fuzz_flag()) {
        upk_scene_move_instances(scene,
                                 &(upk_move){&it->handle, 1, fuzz_flag() ? &desc.position : NULL,
                                             fuzz_flag() ? transform : NULL});
    } else if (fuzz_flag()) {
        it->added = upk_scene_remove_instances(scene, &it->handle, 1) != UPK_OK;
    } else if (!upk_scene_set_id(scene, it->handle, desc.id)) {
        REQUIRE(!upk_scene_set_layers(scene, it->handle, desc.layers));
        it->id = desc.id;
    }
}

/* Enough of them to be sorted into a tree. */
static void add_crowd(void)
{
    upk_instance_desc desc = {meshes[fuzz_below(GEOMETRIES)].handle, fuzz_id()};
    upk_vec3 step = fuzz_vec3();
    for (int i = 0; i < INSTANCES; i++) {
        placement *it = &placements[i];
        desc.position = (upk_vec3){step.x * (i % 5), step.y * (i % 7), step.z * (i % 3)};
        if (!it->added && !upk_scene_add_instances(scene, &desc, 1, &it->handle))
            *it = (placement){it->handle, true, desc.id};
    }
}

static upk_status pick(const upk_query *query)
{
    upk_status status = upk_scene_pick(scene, &view, query, fuzz_result);
    const upk_hit *hit = upk_result_hit(fuzz_result, 0);
    upk_snap snap;
    if (hit && !upk_scene_snap(scene, &view, query, hit, &snap) && snap.vertex_count)
        REQUIRE(snap.vertices[0] < VERTICES && snap.offset <= query->radius);
    return status;
}

static void cast(upk_query query)
{
    upk_ray ray = {fuzz_vec3(), fuzz_vec3()};
    upk_hit hit;
    if (!upk_scene_cast(scene, &query, &ray, 1, &hit, fuzz_result))
        REQUIRE(hit.id == UPK_NONE || hit.id == UPK_BLOCKER || exists(hit.id));
}

/* Doubles cannot place such a triangle's edges to a pixel, so rays and areas may disagree on it. */
static bool has_vast_mesh(void)
{
    for (const mesh *it = meshes; it < meshes + GEOMETRIES; it++)
        for (int i = 0; it->added && i < 3 * VERTICES; i++)
            if (fabsf(it->positions[i]) > 1e12F)
                return true;
    return false;
}

static void call(void)
{
    int choice = fuzz_below(32);
    if (choice < 5) {
        change_geometry(&meshes[fuzz_below(GEOMETRIES)]);
    } else if (choice == 5 && fuzz_flag()) {
        add_crowd();
    } else if (choice < 18) {
        change_instance(&placements[fuzz_below(INSTANCES)]);
    } else if (choice < 28) {
        if (!fuzz_rarely())
            upk_scene_commit(scene);
        upk_query query = fuzz_query();
        if (has_vast_mesh())
            fuzz_check(&query, pick(&query), exists);
        else
            fuzz_pick(pick, query, exists);
    } else if (choice == 28) {
        cast(fuzz_query());
    } else if (choice == 29) {
        upk_scene_index(scene);
    } else if (choice == 30) {
        view = fuzz_view(true);
    } else {
        upk_clip_plane planes[2] = {{fuzz_vec3(), fuzz_vec3()}, {fuzz_vec3(), fuzz_vec3()}};
        size_t count = (size_t)fuzz_below(3);
        if (fuzz_flag())
            upk_scene_set_clip_planes(scene, planes, count);
        else
            upk_scene_clip_instances(scene, &placements[fuzz_below(INSTANCES)].handle, 1, planes,
                                     count);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_begin(data, size);
    memset(meshes, 0, sizeof meshes);
    memset(placements, 0, sizeof placements);
    upk_masks *masks = fuzz_masks();
    view = fuzz_view(true);
    if (!upk_scene_create(&(upk_scene_desc){masks, fuzz_allocator}, &scene))
        while (fuzz_more())
            call();
    upk_scene_destroy(scene);
    upk_masks_destroy(masks);
    fuzz_end();
    return 0;
}
