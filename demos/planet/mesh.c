#include "mesh.h"

#include <stdlib.h>

/* A polygon has fewer than three indices for each vertex, so one capacity serves both arrays. */
static bool make_room(mesh_data *mesh, uint32_t count)
{
    if (mesh->vertex_count + count <= mesh->capacity)
        return true;
    size_t capacity = 2 * (size_t)mesh->capacity + count;
    mesh_vertex *vertices = realloc(mesh->vertices, capacity * sizeof *vertices);
    if (vertices)
        mesh->vertices = vertices;
    uint32_t *indices = realloc(mesh->indices, 3 * capacity * sizeof *indices);
    if (indices)
        mesh->indices = indices;
    if (vertices && indices)
        mesh->capacity = (uint32_t)capacity;
    return vertices && indices;
}

mesh_vertex *mesh_add_polygon(mesh_data *mesh, const vec3s *corners, uint32_t count, uint32_t color)
{
    if (!make_room(mesh, count)) {
        mesh->out_of_memory = true;
        return NULL;
    }
    uint32_t first = mesh->vertex_count;
    vec3s normal = glms_normalize(
        glms_cross(glms_vec3_sub(corners[1], corners[0]), glms_vec3_sub(corners[2], corners[0])));
    for (uint32_t i = 0; i < count; i++) {
        mesh_vertex *vertex = &mesh->vertices[mesh->vertex_count++];
        *vertex = (mesh_vertex){corners[i], normal};
        color_unpack(color, vertex->color);
    }
    for (uint32_t i = 2; i < count; i++) {
        mesh->indices[mesh->index_count++] = first;
        mesh->indices[mesh->index_count++] = first + i - 1;
        mesh->indices[mesh->index_count++] = first + i;
    }
    return &mesh->vertices[first];
}

void mesh_free(mesh_data *mesh)
{
    free(mesh->vertices);
    free(mesh->indices);
    *mesh = (mesh_data){0};
}

void color_unpack(uint32_t color, uint8_t bytes[4])
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(color >> (24 - 8 * i));
}

uint32_t color_mix(uint32_t from, uint32_t to, float share)
{
    uint32_t mixed = 0;
    for (int shift = 0; shift < 32; shift += 8)
        mixed |=
            (uint32_t)glm_lerpc((float)(from >> shift & 255), (float)(to >> shift & 255), share)
            << shift;
    return mixed;
}
