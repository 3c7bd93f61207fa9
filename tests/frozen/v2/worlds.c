/* What worlds have gained: skins, heightfields, late trees, partial refits and instance arrays. */
#include <underpick/underpick.h>

#include "../v1/holds.h"

#include <math.h>

static upk_scene *scene;
static upk_result *result;

static upk_query down(double x, double z)
{
    return (upk_query){UPK_SHAPE_RAY, .ray = {{x, 10, z}, {0, -1, 0}}};
}

static bool finds(double x, double z, upk_id id, double height)
{
    upk_query query = down(x, z);
    OK(upk_scene_pick(scene, NULL, &query, result));
    return best(result) == id &&
           (id == UPK_NONE || fabs(upk_result_hit(result, 0)->position.y - height) < 1e-5);
}

static upk_instance place(upk_instance_desc desc)
{
    upk_instance instance;
    OK(upk_scene_add_instances(scene, &desc, 1, &instance));
    OK(upk_scene_commit(scene));
    return instance;
}

static void skins(void)
{
    static const float corners[] = {0, 0, 0, 0, 0, 1, 1, 0, 0}, weights[] = {1, 1, 1};
    static const float lift[] = {0, 1, 0, 0, 1, 0, 0, 1, 0}, *const targets[] = {lift}, half = 0.5F;
    static const uint8_t joints[3] = {0};
    static float bone[16] = {[0] = 1, [5] = 2, [10] = 1, [13] = 1, [15] = 1};
    upk_skin skin = {1, 1, joints, .weights = weights, .morph_targets = targets, .morph_count = 1};
    upk_geometry_desc desc = {.positions = corners, .vertex_count = 3, .skin = &skin};
    upk_geometry mesh;
    OK(upk_scene_add_geometry(scene, &desc, &mesh));
    upk_instance read = place((upk_instance_desc){mesh, 1, .pose = {bone, &half}});
    place((upk_instance_desc){mesh, 2, .position.x = 10, .pose = {bone, NULL, {0, 1, 0}, 3}});
    HOLDS(finds(0.25, 0.25, 1, 2) && finds(10.25, 0.25, 2, 1));
    bone[13] = 2;
    HOLDS(finds(10.25, 0.25, 2, 2));
    OK(upk_scene_commit(scene));
    HOLDS(finds(0.25, 0.25, 1, 3));

    upk_vec3 corner, least, most;
    OK(upk_scene_vertices(scene, read, &(uint32_t){2}, 1, &corner));
    HOLDS(corner.x == 1 && corner.y == 3 && corner.z == 0);
    OK(upk_scene_bounds(scene, read, &least, &most));
    HOLDS(least.x <= 0 && most.x >= 1 && least.y <= 3 && most.y >= 3 && most.x < 10);

    OK(upk_scene_set_geometry(scene, read, mesh, &(upk_pose){.morph_weights = &half}));
    OK(upk_scene_commit(scene));
    HOLDS(finds(0.25, 0.25, 1, 0.5));
}

static void heightfields(void)
{
    static float heights[6];
    static uint8_t holes[2];
    upk_heightfield field = {heights, .columns = 3, .rows = 2, .holes = holes};
    upk_geometry_desc desc = {UPK_GEOMETRY_HEIGHTFIELD, .heightfield = &field};
    upk_geometry ground;
    OK(upk_scene_add_geometry(scene, &desc, &ground));
    place((upk_instance_desc){ground, 3, .position.x = 20});
    HOLDS(finds(21.5, 0.25, 3, 0) && upk_result_hit(result, 0)->cell.x == 1);
    heights[2] = heights[5] = 4;
    OK(upk_scene_refit_region(scene, ground, (upk_irect){2, 0, 1, 2}));
    OK(upk_scene_commit(scene));
    HOLDS(finds(21.5, 0.25, 3, 2));
    holes[1] = 1;
    HOLDS(finds(21.5, 0.25, UPK_NONE, 0));
}

