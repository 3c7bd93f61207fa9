/* Adds, refits and removes geometry. */
#include "scene/corners.h"

/* Its square still fits a float. */
#define MAX_COORDINATE 1e18F

/* So that a tree's places, and its working memory on a 32-bit machine, can be counted. */
#define MAX_PRIMITIVES ((size_t)1 << 29)

upk_shape_data *upk_scene_shape(const upk_scene *scene, upk_geometry geometry)
{
    uint32_t slot = upk_geometry_slot(geometry), generation = (uint32_t)(geometry >> 32);
    bool valid = slot < scene->shapes.count && scene->shapes.at[slot].generation == generation &&
                 generation % 2;
    return valid ? &scene->shapes.at[slot] : NULL;
}

static void bound_primitives_portable(const void *mesh, const uint32_t *items, uint32_t count,
                                      upk_bounds *restrict bounds)
{
    for (uint32_t i = 0; i < count; i++) {
        const float *corners[3];
        upk_find_corners(mesh, items[i], corners);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            float a = corners[0][axis], b = corners[1][axis], c = corners[2][axis];
            float least = UPK_MIN(a, b), most = UPK_MAX(b, c);
            bounds[i].low[axis] = UPK_MIN(least, c);
            bounds[i].high[axis] = UPK_MAX(most, a);
        }
        bounds[i].low[3] = bounds[i].high[3] = 0;
    }
}

#ifdef UPK_AVX2
UPK_AVX2 static void bound_primitives_avx2(const void *mesh, const uint32_t *items, uint32_t count,
                                           upk_bounds *restrict bounds)
{
    for (uint32_t i = 0; i < count; i++) {
        const float *corners[3];
        upk_find_corners(mesh, items[i], corners);
        __m128 a = upk_load_corner(corners[0]), b = upk_load_corner(corners[1]),
               c = upk_load_corner(corners[2]);
        _mm_storeu_ps(bounds[i].low, _mm_min_ps(_mm_min_ps(a, b), c));
        _mm_storeu_ps(bounds[i].high, _mm_max_ps(_mm_max_ps(a, b), c));
    }
}
#endif

/* One corner is enough, since the others are mostly the first of some neighbour. */
static void prefetch_primitives(const void *context, const uint32_t *soon, const uint32_t *later,
                                uint32_t count)
{
    const upk_shape_data *mesh = context;
    for (uint32_t i = 0; i < count; i++) {
        if (mesh->desc.indices)
            UPK_PREFETCH(mesh->desc.indices + (size_t)later[i] * mesh->corners);
        UPK_PREFETCH(upk_vertex_floats(mesh, upk_vertex_index(mesh, soon[i], 0)));
    }
}

static upk_tree_source source_of(const upk_shape_data *mesh)
{
    return (upk_tree_source){UPK_KERNEL(bound_primitives), mesh, .prefetch = prefetch_primitives};
}

static upk_status bound_vertices(const upk_shape_data *mesh, upk_bounds *bounds)
{
    float low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    bool sane = true;
    for (uint32_t i = 0; i < mesh->desc.vertex_count; i++) {
        const float *p = upk_vertex_floats(mesh, i);
        sane &= fabsf(p[0]) + fabsf(p[1]) + fabsf(p[2]) <= MAX_COORDINATE;
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = UPK_MIN(low[axis], p[axis]);
            high[axis] = UPK_MAX(high[axis], p[axis]);
        }
    }
    *bounds = (upk_bounds){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
    return sane ? UPK_OK : UPK_BAD_VERTEX;
}

static double radius_of_mesh(const upk_shape_data *mesh)
{
    upk_vec3 centre = upk_bounds_centre(&mesh->tree.bounds);
    double square = 0;
    for (uint32_t i = 0; i < mesh->desc.vertex_count; i++) {
        upk_vec3 out = upk_sub(upk_widen(upk_vertex_floats(mesh, i)), centre);
        double own = upk_dot(out, out);
        square = UPK_MAX(own, square);
    }
    return sqrt(square);
}

