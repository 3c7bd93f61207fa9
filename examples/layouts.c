/* A scene reads an engine's data in the layout that it already has: a 16-bit height map,
 * interleaved vertices with a morph target, and an array of entities. Nothing is converted. */
#include <underpick/underpick.h>

#include "expect.h"

#include <math.h>

enum {
    HILL = 1,
    TENT,
    BARREL = 700,
    CRATE = 900
};

static upk_scene *scene;
static upk_result *result;

static void add(upk_geometry_desc desc, upk_instance_desc placed)
{
    check(upk_scene_add_geometry(scene, &desc, &placed.geometry));
    check(upk_scene_add_instances(scene, &placed, 1, NULL));
    check(upk_scene_commit(scene));
}

static upk_query looking_down_on(double x, double z)
{
    upk_query query = {.shape = UPK_SHAPE_RAY,
                       .ray = {.origin = {.x = x, .y = 50, .z = z}, .direction = {.y = -1}}};
    return query;
}

static void expect_below(const char *what, double x, double z, upk_id id, double height)
{
    upk_query query = looking_down_on(x, z);
    check(upk_scene_pick(scene, NULL, &query, result));
    expect(what, result, id);
    if (!(fabs(upk_result_hit(result, 0)->position.y - height) < 0.01))
        exit(1);
}

/* The terrain is the top left of a wider image, and the transform makes 1000 of its steps a unit.
 * This renderer splits each cell from (0, 0) to (1, 1), which decides where its ridges run. */
static void pick_a_height_map(void)
{
    static const uint16_t image[2][4] = {{0, 0, 0, 0}, {0, 4000, 0, 0}};
    static const float scale[16] = {1, 0, 0, 0, 0, 0.001F, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    static uint8_t holes[1];
    upk_heightfield field = {.heights_16 = image[0],
                             .columns = 2,
                             .rows = 2,
                             .pitch = sizeof *image,
                             .holes = holes,
                             .other_diagonal = true};
    add((upk_geometry_desc){.type = UPK_GEOMETRY_HEIGHTFIELD, .heightfield = &field},
        (upk_instance_desc){.id = HILL, .transform = scale});
    expect_below("halfway up the ridge", 0.5, 0.5, HILL, 2);

    holes[0] = 1; /* a cave opens, and that needs no commit */
    upk_query query = looking_down_on(0.5, 0.5);
    check(upk_scene_pick(scene, NULL, &query, result));
    expect("into the cave", result, UPK_NONE);
}

/* Bone 1 raises the tent's cloth by 2, and the morph target makes it sag. */
static void pick_interleaved_vertices(void)
{
    static const struct vertex {
        float position[3], sag[3];
        uint16_t joints[4], weights[4];
    } vertices[] = {{{0, 0, 0}, {0, -1, 0}, {1}, {65535}},
                    {{0, 0, 1}, {0, -1, 0}, {1}, {65535}},
                    {{1, 0, 0}, {0, -1, 0}, {1}, {65535}}};
    static const float *const targets[] = {vertices[0].sag};
    static const float bones[2][16] = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
                                       {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 2, 0, 1}};
    static const float sagging = 0.5F;
    upk_skin skin = {.bone_count = 2,
                     .joints_16 = vertices[0].joints,
                     .joint_stride = sizeof *vertices,
                     .weights_16 = vertices[0].weights,
                     .weight_stride = sizeof *vertices,
                     .morph_targets = targets,
                     .morph_count = 1,
                     .morph_stride = sizeof *vertices};
    upk_geometry_desc desc = {.positions = vertices[0].position,
                              .position_stride = sizeof *vertices,
                              .vertex_count = 3,
                              .skin = &skin};
    upk_pose pose = {.bones = bones[0], .morph_weights = &sagging};
    add(desc, (upk_instance_desc){.id = TENT, .position = {.x = 5}, .pose = pose});
    expect_below("cloth", 5.25, 0.25, TENT, 1.5);
}

/* Each entity has its own id, and a matrix that is relative to its chunk of the world. */
static void pick_entities(void)
{
    const struct entity {
        upk_id id;
        float transform[16];
    } entities[] = {{BARREL, {1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1, 0, 10, 0, 0, 1}},
                    {CRATE, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 15, 0, 0, 1}}};
    upk_instance_array array = {.count = 2,
                                .transforms = entities[0].transform,
                                .stride = sizeof *entities,
                                .origin = {.x = 1000},
                                .ids = &entities[0].id,
                                .id_stride = sizeof *entities};
    upk_geometry_desc box = {.type = UPK_GEOMETRY_BOX, .half_size = {.x = 1, .y = 1, .z = 1}};
    check(upk_scene_add_geometry(scene, &box, &array.geometry));
    check(upk_scene_commit(scene));

    upk_query query = looking_down_on(1015, 0);
    check(upk_scene_pick_arrays(scene, &array, 1, NULL, &query, result));
    expect("entity", result, CRATE);
}

int main(void)
{
    check(upk_result_create(NULL, &result));
    check(upk_scene_create(NULL, &scene));
    pick_a_height_map();
    pick_interleaved_vertices();
    pick_entities();
    upk_scene_destroy(scene);
    upk_result_destroy(result);
    return 0;
}
