/* Checks a mesh's arrays, and bounds them. */
#include "base/checks.h"
#include "shapes/mesh.h"
#include "simd/simd.h"

/* This keeps a tree's size in words, and its working memory on a 32-bit machine, from
 * overflowing. */
#define MAX_PRIMITIVES ((size_t)1 << 29)

/* Primitives */

static UPK_INLINE void bound_corners(const upk_shape_data *mesh, uint32_t corner_count,
                                     const uint32_t *items, uint32_t count,
                                     upk_bounds *restrict bounds)
{
    for (uint32_t i = 0; i < count; i++) {
        const float *first, *second, *third;
        upk_find_corners(mesh, corner_count, items[i], &first, &second, &third);
        upk_xyz a = upk_xyz_load(first), b = upk_xyz_load(second), c = upk_xyz_load(third);
        upk_xyz_store_padded(bounds[i].low, upk_xyz_min(upk_xyz_min(a, b), c));
        upk_xyz_store_padded(bounds[i].high, upk_xyz_max(upk_xyz_max(a, b), c));
    }
}

static void bound_primitives(const void *context, const uint32_t *items, uint32_t count,
                             upk_bounds *bounds)
{
    UPK_COUNT(primitives, count);
    const upk_shape_data *mesh = context;
    if (mesh->corner_count == 3)
        bound_corners(mesh, 3, items, count, bounds);
    else
        bound_corners(mesh, mesh->corner_count, items, count, bounds);
}

/* Prefetching the first corner is enough, since the others are usually the first corner of a
 * neighbour. */
static void prefetch_primitives(const void *context, const uint32_t *items, uint32_t count,
                                bool second)
{
    const upk_shape_data *mesh = context;
    for (uint32_t i = 0; second && i < count; i++)
        UPK_PREFETCH(upk_vertex_floats(mesh, upk_vertex_index(mesh, items[i], 0)));
    for (uint32_t i = 0; !second && mesh->desc.indices && i < count; i++)
        UPK_PREFETCH(mesh->desc.indices + (size_t)items[i] * mesh->corner_count);
}

upk_static_items upk_mesh_items(const upk_shape_data *mesh)
{
    return (upk_static_items){bound_primitives, prefetch_primitives, mesh};
}

/* Vertices */

/* The vertices to read for a mesh's bounds: all of them, unless it has fewer indices than that. It
 * is then a small part of a large buffer, and only those that it names are read. */
typedef struct vertex_list {
    const upk_shape_data *mesh;
    size_t count;
    bool by_index;
} vertex_list;

static vertex_list list_vertices(const upk_shape_data *mesh, bool only_named)
{
    size_t named = (size_t)mesh->primitive_count * mesh->corner_count;
    bool by_index = (mesh->desc.indices || mesh->desc.indices_16) &&
                    (only_named || named < mesh->desc.vertex_count);
    return (vertex_list){mesh, by_index ? named : mesh->desc.vertex_count, by_index};
}

static inline size_t listed_vertex(vertex_list list, size_t i)
{
    const upk_geometry_desc *desc = &list.mesh->desc;
    return !list.by_index ? i : desc->indices ? desc->indices[i] : desc->indices_16[i];
}

/* Bounds all the vertices, and returns true if they are certainly valid. It has no branch per
 * vertex, since it is the whole cost of refitting a mesh with no BVH. It detects NaN and infinity
 * by multiplying by 0, which gives 0 for any finite number. */
static bool bound_all_vertices(const upk_shape_data *mesh, upk_bounds *bounds)
{
    upk_xyz zero = upk_xyz_splat(0), low[2], high[2], sums[2] = {zero, zero};
    size_t count = mesh->desc.vertex_count;
    low[0] = low[1] = high[0] = high[1] = upk_xyz_load(upk_vertex_floats(mesh, count - 1));
    sums[0] = upk_xyz_mul(low[0], zero);
    /* Every vertex but the last can be loaded as four floats without reading past the array. */
    for (size_t i = 0; i + 1 < count; i += 2) {
        UPK_PREFETCH_AHEAD(upk_vertex_floats(mesh, i));
        UPK_UNROLL
        for (size_t j = 0; j < 2; j++) {
            upk_xyz point = upk_xyz_load_padded(upk_vertex_floats(mesh, UPK_MIN(i + j, count - 2)));
            low[j] = upk_xyz_min(low[j], point);
            high[j] = upk_xyz_max(high[j], point);
            sums[j] = upk_xyz_add(sums[j], upk_xyz_mul(point, zero));
        }
    }
    upk_xyz_store_padded(bounds->low, upk_xyz_min(low[0], low[1]));
    upk_xyz_store_padded(bounds->high, upk_xyz_max(high[0], high[1]));
    bounds->low[3] = bounds->high[3] = 0;
    float farthest[4];
    upk_xyz_store_padded(farthest, upk_xyz_add(sums[0], sums[1]));
    for (int axis = 0; axis < 3; axis++)
        farthest[axis] += UPK_MAX(bounds->high[axis], -bounds->low[axis]);
    return upk_is_sound_vertex(farthest);
}

