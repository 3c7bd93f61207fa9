#include "terrain.h"

#include "common/random.h"

#include <stb_perlin.h>

enum {
    FACE_CELLS = FACE_SIDE * TILE_SIDE,
    STREET_SPACING = 6
};

static float noise(vec3s direction, float frequency, int seed)
{
    vec3s at = glms_vec3_adds(glms_vec3_scale(direction, frequency), 0.37F);
    return stb_perlin_noise3_seed(at.x, at.y, at.z, 0, 0, 0, seed);
}

float terrain_height(vec3s direction)
{
    vec3s at = glms_normalize(direction);
    float land = 0.17F + noise(at, 3.1F, 1) + 0.4F * noise(at, 7.3F, 2) + 0.12F * noise(at, 19, 3);
    float mountains = glm_smoothstep(0.42F, 0.85F, land);
    if (mountains == 0)
        return 3 * land;
    float ridge = 1 - 1.8F * fabsf(noise(at, 11, 4)) + 0.4F * noise(at, 37, 5);
    return 3 * land + 6.5F * mountains * ridge;
}

static vec3s grid_point(int face, int column, int row)
{
    /* Equal angles keep the cells nearly equal. */
    float step = GLM_PI_2f / FACE_CELLS, sign = face < 3 ? 1 : -1;
    vec3s direction;
    direction.raw[face % 3] = sign;
    direction.raw[(face + 1) % 3] = sign * tanf(step * ((float)column - FACE_CELLS / 2.0F));
    direction.raw[(face + 2) % 3] = tanf(step * ((float)row - FACE_CELLS / 2.0F));
    return glms_vec3_scale_as(direction, PLANET_RADIUS + fmaxf(terrain_height(direction), 0));
}

static uint32_t natural_color(float height)
{
    static const struct {
        float height;
        uint32_t color;
    } bands[] = {{-1.6F, 0x14457F00}, {-0.5F, 0x1C74B000}, {-0.06F, 0x4CC9D100}, {0, 0xD9CC9900},
                 {0.12F, 0xD1C48A00}, {0.25F, 0x84B85400}, {1.6F, 0x62A64B00},   {3.2F, 0x6F8F5200},
                 {4.6F, 0x8F847A00},  {6.2F, 0xA39C9900},  {7, 0xFAFCFF00}};
    size_t above = 1;
    while (above + 1 < sizeof bands / sizeof *bands && bands[above].height < height)
        above++;
    return color_mix(bands[above - 1].color, bands[above].color,
                     glm_percent(bands[above - 1].height, bands[above].height, height));
}

static void zone(terrain_cell *cell, bool on_street)
{
    vec3s at = glms_normalize(cell->center);
    float height = terrain_height(at);
    cell->color = natural_color(height);
    cell->use = height < -0.6F ? LAND_SEA : LAND_SHORE;
    if (height < 0.28F)
        return;
    cell->use = LAND_WILD;
    cell->downtown = 1.9F * (noise(at, 6.5F, 6) + 0.17F) * glm_smoothstep(2.3F, 1.3F, height);
    if (cell->downtown > 0.05F) {
        cell->use = on_street ? LAND_STREET : LAND_PLOT;
        cell->color = on_street ? color_mix(0xB0A58500, 0x5E637000, 4 * cell->downtown)
                                : color_mix(cell->color, 0x9C9A9000, 1.6F * cell->downtown);
    } else if (height < 4 && noise(at, 12, 7) > 0) {
        cell->use = LAND_FOREST;
        cell->color = color_mix(cell->color, 0x35753F00, 0.45F);
    }
}

terrain_cell terrain_survey(int cell)
{
    int tile = cell / TILE_CELLS, face = tile / (FACE_SIDE * FACE_SIDE);
    int column = tile % FACE_SIDE * TILE_SIDE + cell % TILE_SIDE;
    int row = tile / FACE_SIDE % FACE_SIDE * TILE_SIDE + cell / TILE_SIDE % TILE_SIDE;
    terrain_cell found = {{grid_point(face, column, row), grid_point(face, column + 1, row),
                           grid_point(face, column + 1, row + 1),
                           grid_point(face, column, row + 1)}};
    found.center = glms_vec3_center(found.corners[0], found.corners[2]);
    zone(&found, column % STREET_SPACING == 0 || row % STREET_SPACING == 0);
    return found;
}

void terrain_add_cell(mesh_data *mesh, const terrain_cell *cell, uint64_t *seed)
{
    const vec3s *at = cell->corners;
    const vec3s halves[2][3] = {{at[0], at[1], at[2]}, {at[0], at[2], at[3]}};
    for (int i = 0; i < 2; i++) {
        float shade = random_between(seed, 0, 0.05F);
        mesh_vertex *added = mesh_add_polygon(mesh, halves[i], 3, color_mix(cell->color, 0, shade));
        /* In one colour each, cells would make a staircase of the coast. */
        for (int j = 0; added && cell->use == LAND_SHORE && j < 3; j++)
            color_unpack(color_mix(natural_color(terrain_height(halves[i][j])), 0, shade),
                         added[j].color);
    }
}
