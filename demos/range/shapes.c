#include "shapes.h"

#include <string.h>

/* The corners go anticlockwise. */
static void add_quad(shape_mesh *mesh, const shape_vertex corners[4])
{
    static const int order[] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 6; i++)
        mesh->vertices[mesh->count++] = corners[order[i]];
}

static shape_vertex turned(vec2s point, int side, int sides)
{
    float angle = 2 * GLM_PIf * ((float)(side % sides) + 0.5F) / (float)sides;
    return (shape_vertex){{{point.x * sinf(angle), point.y, point.x * cosf(angle)}}};
}

/* Turns a profile of (radius, height), from the bottom up, around y. */
static void lathe(shape_mesh *mesh, const vec2s *profile, int count, int sides)
{
    for (const vec2s *low = profile; low + 1 < profile + count; low++)
        for (int i = 0; i < sides; i++)
            add_quad(mesh,
                     (shape_vertex[]){turned(low[0], i, sides), turned(low[0], i + 1, sides),
                                      turned(low[1], i + 1, sides), turned(low[1], i, sides)});
}

static void build_prism(shape_mesh *mesh, float radius, int sides)
{
    lathe(mesh, (vec2s[]){{{0, -1}}, {{radius, -1}}, {{radius, 1}}, {{0, 1}}}, 4, sides);
}

static void build_ball(shape_mesh *mesh)
{
    vec2s profile[9];
    for (int i = 0; i < 9; i++)
        profile[i] = (vec2s){{sinf(GLM_PIf * (float)i / 8), -cosf(GLM_PIf * (float)i / 8)}};
    lathe(mesh, profile, 9, 12);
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
    build_prism(&shapes->meshes[SHAPE_BOX], GLM_SQRT2f, 4);
    build_ball(&shapes->meshes[SHAPE_BALL]);
    build_prism(&shapes->meshes[SHAPE_DRUM], 1, 16);
    lathe(&shapes->meshes[SHAPE_MESA], mesa, sizeof mesa / sizeof *mesa, 7);
    add_quad(&shapes->meshes[SHAPE_FENCE], fence);
    for (int y = 0; y < PICKET_HEIGHT; y++)
        for (int x = 0; x < PICKET_WIDTH; x++)
            paint_picket(shapes->picket[y][x], x, y);
}
