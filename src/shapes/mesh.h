/* What triangles, lines and points share: borrowed arrays, and a BVH over them. */
#ifndef UPK_SHAPES_MESH_H
#define UPK_SHAPES_MESH_H

#include "shapes/placed.h"

static inline uint32_t upk_vertex_index(const upk_shape_data *mesh, uint32_t primitive,
                                        uint32_t corner)
{
    size_t index = (size_t)primitive * mesh->corner_count + corner;
    return mesh->desc.indices      ? mesh->desc.indices[index]
           : mesh->desc.indices_16 ? mesh->desc.indices_16[index]
                                   : (uint32_t)index;
}

static inline const float *upk_vertex_floats(const upk_shape_data *mesh, size_t vertex)
{
    return (const float *)((const char *)mesh->desc.positions +
                           vertex * mesh->desc.position_stride);
}

/* The addresses of a primitive's corners, where each has `count`. A line repeats its second, and a
 * point its only one. */
static UPK_INLINE void upk_find_corners(const upk_shape_data *mesh, uint32_t count,
                                        uint32_t primitive, const float **first,
                                        const float **second, const float **third)
{
    const uint32_t *indices = mesh->desc.indices;
    const uint16_t *indices_16 = mesh->desc.indices_16;
    size_t a = (size_t)primitive * count, b = a + count / 2, c = a + count - 1;
    if (indices)
        a = indices[a], b = indices[b], c = indices[c];
    else if (indices_16)
        a = indices_16[a], b = indices_16[b], c = indices_16[c];
    *first = upk_vertex_floats(mesh, a);
    *second = upk_vertex_floats(mesh, b);
    *third = upk_vertex_floats(mesh, c);
}

/* Three corners for each of up to UPK_TREE_BATCH primitives, where the vertices are `computed`. */
void upk_compute_corners(const upk_shape_data *mesh, const uint32_t *primitives, uint32_t count,
                         upk_vec3 *corners);

/* The same corners, in the geometry's own space. */
static UPK_INLINE void upk_read_corners(const upk_shape_data *mesh, uint32_t primitive,
                                        upk_vec3 corners[3])
{
    if (mesh->computed) {
        upk_compute_corners(mesh, &(const uint32_t){primitive}, 1, corners);
        return;
    }
    const float *a, *b, *c;
    upk_find_corners(mesh, mesh->corner_count, primitive, &a, &b, &c);
    corners[0] = upk_widen(a);
    corners[1] = upk_widen(b);
    corners[2] = upk_widen(c);
}

/* The largest absolute coordinate of the corners, on each axis. */
static UPK_INLINE upk_vec3 upk_corners_extent(const upk_vec3 corners[3])
{
    upk_vec3 a = upk_abs(corners[0]), b = upk_abs(corners[1]), c = upk_abs(corners[2]);
    a = (upk_vec3){UPK_MAX(a.x, b.x), UPK_MAX(a.y, b.y), UPK_MAX(a.z, b.z)};
    return (upk_vec3){UPK_MAX(a.x, c.x), UPK_MAX(a.y, c.y), UPK_MAX(a.z, c.z)};
}

static UPK_INLINE upk_vec3 upk_corners_rounding(const upk_placed *placed, const upk_vec3 corners[3])
{
    return upk_placed_rounding(placed, upk_corners_extent(corners));
}

/* A triangle's world-space normal, whose length is twice its area. False if it is degenerate in
 * world space. */
static UPK_INLINE bool upk_triangle_normal(const upk_placed *placed, const upk_vec3 corners[3],
                                           upk_vec3 *normal)
{
    /* The edges are computed before the transform, so that a large translation cannot round them
     * away. */
    upk_vec3 a = upk_placed_vector(placed, upk_sub(corners[1], corners[0]));
    upk_vec3 b = upk_placed_vector(placed, upk_sub(corners[2], corners[0]));
    *normal = upk_cross(a, b);
    return upk_dot(*normal, *normal) > 1e-28 * upk_dot(a, a) * upk_dot(b, b);
}

/* What a upk_primitive's `complete` does, for a triangle with these corners. */
static UPK_INLINE bool upk_complete_triangle(const upk_placed *placed, const upk_lens *lens,
                                             const upk_camera *camera, const upk_vec3 corners[3],
                                             upk_primitive *triangle)
{
    upk_vec3 normal;
    if (!upk_triangle_normal(placed, corners, &normal))
        return false;
    if (placed->culled &&
        upk_placed_culls(placed, normal,
                         upk_camera_towards(camera, upk_placed_point(placed, corners[0]))))
        return false;
    UPK_UNROLL
    for (int i = 0; i < 3; i++)
        triangle->corners[i].z = upk_row_at(lens->z, corners[i]);
    upk_narrow_normal(normal, triangle->sample.normal);
    triangle->plane_rounding = upk_dot(upk_abs(normal), upk_corners_rounding(placed, corners));
    triangle->area = upk_taxicab_length(normal);
    return true;
}

