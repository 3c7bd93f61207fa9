#include "hills.h"

/* In metres. */
#define SPACING 0.75F
#define LEFT (-48.0F)
#define BACK (-67.0F)
#define CRATER_RADIUS 1.4F
#define CRATER_DEPTH 0.6F

/* The rim is below the flat ground, so that no edge shows. */
static float natural_height(int column, int row)
{
    float x = LEFT + SPACING * (float)column, z = BACK + SPACING * (float)row;
    float ridge = powf(fabsf(sinf(GLM_PIf * (float)row / (HILL_ROWS - 1))), 1.5F);
    float summits = 6 + 1.5F * sinf(0.2F * x - 2.2F + 0.05F * z) + 0.7F * sinf(0.37F * x + 1);
    float knolls = 0.6F * sinf(0.45F * x + 0.2F * z) * sinf(0.5F * z - 0.1F * x);
    return ridge * glm_smoothstep(0, 22, -LEFT - fabsf(x)) * (summits + knolls) - 0.2F;
}

/* Sand gives way to dry grass, and what has been dug up is dark. */
static void set_vertex(shape_set *shapes, int column, int row, float depth)
{
    float height = natural_height(column, row);
    float patches = sinf(0.31F * (float)column + 2 * sinf(0.23F * (float)row));
    vec3s color = glms_vec3_lerp(XYZ(233, 188, 128), XYZ(150, 172, 88),
                                 glm_smoothstep(0.8F, 4.5F, height + 0.7F * patches));
    color = glms_vec3_lerp(color, XYZ(104, 66, 46), depth / CRATER_DEPTH);
    shapes->vertices[shapes->meshes[SHAPE_HILLS].first_vertex + row * HILL_COLUMNS + column] =
        (shape_vertex){XYZ(column, height - depth, row),
                       .tint = {(uint8_t)color.r, (uint8_t)color.g, (uint8_t)color.b, 255}};
}

static float height_of(const shape_set *shapes, int column, int row)
{
    return shapes_vertices(shapes, SHAPE_HILLS)[row * HILL_COLUMNS + column].position.y;
}

upk_irect hills_restore(shape_set *shapes)
{
    for (int row = 0; row < HILL_ROWS; row++)
        for (int column = 0; column < HILL_COLUMNS; column++)
            set_vertex(shapes, column, row, 0);
    return (upk_irect){0, 0, HILL_COLUMNS, HILL_ROWS};
}

/* Each cell is cut along the diagonal that a upk_heightfield takes by default. */
void hills_build(shape_set *shapes)
{
    shape_mesh *mesh = shapes_begin(shapes, SHAPE_HILLS);
    mesh->vertex_count = HILL_COLUMNS * HILL_ROWS;
    hills_restore(shapes);
    for (int row = 0; row + 1 < HILL_ROWS; row++) {
        for (int column = 0; column + 1 < HILL_COLUMNS; column++) {
            int least = row * HILL_COLUMNS + column, below = least + HILL_COLUMNS;
            shapes_add_quad(shapes, mesh, (int[]){below, below + 1, least + 1, least});
        }
    }
}

mat4s hills_transform(void)
{
    return glms_scale(glms_translate_make(XYZ(LEFT, 0, BACK)), XYZ(SPACING, 1, SPACING));
}

vec3s hills_ground(const shape_set *shapes, float x, float z)
{
    float u = (x - LEFT) / SPACING, v = (z - BACK) / SPACING;
    if (u < 0 || v < 0 || u >= HILL_COLUMNS - 1 || v >= HILL_ROWS - 1)
        return XYZ(x, 0, z);
    int column = (int)u, row = (int)v;
    u -= (float)column;
    v -= (float)row;
    float right = height_of(shapes, column + 1, row), below = height_of(shapes, column, row + 1);
    float height = u + v <= 1 ? (1 - u - v) * height_of(shapes, column, row) + u * right + v * below
                              : (u + v - 1) * height_of(shapes, column + 1, row + 1) +
                                    (1 - v) * right + (1 - u) * below;
    return XYZ(x, fmaxf(height, 0), z);
}

/* Craters that overlap grow wider, but no deeper. */
upk_irect hills_dig(shape_set *shapes, upk_vec3 at)
{
    const float reach = CRATER_RADIUS / SPACING;
    float u = ((float)at.x - LEFT) / SPACING, v = ((float)at.z - BACK) / SPACING;
    int left = (int)glm_clamp(ceilf(u - reach), 0, HILL_COLUMNS);
    int right = (int)glm_clamp(ceilf(u + reach), 0, HILL_COLUMNS);
    int top = (int)glm_clamp(ceilf(v - reach), 0, HILL_ROWS);
    int bottom = (int)glm_clamp(ceilf(v + reach), 0, HILL_ROWS);
    for (int row = top; row < bottom; row++) {
        for (int column = left; column < right; column++) {
            float out = hypotf((float)column - u, (float)row - v) / reach;
            float depth = CRATER_DEPTH * (1 - out * out);
            if (natural_height(column, row) - depth < height_of(shapes, column, row))
                set_vertex(shapes, column, row, depth);
        }
    }
    return (upk_irect){left, top, right - left, bottom - top};
}
