#include "shapes.h"

#include <assert.h>
#include <string.h>

shape_mesh *shapes_begin(shape_set *shapes, shape_kind shape)
{
    shape_mesh before = shape ? shapes->meshes[shape - 1] : (shape_mesh){0};
    shapes->meshes[shape] = (shape_mesh){.first_vertex = before.first_vertex + before.vertex_count,
                                         .first_index = before.first_index + before.index_count};
    return &shapes->meshes[shape];
}

void shapes_add_vertex(shape_set *shapes, shape_mesh *mesh, shape_vertex vertex)
{
    assert(mesh->first_vertex + mesh->vertex_count < MAX_VERTICES);
    shapes->vertices[mesh->first_vertex + mesh->vertex_count++] = vertex;
}

void shapes_add_quad(shape_set *shapes, shape_mesh *mesh, const int corners[4])
{
    static const int order[] = {0, 1, 2, 0, 2, 3};
    assert(mesh->first_index + mesh->index_count + 6 <= MAX_INDICES);
    for (int i = 0; i < 6; i++)
        shapes->indices[mesh->first_index + mesh->index_count++] =
            (uint16_t)(mesh->first_vertex + corners[order[i]]);
}

const shape_vertex *shapes_vertices(const shape_set *shapes, shape_kind shape)
{
    return &shapes->vertices[shapes->meshes[shape].first_vertex];
}

static shape_vertex turned(vec2s point, int side, int sides)
{
    float angle = 2 * GLM_PIf * ((float)side + 0.5F) / (float)sides;
    return (shape_vertex){{{point.x * sinf(angle), point.y, point.x * cosf(angle)}}};
}

/* Turns a profile of (radius, height), from the bottom up, around y. */
static void lathe(shape_set *shapes, shape_kind shape, const vec2s *profile, int count, int sides)
{
    shape_mesh *mesh = shapes_begin(shapes, shape);
    for (int i = 0; i < count * sides; i++)
        shapes_add_vertex(shapes, mesh, turned(profile[i / sides], i % sides, sides));
    for (int i = 0; i < (count - 1) * sides; i++) {
        int next = i - i % sides + (i + 1) % sides;
        shapes_add_quad(shapes, mesh, (int[]){i, next, next + sides, i + sides});
    }
}

static void build_prism(shape_set *shapes, shape_kind shape, float radius, int sides)
{
    lathe(shapes, shape, (vec2s[]){{{0, -1}}, {{radius, -1}}, {{radius, 1}}, {{0, 1}}}, 4, sides);
}

static void build_ball(shape_set *shapes)
{
    vec2s profile[9];
    for (int i = 0; i < 9; i++)
        profile[i] = (vec2s){{sinf(GLM_PIf * (float)i / 8), -cosf(GLM_PIf * (float)i / 8)}};
    lathe(shapes, SHAPE_BALL, profile, 9, 12);
}

/* A texel is a centimetre. */
static void paint_picket(uint8_t rgba[4], int x, int y)
{
    int from_middle = abs(2 * x + 1 - PICKET_WIDTH) / 2;
    bool slat = from_middle < 7 && from_middle < y * 2 / 3;
    bool rail = (y >= 52 && y < 60) || (y >= 140 && y < 148);
    uint8_t shade = slat ? (uint8_t)(255 - 7 * ((x * x + y / 23) % 4)) : 170;
    memset(rgba, from_middle == 6 ? 195 : shade, 3);
    rgba[3] = slat || rail ? 255 : 0;
}

void shapes_build(shape_set *shapes)
{
    static const vec2s mesa[] = {{{1, -1}},       {{0.68F, -0.3F}}, {{0.62F, 0.45F}},
                                 {{0.54F, 0.5F}}, {{0.5F, 1}},      {{0, 1}}};
    static const shape_vertex fence[] = {{{{-1, -1, 0}}, {{0, 1}}},
                                         {{{1, -1, 0}}, {{PICKETS_IN_A_FENCE, 1}}},
                                         {{{1, 1, 0}}, {{PICKETS_IN_A_FENCE, 0}}},
                                         {{{-1, 1, 0}}, {{0, 0}}}};
    build_prism(shapes, SHAPE_BOX, GLM_SQRT2f, 4);
    build_ball(shapes);
    build_prism(shapes, SHAPE_DRUM, 1, 16);
    lathe(shapes, SHAPE_MESA, mesa, sizeof mesa / sizeof *mesa, 7);
    shape_mesh *panel = shapes_begin(shapes, SHAPE_FENCE);
    for (int i = 0; i < 4; i++)
        shapes_add_vertex(shapes, panel, fence[i]);
    shapes_add_quad(shapes, panel, (int[]){0, 1, 2, 3});
    for (int y = 0; y < PICKET_HEIGHT; y++)
        for (int x = 0; x < PICKET_WIDTH; x++)
            paint_picket(shapes->picket[y][x], x, y);
}