static inline bool upk_mesh_has_holes(const upk_placed *placed)
{
    return placed->clip_set_count || placed->shape->desc.mask || placed->shape->desc.keep;
}

/* mesh_data.c */

/* A kind's `init`, once it has set `corner_count`. */
upk_status upk_mesh_init(upk_shape_data *mesh, const upk_allocator *allocator, size_t *bad_entry);

/* Fills in a stride's default. False if the stride is too small, or is misaligned. */
static inline bool upk_complete_stride(size_t *stride, size_t count, size_t number_size)
{
    *stride = *stride ? *stride : count * number_size;
    return *stride >= count * number_size && *stride % number_size == 0;
}

static inline bool upk_is_sound_vertex(const float *point)
{
    return fabsf(point[0]) + fabsf(point[1]) + fabsf(point[2]) <= UPK_MAX_COORDINATE;
}

upk_status upk_mesh_check_vertices(const upk_shape_data *mesh, upk_bounds *around,
                                   size_t *bad_entry);
upk_static_items upk_mesh_items(const upk_shape_data *mesh);

/* These set the shape's bounding box from its tree. The second also computes its radius. */
void upk_take_box_of_tree(upk_shape_data *shape);
void upk_mesh_take_bounds(upk_shape_data *mesh);

/* mesh_refit.c */
upk_status upk_mesh_refit(upk_shape_data *mesh, const float *positions, size_t *bad_entry);
upk_status upk_mesh_refit_vertices(upk_shape_data *mesh, const upk_allocator *allocator,
                                   const uint32_t *vertices, size_t count, size_t *bad_entry);

/* Does one time slice of the BVH build of a mesh that has `no_tree`. */
upk_status upk_mesh_build(upk_shape_data *mesh, const upk_allocator *allocator);

/* triangles.c and triangles_packet.c: entries for the table of any kind that is made of
 * triangles. */
bool upk_triangles_cast(const upk_placed *placed, const upk_probe *probe, double end, bool any,
                        upk_contact *contact);
bool upk_triangles_cast_packet(const upk_placed *placed, upk_packet *packet);
bool upk_triangles_rasterise(const upk_placed *placed, const upk_lens *lens, upk_raster *raster);
void upk_triangles_locate(const upk_placed *placed, const upk_probe *probe, uint32_t primitive,
                          upk_contact *contact);

/* mesh.c */

/* Whether a place on a primitive of a upk_placed is neither cut out nor clipped. */
bool upk_mesh_keeps(const void *placed, uint32_t primitive, upk_vec2 weights);

typedef struct upk_mesh_drawing {
    const upk_placed *placed;
    const upk_lens *lens;
    upk_raster *raster;
    double margin; /* how many pixels distant primitives extend beyond their corners */
} upk_mesh_drawing;

static inline upk_mesh_drawing upk_mesh_start_drawing(const upk_placed *placed,
                                                      const upk_lens *lens, upk_raster *raster)
{
    return (upk_mesh_drawing){placed, lens, raster, upk_placed_margin(placed, raster, 1e100)};
}

/* Hands the primitives that may show to `draw`, the nearer first. False if that stopped it. */
bool upk_mesh_rasterise(const upk_mesh_drawing *drawing,
                        bool (*draw)(void *context, const uint32_t *primitives, uint32_t count),
                        void *context);

/* Entries for each mesh kind's table. */
bool upk_mesh_sweep(const upk_placed *placed, const upk_probe *probe, double end, bool any,
                    upk_contact *contact);
bool upk_mesh_find_any_point(const upk_placed *placed, const upk_camera *camera,
                             upk_contact *contact);
bool upk_mesh_is_within(const upk_placed *placed, upk_row plane);
void upk_mesh_describe(const upk_shape_data *mesh, const upk_contact *contact, upk_hit *hit);
bool upk_mesh_sweep_primitives(const upk_placed *placed, const upk_sweep *sweep);
void upk_mesh_read_vertices(const upk_shape_data *mesh, const uint32_t *primitives, uint32_t count,
                            uint32_t *vertices);
void upk_mesh_read_positions(const upk_shape_data *mesh, const uint32_t *vertices, uint32_t count,
                             upk_vec3 *positions);

#endif