/* A triangle that bone 1 raises by 2, and its morph target by 1 more. */
static void packed_skins(void)
{
    static const float corners[] = {0, 0, 0, 0, 0, 1, 1, 0, 0}, one = 1;
    static const float bones[2][16] = {{[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                                       {[0] = 1, [5] = 1, [10] = 1, [13] = 2, [15] = 1}};
    static const struct vertex {
        float lift[3];
        uint16_t joint, weight_16;
        uint8_t joint_8, weight_8;
    } data[3] = {{{0, 1, 0}, 1, 9, 1, 9}, {{0, 1, 0}, 1, 9, 1, 9}, {{0, 1, 0}, 1, 9, 1, 9}};
    static const float *const targets[] = {data[0].lift};
    upk_skin skin = {.bone_count = 2,
                     .influences = 1,
                     .joints_16 = &data->joint,
                     .joint_stride = sizeof *data,
                     .weights_16 = &data->weight_16,
                     .weight_stride = sizeof *data,
                     .morph_targets = targets,
                     .morph_count = 1,
                     .morph_stride = sizeof *data};
    upk_geometry_desc desc = {.positions = corners, .vertex_count = 3, .skin = &skin};
    upk_pose pose = {.bones = bones[0], .morph_weights = &one, .centre = {0, 3, 0}, .radius = 2};
    upk_geometry mesh;
    OK(upk_scene_add_geometry(scene, &desc, &mesh));
    place((upk_instance_desc){mesh, 7, .position.x = 50, .pose = pose});
    HOLDS(finds(50.25, 0.25, 7, 3));

    skin.joints_16 = skin.weights_16 = NULL;
    HOLDS(upk_scene_add_geometry(scene, &desc, &mesh) == UPK_BAD_SKIN);
    skin.joints_8 = &data->joint_8;
    skin.weights_8 = &data->weight_8;
    OK(upk_scene_add_geometry(scene, &desc, &mesh));
    upk_instance second = place((upk_instance_desc){mesh, 8, .position.x = 60, .pose = pose});
    HOLDS(finds(60.25, 0.25, 8, 3));

    pose.radius = NAN;
    HOLDS(upk_scene_set_geometry(scene, second, mesh, &pose) == UPK_BAD_POSE);
    skin.bone_count = 1;
    HOLDS(upk_scene_add_geometry(scene, &desc, &mesh) == UPK_BAD_JOINT);
    skin = (upk_skin){1, 1, (const uint8_t[3]){0}, .weights = (const float[]){1, -1, 1}};
    HOLDS(upk_scene_add_geometry(scene, &desc, &mesh) == UPK_BAD_WEIGHT);
}

/* One cell, whose last corner alone is raised. The usual diagonal would leave the middle at 0. */
static void packed_heightfields(void)
{
    static const uint16_t texels[2][3][2] = {{{0, 9}, {0, 9}, {9, 9}}, {{0, 9}, {4, 9}, {9, 9}}};
    upk_heightfield field = {.heights_16 = texels[0][0],
                             .columns = 2,
                             .rows = 2,
                             .stride = sizeof **texels,
                             .pitch = sizeof *texels,
                             .other_diagonal = true};
    upk_geometry_desc desc = {UPK_GEOMETRY_HEIGHTFIELD, .heightfield = &field};
    upk_geometry ground;
    OK(upk_scene_add_geometry(scene, &desc, &ground));
    place((upk_instance_desc){ground, 9, .position.x = 70});
    HOLDS(finds(70.5, 0.5, 9, 2));

    field.rows = 1;
    HOLDS(upk_scene_add_geometry(scene, &desc, &ground) == UPK_BAD_HEIGHTFIELD);
    field = (upk_heightfield){.heights = (const float[]){0, 0, NAN, 0}, .columns = 2, .rows = 2};
    HOLDS(upk_scene_add_geometry(scene, &desc, &ground) == UPK_BAD_HEIGHT);
}

static void late_trees(void)
{
    static float corners[] = {0, 0, 0, 0, 0, 1, 1, 0, 0};
    upk_geometry_desc desc = {.positions = corners, .vertex_count = 3, .no_tree = true};
    upk_geometry mesh;
    OK(upk_scene_add_geometry(scene, &desc, &mesh));
    place((upk_instance_desc){mesh, 4, .position.x = 30});
    HOLDS(finds(30.25, 0.25, 4, 0));
    upk_status status = UPK_NOT_YET;
    for (int frame = 0; frame < 1000 && status == UPK_NOT_YET; frame++)
        status = upk_scene_build(scene, mesh);
    HOLDS(status == UPK_OK && finds(30.25, 0.25, 4, 0));
    corners[7] = 4;
    OK(upk_scene_refit_vertices(scene, mesh, &(uint32_t){2}, 1));
    OK(upk_scene_commit(scene));
    HOLDS(finds(30.25, 0.25, 4, 1));
}

static void arrays(void)
{
    const float places[] = {0, 0, 0, 5, 2, 0};
    upk_instance_array array = {.count = 2, .positions = places, .origin.x = 40, .first_id = 5};
    upk_geometry_desc ball = {UPK_GEOMETRY_SPHERE, .radius = 1};
    OK(upk_scene_add_geometry(scene, &ball, &array.geometry));
    OK(upk_scene_commit(scene));
    upk_query query = down(45, 0);
    OK(upk_scene_pick_arrays(scene, &array, 1, NULL, &query, result));
    HOLDS(best(result) == 6 && upk_result_hit(result, 0)->instance == 0);
    HOLDS(finds(45, 0, UPK_NONE, 0));

    const struct entity {
        upk_id id;
        float transform[16];
    } entities[] = {{11, {[0] = 1, [5] = 1, [10] = 1, [15] = 1}},
                    {22, {[0] = 1, [5] = 1, [10] = 1, [12] = 45, [15] = 1}}};
    array = (upk_instance_array){array.geometry,
                                 2,
                                 .transforms = entities->transform,
                                 .stride = sizeof *entities,
                                 .ids = &entities->id,
                                 .id_stride = sizeof *entities,
                                 .layers = 4};
    query.layers = 4;
    OK(upk_scene_pick_arrays(scene, &array, 1, NULL, &query, result));
    HOLDS(best(result) == 22);
    array.positions = places;
    HOLDS(upk_scene_pick_arrays(scene, &array, 1, NULL, &query, result) == UPK_BAD_ARRAY);
}

int main(void)
{
    OK(upk_scene_create(NULL, &scene));
    OK(upk_result_create(NULL, &result));
    skins();
    heightfields();
    packed_skins();
    packed_heightfields();
    late_trees();
    arrays();
    upk_scene_destroy(scene);
    upk_result_destroy(result);
    return 0;
}
