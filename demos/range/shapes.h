/* The few meshes that everything is made of. Both methods get these very triangles. */
#ifndef RANGE_SHAPES_H
#define RANGE_SHAPES_H

#include <cglm/struct.h>
#include <stdint.h>

#define XYZ(x, y, z) ((vec3s){{(float)(x), (float)(y), (float)(z)}})

/* Up to the fence, each reaches from -1 to 1 along every axis, and the round ones stand on y. */
typedef enum shape_kind {
    SHAPE_BOX,
    SHAPE_BALL,
    SHAPE_DRUM,
    SHAPE_MESA,
    SHAPE_FENCE, /* flat, and cut out by `picket` */
    SHAPE_HILLS,
    SHAPE_DANCER,
    SHAPE_COUNT
} shape_kind;

enum {
    MAX_VERTICES = 10000, /* of all the shapes together */
    MAX_INDICES = 6 * MAX_VERTICES,
    PICKET_WIDTH = 40,
    PICKET_HEIGHT = 180,
    PICKETS_IN_A_FENCE = 6
};

typedef struct shape_vertex {
    vec3s position;
    vec2s uv;
    uint8_t tint[4];               /* RGB, and how much that covers the part's paint */
    uint8_t joints[2], weights[2]; /* the weights add up to 255, or to 0 where no bone moves it */
} shape_vertex;

/* A shape's share of the set's arrays. */
typedef struct shape_mesh {
    int first_vertex, vertex_count;
    int first_index, index_count;
} shape_mesh;

typedef struct shape_set {
    shape_vertex vertices[MAX_VERTICES];
    uint16_t indices[MAX_INDICES]; /* three for each triangle, into all of `vertices` */
    shape_mesh meshes[SHAPE_COUNT];
    uint8_t picket[PICKET_HEIGHT][PICKET_WIDTH][4]; /* RGBA: a slat, with half a gap each side */
} shape_set;

/* Builds the shapes up to the fence. */
void shapes_build(shape_set *shapes);

/* Shapes are built one at a time, in the order of their kinds. A quad's corners go anticlockwise,
 * and count from the mesh's first vertex. It is cut between the first and the third. */
shape_mesh *shapes_begin(shape_set *shapes, shape_kind shape);
void shapes_add_vertex(shape_set *shapes, shape_mesh *mesh, shape_vertex vertex);
void shapes_add_quad(shape_set *shapes, shape_mesh *mesh, const int corners[4]);

const shape_vertex *shapes_vertices(const shape_set *shapes, shape_kind shape);

#endif