static bool any_beyond(const upk_geometry_desc *desc, size_t count)
{
    uint32_t beyond = 0, limit = (uint32_t)desc->vertex_count;
    size_t i = 0;
    /* Blocks of a fixed size, which compilers vectorise at -O2. */
    for (; desc->indices && count - i >= 64; i += 64)
        for (size_t j = 0; j < 64; j++)
            beyond |= -(uint32_t)(desc->indices[i + j] >= limit);
    for (; i < count; i++)
        beyond |= (desc->indices ? desc->indices[i] : desc->indices_16[i]) >= limit;
    return beyond;
}

static upk_status check_indices(upk_shape_data *mesh)
{
    const upk_geometry_desc *desc = &mesh->desc;
    bool indexed = desc->indices || desc->indices_16;
    size_t count = indexed ? desc->index_count : desc->vertex_count;
    /* Either would otherwise make a mesh that is not the one meant. */
    bool mismatched =
        indexed ? !count && desc->vertex_count : desc->index_count && desc->index_count != count;
    if (mismatched || (desc->indices && desc->indices_16) || count % mesh->corners ||
        count / mesh->corners > MAX_PRIMITIVES)
        return UPK_BAD_INDEX_COUNT;
    mesh->primitive_count = (uint32_t)(count / mesh->corners);

    return indexed && any_beyond(desc, count) ? UPK_BAD_INDEX : UPK_OK;
}

static bool complete_stride(size_t *stride, size_t floats)
{
    *stride = *stride ? *stride : floats * sizeof(float);
    return *stride >= floats * sizeof(float) && *stride % sizeof(float) == 0;
}

static upk_status init_mesh(upk_scene *scene, upk_shape_data *mesh)
{
    upk_geometry_desc *desc = &mesh->desc;
    mesh->corners = 3 - (uint32_t)desc->type;
    desc->width = desc->width == 0 ? 1 : desc->width;
    if (desc->vertex_count && !desc->positions)
        return UPK_NULL_ARGUMENT;
    if (desc->vertex_count >= UINT32_MAX)
        return UPK_TOO_MANY_VERTICES;
    if (!complete_stride(&desc->position_stride, 3) || !complete_stride(&desc->uv_stride, 2))
        return UPK_BAD_STRIDE;
    if (!(desc->width > 0 && desc->width <= UPK_MAX_VIEW_SIZE))
        return UPK_BAD_SIZE;

    upk_bounds around;
    upk_status status = check_indices(mesh);
    if (!status)
        status = bound_vertices(mesh, &around);
    upk_tree_source source = source_of(mesh);
    if (!status)
        status =
            upk_tree_build(&mesh->tree, &scene->allocator, &source, mesh->primitive_count, around);
    if (!status)
        mesh->radius = radius_of_mesh(mesh);
    return status;
}

static upk_status init_solid(upk_shape_data *solid)
{
    upk_geometry_desc *desc = &solid->desc;
    upk_vec3 size = desc->half_size;
    double radius = desc->radius;
    if (!(size.x >= 0 && size.y >= 0 && size.z >= 0 && radius >= 0 &&
          size.x + size.y + size.z + radius <= MAX_COORDINATE))
        return UPK_BAD_SIZE;
    if (desc->type == UPK_GEOMETRY_CUSTOM && !desc->intersect)
        return UPK_NULL_ARGUMENT;

    /* A sphere is a capsule of no length. */
    bool rounded = desc->type == UPK_GEOMETRY_SPHERE || desc->type == UPK_GEOMETRY_CAPSULE;
    desc->half_size =
        rounded ? (upk_vec3){0, desc->type == UPK_GEOMETRY_CAPSULE ? size.y : 0, 0} : size;
    desc->radius = rounded ? radius : 0;
    solid->radius = (upk_length(desc->half_size) + desc->radius) * (1 + 1e-6);
    const double half[3] = {desc->half_size.x, desc->half_size.y, desc->half_size.z};
    for (int axis = 0; axis < 3; axis++) {
        solid->tree.bounds.high[axis] = (float)((half[axis] + desc->radius) * (1 + 1e-6));
        solid->tree.bounds.low[axis] = -solid->tree.bounds.high[axis];
    }
    return UPK_OK;
}

