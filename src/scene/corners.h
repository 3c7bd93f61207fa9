/* Reads the corners of a mesh's primitives from the arrays that it borrows. */
#ifndef UPK_SCENE_CORNERS_H
#define UPK_SCENE_CORNERS_H

#include "base/cpu.h"
#include "scene/scene.h"

static inline uint32_t upk_vertex_index(const upk_shape_data *mesh, uint32_t primitive,
                                        uint32_t corner)
{
    size_t index = (size_t)primitive * mesh->corners + corner;
    return mesh->desc.indices      ? mesh->desc.indices[index]
           : mesh->desc.indices_16 ? mesh->desc.indices_16[index]
                                   : (uint32_t)index;
}

static inline const float *upk_vertex_floats(const upk_shape_data *mesh, size_t vertex)
{
    return (const float *)((const char *)mesh->desc.positions +
                           vertex * mesh->desc.position_stride);
}

static inline upk_vec3 upk_corner(const upk_shape_data *mesh, uint32_t primitive, uint32_t corner)
{
    return upk_widen(upk_vertex_floats(mesh, upk_vertex_index(mesh, primitive, corner)));
}

/* All three at once. A line repeats its second, and a point its only one. */
static UPK_INLINE void upk_find_corners(const upk_shape_data *mesh, uint32_t primitive,
                                        const float *corners[3])
{
    const uint32_t *indices = mesh->desc.indices;
    const uint16_t *indices_16 = mesh->desc.indices_16;
    size_t a = (size_t)primitive * mesh->corners, b = a + mesh->corners / 2,
           c = a + mesh->corners - 1;
    if (indices)
        a = indices[a], b = indices[b], c = indices[c];
    else if (indices_16)
        a = indices_16[a], b = indices_16[b], c = indices_16[c];
    corners[0] = upk_vertex_floats(mesh, a);
    corners[1] = upk_vertex_floats(mesh, b);
    corners[2] = upk_vertex_floats(mesh, c);
}

#ifdef UPK_AVX2
/* With 0 in the fourth lane. Nothing past the three floats is read, since they are borrowed. */
UPK_AVX2 static UPK_INLINE __m128 upk_load_corner(const float *corner)
{
    return _mm_maskload_ps(corner, _mm_setr_epi32(-1, -1, -1, 0));
}
#endif

#endif
