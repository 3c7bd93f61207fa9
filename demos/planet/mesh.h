/* Flat-shaded triangles, gathered for one upload. */
#ifndef PLANET_MESH_H
#define PLANET_MESH_H

#include <cglm/struct.h>
#include <stdint.h>

typedef struct mesh_vertex {
    vec3s position, normal;
    vec2s facade;     /* on a wall, in windows across and up; otherwise 0 */
    uint8_t color[4]; /* alpha is how much of its instance's paint it takes */
} mesh_vertex;

typedef struct mesh_data {
    mesh_vertex *vertices;
    uint32_t *indices;
    uint32_t vertex_count, index_count, capacity;
    bool out_of_memory;
} mesh_data;

/* A run of indices. */
typedef struct mesh_range {
    uint32_t first, count;
} mesh_range;

/* Adds a convex polygon, anticlockwise from outside, and returns its vertices, or NULL. Colours are
 * 0xRRGGBBAA. */
mesh_vertex *mesh_add_polygon(mesh_data *mesh, const vec3s *corners, uint32_t count,
                              uint32_t color);
void mesh_free(mesh_data *mesh);

void color_unpack(uint32_t color, uint8_t bytes[4]);
uint32_t color_mix(uint32_t from, uint32_t to, float share);

#endif