static upk_status init_shape(upk_scene *scene, upk_shape_data *shape)
{
    const upk_geometry_desc *desc = &shape->desc;
    if ((unsigned)desc->type > UPK_GEOMETRY_CUSTOM || (unsigned)desc->wrap_u > UPK_WRAP_MIRROR ||
        (unsigned)desc->wrap_v > UPK_WRAP_MIRROR)
        return UPK_BAD_ENUM;
    if ((desc->mask || desc->keep) &&
        (desc->type != UPK_GEOMETRY_TRIANGLES || (desc->mask && !desc->uvs)))
        return UPK_BAD_CUT_OUT;
    upk_status status = desc->mask ? upk_masks_size(scene->masks, desc->mask, &shape->mask_size.x,
                                                    &shape->mask_size.y)
                                   : UPK_OK;
    if (status)
        return status;
    return desc->type <= UPK_GEOMETRY_POINTS ? init_mesh(scene, shape) : init_solid(shape);
}

static float width_of(const upk_shape_data *shape)
{
    return shape->corners == 1 || shape->corners == 2 ? shape->desc.width : 0;
}

upk_status upk_scene_add_geometry(upk_scene *scene, const upk_geometry_desc *desc,
                                  upk_geometry *geometry)
{
    if (geometry)
        *geometry = 0;
    if (!scene || !desc || !geometry)
        return UPK_NULL_ARGUMENT;
    /* Room in the list of free slots too, so that removing cannot fail. */
    if (!UPK_RESERVE(&scene->allocator, scene->shapes, scene->shapes.count + 1) ||
        !UPK_RESERVE(&scene->allocator, scene->free_shapes, scene->shapes.count + 1))
        return UPK_NO_MEMORY;
    upk_shape_data shape = {*desc, .generation = 1};
    upk_status status = init_shape(scene, &shape);
    if (status)
        return status;

    uint32_t slot = (uint32_t)scene->shapes.count;
    if (scene->free_shapes.count) {
        slot = scene->free_shapes.at[--scene->free_shapes.count];
        shape.generation += scene->shapes.at[slot].generation;
    } else {
        scene->shapes.count++;
    }
    scene->shapes.at[slot] = shape;
    scene->widest = UPK_MAX(width_of(&shape), scene->widest);
    *geometry = upk_make_handle(shape.generation, slot | UPK_GEOMETRY_MARK);
    return UPK_OK;
}

upk_status upk_scene_refit(upk_scene *scene, upk_geometry geometry, const float *positions)
{
    if (!scene)
        return UPK_NULL_ARGUMENT;
    upk_shape_data *mesh = upk_scene_shape(scene, geometry);
    if (!mesh)
        return UPK_STALE_HANDLE;
    if (!mesh->corners)
        return UPK_NOT_A_MESH;

    upk_shape_data moved = *mesh;
    upk_bounds unused;
    moved.desc.positions = positions ? positions : mesh->desc.positions;
    upk_status status = bound_vertices(&moved, &unused);
    if (status)
        return status;
    mesh->desc.positions = moved.desc.positions;
    upk_tree_source source = source_of(mesh);
    upk_tree_refit(&mesh->tree, &source);
    mesh->radius = radius_of_mesh(mesh);
    mesh->refitted = scene->refitted = true;
    scene->committed = false;
    return UPK_OK;
}

upk_status upk_scene_remove_geometry(upk_scene *scene, upk_geometry geometry)
{
    if (!scene)
        return UPK_NULL_ARGUMENT;
    upk_shape_data *shape = upk_scene_shape(scene, geometry);
    if (!shape)
        return UPK_STALE_HANDLE;
    if (shape->instance_count)
        return UPK_IN_USE;

    bool had_width = width_of(shape) > 0;
    upk_tree_free(&shape->tree, &scene->allocator);
    *shape = (upk_shape_data){.generation = shape->generation + 1};
    scene->free_shapes.at[scene->free_shapes.count++] = upk_geometry_slot(geometry);
    for (size_t i = 0; had_width && i < scene->shapes.count; i++)
        scene->widest = UPK_MAX(width_of(&scene->shapes.at[i]), i ? scene->widest : 0);
    return UPK_OK;
}
