#include "scenery.h"

#include "hills.h"

#include "common/random.h"

static world_builder standing(world_state *world, vec3s at, float turn)
{
    return (world_builder){world, glms_rotate_y(glms_translate_make(at), turn), UPK_BLOCKER,
                           LAYER_SOLID};
}

/* A gap lies straight ahead of the shooter. */
static void add_fence(world_state *world)
{
    const double width = PICKETS_IN_A_FENCE * PICKET_WIDTH / 100.0, height = PICKET_HEIGHT / 100.0;
    world_builder fence = {world, glms_translate_make(XYZ(0, 0, FENCE_Z)), ID_FENCE, LAYER_FENCE};
    for (int i = -6; i <= 6; i++) {
        world_add(&fence, SHAPE_FENCE, XYZ(i * width, height / 2, 0), XYZ(width / 2, height / 2, 1),
                  0xC98F58U);
        world_add(&fence, SHAPE_BOX, XYZ((i + 0.5) * width, 0.7, 0), XYZ(0.06, 0.7, 0.06),
                  0x7A4C31U);
    }
}

/* Its trunk goes deeper than any crater. */
static void add_cactus(world_builder cactus, float size)
{
    const uint32_t green = 0x4C9A58U;
    world_add(&cactus, SHAPE_DRUM, XYZ(0, size - 0.5, 0), XYZ(0.3, size + 0.5, 0.3), green);
    world_add(&cactus, SHAPE_BALL, XYZ(0, 2 * size, 0), XYZ(0.3, 0.3, 0.3), green);
    for (int side = -1; side <= 1; side += 2) {
        double elbow = size * (1.05 + 0.2 * side);
        world_add(&cactus, SHAPE_BALL, XYZ(0.5 * side, elbow, 0), XYZ(0.5, 0.2, 0.2), green);
        world_add(&cactus, SHAPE_BALL, XYZ(0.8 * side, elbow + 0.5, 0), XYZ(0.22, 0.7, 0.22),
                  green);
    }
}

static void add_barrel(world_builder barrel, uint32_t color)
{
    world_add(&barrel, SHAPE_DRUM, XYZ(0, 0.45, 0), XYZ(0.32, 0.45, 0.32), color);
    for (int i = 0; i < 3; i++)
        world_add(&barrel, SHAPE_DRUM, XYZ(0, 0.12 + 0.33 * i, 0), XYZ(0.335, 0.02, 0.335),
                  0x39425AU);
}

static void add_tower(world_builder tower)
{
    for (int i = 0; i < 4; i++)
        world_add(&tower, SHAPE_BOX, XYZ(i & 1 ? 1.2 : -1.2, 3, i & 2 ? 1.2 : -1.2),
                  XYZ(0.12, 3, 0.12), 0x7A4C31U);
    world_add(&tower, SHAPE_BOX, XYZ(0, 6, 0), XYZ(1.8, 0.1, 1.8), 0x7A4C31U);
    world_add(&tower, SHAPE_DRUM, XYZ(0, 7.4, 0), XYZ(1.6, 1.3, 1.6), 0xE8DCC8U);
    world_add(&tower, SHAPE_DRUM, XYZ(0, 7.4, 0), XYZ(1.63, 0.3, 1.63), 0xD9503AU);
    world_add(&tower, SHAPE_BALL, XYZ(0, 8.7, 0), XYZ(1.8, 0.5, 1.8), 0x5B6580U);
}

/* Somewhere on the `i`th of `count` spokes around the range. */
static world_builder on_spoke(world_state *world, uint64_t *seed, int i, int count, float distance)
{
    float angle = 2 * GLM_PIf * ((float)i + random_between(seed, 0, 0.7F)) / (float)count;
    distance *= random_between(seed, 1, 1.6F);
    return standing(
        world, hills_ground(&world->shapes, distance * sinf(angle), distance * cosf(angle) - 6),
        random_between(seed, -0.7F, 0.7F));
}

static void add_hills(world_state *world)
{
    world_builder hills = {world, hills_transform(), ID_HILLS, LAYER_GROUND};
    world_part *part = world_add(&hills, SHAPE_HILLS, GLMS_VEC3_ZERO, GLMS_VEC3_ONE, 0);
    vec3s middle = glms_mat4_mulv3(hills.frame, XYZ(HILL_COLUMNS / 2.0, 0, HILL_ROWS / 2.0), 1);
    part->sphere = glms_vec4(middle, glms_vec3_distance(middle, glms_vec3(hills.frame.col[3])));
}

static void add_desert(world_state *world)
{
    uint64_t seed = 7;
    for (int i = 0; i < 26; i++) {
        world_builder mesa = on_spoke(world, &seed, i, 26, 110);
        float height = random_between(&seed, 5, 16), width = random_between(&seed, 12, 34);
        world_add(&mesa, SHAPE_MESA, XYZ(0, height, 0), XYZ(width, height, width), 0xC9623CU);
    }
    for (int i = 0; i < 20; i++) {
        world_builder cactus = on_spoke(world, &seed, i, 20, 18);
        add_cactus(cactus, random_between(&seed, 1.4F, 2.4F));
    }
    for (int i = 0; i < 30; i++) {
        world_builder rock = on_spoke(world, &seed, i, 30, 17);
        float size = random_between(&seed, 0.3F, 0.9F);
        /* On a slope, or by a crater, its flat base would show. */
        if (rock.frame.col[3].y <= 0)
            world_add(&rock, SHAPE_MESA, XYZ(0, size / 2, 0), XYZ(2 * size, size / 2, 1.5 * size),
                      0xB9825FU);
    }
}

void scenery_add(world_state *world)
{
    world_builder ground = standing(world, GLMS_VEC3_ZERO, 0);
    ground.layer = LAYER_GROUND;
    world_add(&ground, SHAPE_BOX, XYZ(0, -1, 0), XYZ(250, 1, 250), 0xE9BC80U);
    add_hills(world);
    add_desert(world);
    add_tower(standing(world, XYZ(-15, 0, -25), 0.5F));
    add_barrel(standing(world, XYZ(-3.1, 0, -4.2), 0), 0x2E8FA3U);
    add_barrel(standing(world, XYZ(-2.4, 0, -4.4), 0), 0xD9503AU);
    add_barrel(standing(world, XYZ(5.2, 0, -4.3), 0), 0x2E8FA3U);
    add_fence(world);
}