/* Returns the first vertex that is not finite, or SIZE_MAX. */
static size_t bound_vertices(vertex_list list, upk_bounds *bounds)
{
    UPK_COUNT(primitives, list.count);
    if (!list.by_index && list.count && bound_all_vertices(list.mesh, bounds))
        return SIZE_MAX;
    upk_xyz low = upk_xyz_splat(INFINITY), high = upk_xyz_splat(-INFINITY);
    for (size_t i = 0; i < list.count; i++) {
        const float *p = upk_vertex_floats(list.mesh, listed_vertex(list, i));
        if (!upk_is_sound_vertex(p))
            return listed_vertex(list, i);
        low = upk_xyz_min(low, upk_xyz_load(p));
        high = upk_xyz_max(high, upk_xyz_load(p));
    }
    upk_xyz_store_padded(bounds->low, low);
    upk_xyz_store_padded(bounds->high, high);
    return SIZE_MAX;
}

upk_status upk_mesh_check_vertices(const upk_shape_data *mesh, upk_bounds *around,
                                   size_t *bad_entry)
{
    *bad_entry = bound_vertices(list_vertices(mesh, false), around);
    if (*bad_entry != SIZE_MAX) /* the bad vertex may be one that no index uses */
        *bad_entry = bound_vertices(list_vertices(mesh, true), around);
    return *bad_entry == SIZE_MAX ? UPK_OK : UPK_BAD_VERTEX;
}

void upk_take_box_of_tree(upk_shape_data *shape)
{
    upk_box box = upk_box_of_bounds(&shape->tree.bounds);
    shape->centre = upk_box_centre(&box);
    shape->half_size = upk_box_half_size(&box);
    shape->radius = upk_length(shape->half_size) * (1 + 0x1p-40);
}

void upk_mesh_take_bounds(upk_shape_data *mesh)
{
    mesh->empty = !mesh->primitive_count;
    if (!mesh->empty)
        upk_take_box_of_tree(mesh);
    if (mesh->empty || mesh->desc.no_tree)
        return;

    vertex_list list = list_vertices(mesh, false);
    double square = 0, most = upk_dot(mesh->half_size, mesh->half_size);
    for (size_t i = 0; i < list.count; i++) {
        upk_vec3 out =
            upk_sub(upk_widen(upk_vertex_floats(mesh, listed_vertex(list, i))), mesh->centre);
        square = UPK_MAX(upk_dot(out, out), square);
    }
    mesh->radius = sqrt(UPK_MIN(square, most)) * (1 + 0x1p-40);
}

/* Indices */

/* The position of the first index that is out of range, or SIZE_MAX. */
static size_t find_bad_index(const upk_geometry_desc *desc, size_t count)
{
    uint32_t limit = (uint32_t)desc->vertex_count;
    size_t i = 0;
    /* Blocks of a fixed size, which compilers vectorise at -O2. */
    for (; desc->indices && count - i >= 64; i += 64) {
        uint32_t beyond = 0;
        for (size_t j = 0; j < 64; j += 16)
            UPK_PREFETCH_AHEAD(desc->indices + i + j);
        for (size_t j = 0; j < 64; j++)
            beyond |= -(uint32_t)(desc->indices[i + j] >= limit);
        if (beyond)
            break;
    }
    for (; i < count; i++)
        if ((desc->indices ? desc->indices[i] : desc->indices_16[i]) >= limit)
            return i;
    return SIZE_MAX;
}

static upk_status check_indices(upk_shape_data *mesh, size_t *bad_entry)
{
    const upk_geometry_desc *desc = &mesh->desc;
    bool indexed = desc->indices || desc->indices_16;
    size_t count = indexed ? desc->index_count : desc->vertex_count;
    /* Accepting either mismatch would silently make a different mesh from the one intended. */
    bool mismatched =
        indexed ? !count && desc->vertex_count : desc->index_count && desc->index_count != count;
    if (mismatched || (desc->indices && desc->indices_16) || count % mesh->corner_count ||
        count / mesh->corner_count > MAX_PRIMITIVES)
        return UPK_BAD_INDEX_COUNT;
    mesh->primitive_count = (uint32_t)(count / mesh->corner_count);
    *bad_entry = indexed ? find_bad_index(desc, count) : SIZE_MAX;
    return *bad_entry == SIZE_MAX ? UPK_OK : UPK_BAD_INDEX;
}

upk_status upk_mesh_init(upk_shape_data *mesh, const upk_allocator *allocator, size_t *bad_entry)
{
    upk_geometry_desc *desc = &mesh->desc;
    desc->width = desc->width == 0 ? 1 : desc->width;
    if (desc->vertex_count && !desc->positions)
        return UPK_NULL_ARGUMENT;
    if (desc->vertex_count >= UINT32_MAX)
        return UPK_TOO_MANY_VERTICES;
    if (!upk_complete_stride(&desc->position_stride, 3, sizeof(float)) ||
        !upk_complete_stride(&desc->uv_stride, 2, sizeof(float)))
        return UPK_BAD_STRIDE;
    if (!upk_is_width(desc->width))
        return UPK_BAD_SIZE;

    upk_bounds around;
    upk_static_items items = upk_mesh_items(mesh);
    upk_status status = check_indices(mesh, bad_entry);
    if (!status)
        status = upk_mesh_check_vertices(mesh, &around, bad_entry);
    if (status)
        return status;
    mesh->tree.bounds = around;
    if (!desc->no_tree)
        status = upk_static_build(&mesh->tree, allocator, &items, mesh->primitive_count, around);
    if (!status)
        upk_mesh_take_bounds(mesh);
    return status;
}
