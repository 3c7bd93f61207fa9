/* The few meshes that everything is made of. Both methods get these very triangles. */
#ifndef RANGE_SHAPES_H
#define RANGE_SHAPES_H

#include <cglm/struct.h>
#include <stdint.h>

/* Each reaches from -1 to 1 along every axis, and the round ones stand on y. */
typedef enum shape_kind {
    SHAPE_BOX,
    SHAPE_BALL,
    SHAPE_DRUM,
    SHAPE_MESA,
    SHAPE_FENCE, /* flat, and cut out by `picket` */
    SHAPE_COUNT
} shape_kind;

enum {
    MAX_SHAPE_VERTICES = 6 * 12 * 8,
    PICKET_WIDTH = 40,
    PICKET_HEIGHT = 180,
    PICKETS_IN_A_FENCE = 6
};

typedef struct shape_vertex {
    vec3s position;
    vec2s uv;
} shape_vertex;

typedef struct shape_mesh {
    shape_vertex vertices[MAX_SHAPE_VERTICES]; /* three for each triangle */
    uint32_t count;
} shape_mesh;

typedef struct shape_set {
    shape_mesh meshes[SHAPE_COUNT];
    uint8_t picket[PICKET_HEIGHT][PICKET_WIDTH][4]; /* RGBA: a slat, with half a gap each side */
} shape_set;

void shapes_build(shape_set *shapes);

#endif
