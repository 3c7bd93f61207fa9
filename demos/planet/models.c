#include "models.h"

const model_info model_infos[MODEL_COUNT] = {
    [MODEL_HOUSE] = {"house", 0.9F, 0.6F, {0xD9583BFF, 0xE8873AFF, 0xB8443CFF, 0x4F7391FF}},
    [MODEL_FLATS] = {"flats", 1.5F, 0.57F, {0xF2D7A6FF, 0xF0B49AFF, 0xF5F0E6FF, 0xD9C2B0FF}},
    [MODEL_TOWER] = {"tower", 3.9F, 0.6F, {0x8FC7E8FF, 0xDDEAF2FF, 0x6FA3D4FF, 0xA6DBD9FF}},
    [MODEL_FACTORY] = {"factory", 1.7F, 0.63F, {0xB5654DFF, 0x9C5A4AFF, 0x8C96A3FF, 0xC98A5BFF}},
    [MODEL_DOME] = {"dome", 1.15F, 0.54F, {0x4FD1B8FF, 0xF5C94AFF, 0xF5F5FAFF, 0x5BB0E8FF}},
    [MODEL_PINE] = {"pine", 1.3F, 0.56F, {0x2E7D4FFF, 0x3C9152FF, 0x236B4BFF, 0x5BA34DFF}},
    [MODEL_GROUND] = {"ground"},
};

/* A prism that may taper to a ridge or a point. */
typedef struct solid {
    model_kind model;
    uint32_t sides;
    float low, high;
    float bottom[2], top[2]; /* half its width and depth */
    uint32_t walls, lid;     /* colours; a lid of 0 is left off */
    float windows;           /* across each wall */
    float x, z;
} solid;

#define PAINT 0xFFFFFFFFU
#define FOOT (-MODEL_FOOTING)

static const solid solids[] = {
    {MODEL_HOUSE, 4, FOOT, 0.5F, {0.42F, 0.32F}, {0.42F, 0.32F}, 0xFAF0DC00, 0, 2},
    {MODEL_HOUSE, 4, 0.5F, 0.9F, {0.46F, 0.38F}, {0.34F, 0}, PAINT},
    {MODEL_FLATS, 4, FOOT, 1.5F, {0.42F, 0.38F}, {0.42F, 0.38F}, PAINT, 0xC4B4ACFF, 3},
    {MODEL_TOWER, 4, FOOT, 2.6F, {0.42F, 0.42F}, {0.42F, 0.42F}, PAINT, 0xE6EBF000, 3},
    {MODEL_TOWER, 4, 2.6F, 3.2F, {0.27F, 0.27F}, {0.27F, 0.27F}, PAINT, 0xF5F7FA00, 2},
    {MODEL_TOWER, 3, 3.2F, 3.9F, {0.05F, 0.05F}, {0, 0}, 0xFF6B5A00},
    {MODEL_FACTORY, 4, FOOT, 0.6F, {0.46F, 0.42F}, {0.46F, 0.42F}, PAINT, 0x6B738000, 3},
    {MODEL_FACTORY,
     4,
     0.6F,
     1.7F,
     {0.12F, 0.12F},
     {0.08F, 0.08F},
     0xEDE3DB00,
     0x40363600,
     0,
     0.25F,
     0.2F},
    {MODEL_DOME, 6, FOOT, 0.55F, {0.46F, 0.46F}, {0.46F, 0.46F}, 0xF2EDE600, 0, 1},
    {MODEL_DOME, 6, 0.55F, 0.92F, {0.46F, 0.46F}, {0.32F, 0.32F}, PAINT},
    {MODEL_DOME, 6, 0.92F, 1.15F, {0.32F, 0.32F}, {0, 0}, PAINT},
    {MODEL_PINE, 5, -0.1F, 1.3F, {0.38F, 0.38F}, {0, 0}, PAINT},
};

enum {
    MAX_SIDES = 6
};

static vec3s corner(const solid *part, uint32_t number, bool top)
{
    float step = 2 * GLM_PIf / (float)part->sides, angle = ((float)number + 0.5F) * step;
    float reach = 1 / cosf(step / 2);
    const float *half = top ? part->top : part->bottom;
    return (vec3s){{part->x + half[0] * reach * sinf(angle), top ? part->high : part->low,
                    part->z + half[1] * reach * cosf(angle)}};
}

static void add_wall(mesh_data *mesh, const solid *part, uint32_t side)
{
    const float storey = 0.37F;
    vec3s corners[] = {corner(part, side, false), corner(part, side + 1, false),
                       corner(part, side + 1, true), corner(part, side, true)};
    uint32_t count = glms_vec3_distance(corners[2], corners[3]) < 1e-4F ? 3 : 4;
    mesh_vertex *wall = mesh_add_polygon(mesh, corners, count, part->walls);
    for (uint32_t i = 0; wall && part->windows > 0 && i < count; i++)
        wall[i].facade = (vec2s){{i == 1 || i == 2 ? part->windows : 0, corners[i].y / storey}};
}

mesh_range model_build(mesh_data *mesh, model_kind model)
{
    uint32_t first = mesh->index_count;
    for (const solid *part = solids; part < solids + sizeof solids / sizeof *solids; part++) {
        if (part->model != model)
            continue;
        vec3s lid[MAX_SIDES];
        for (uint32_t side = 0; side < part->sides; side++) {
            add_wall(mesh, part, side);
            lid[side] = corner(part, side, true);
        }
        if (part->lid)
            mesh_add_polygon(mesh, lid, part->sides, part->lid);
    }
    return (mesh_range){first, mesh->index_count - first};
}
