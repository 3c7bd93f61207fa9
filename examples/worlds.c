/* What a game's world asks: characters that move, ground that is dug, meshes that stream in and are
 * dented, levels of detail, and a swarm that is never added to the scene. */
#include <underpick/underpick.h>

#include "expect.h"

#include <math.h>

enum {
    GROUND = 1,
    GUARD,
    DANCER,
    ROOF,
    TOWER,
    FIRST_BEE
};

enum {
    GROUND_SIDE = 33, /* in vertices */
    ROOF_SIDE = 128,  /* in squares */
    ROOF_VERTICES = (ROOF_SIDE + 1) * (ROOF_SIDE + 1),
    ROOF_INDICES = 6 * ROOF_SIDE * ROOF_SIDE
};

static upk_scene *scene;
static upk_result *result;

/* The scene borrows these, so they live as long as it does. */
static float heights[GROUND_SIDE][GROUND_SIDE];
static float roof_positions[ROOF_VERTICES][3];
static uint32_t roof_indices[ROOF_INDICES];
static float guard_bones[2][16], dancer_bones[2][16];

static void expect_near(const char *what, double value, double wanted)
{
    printf("%s: %.2f\n", what, value);
    if (!(fabs(value - wanted) < 0.01))
        exit(1);
}

static upk_instance place(upk_instance_desc desc)
{
    upk_instance instance;
    check(upk_scene_add_instances(scene, &desc, 1, &instance));
    check(upk_scene_commit(scene));
    return instance;
}

/* Shoots along -z, through (x, y). */
static void expect_ahead(const char *what, double x, double y, upk_id id)
{
    upk_query shot = {.shape = UPK_SHAPE_RAY,
                      .ray = {.origin = {.x = x, .y = y, .z = 5}, .direction = {.z = -1}}};
    check(upk_scene_pick(scene, NULL, &shot, result));
    expect(what, result, id);
}

/* Looks straight down on (x, z). */
static void expect_below(const char *what, double x, double z, upk_id id, double height)
{
    upk_query drop = {.shape = UPK_SHAPE_RAY,
                      .ray = {.origin = {.x = x, .y = 50, .z = z}, .direction = {.y = -1}}};
    check(upk_scene_pick(scene, NULL, &drop, result));
    expect(what, result, id);
    expect_near("  height", upk_result_hit(result, 0)->position.y, height);
}

/* A figure two units tall. Bone 0 has its feet and waist, and bone 1 its head. */
static upk_geometry add_figure(void)
{
    static const float positions[] = {-0.2F, 0, 0, 0.2F, 0, 0, -0.2F, 1, 0, 0.2F, 1, 0, 0, 2, 0};
    static const uint16_t indices[] = {0, 1, 2, 2, 1, 3, 2, 3, 4};
    static const uint8_t joints[] = {0, 0, 0, 0, 1};
    static const float weights[] = {1, 1, 1, 1, 1};
    upk_skin skin = {.bone_count = 2, .influences = 1, .joints_8 = joints, .weights = weights};
    upk_geometry_desc desc = {.positions = positions,
                              .vertex_count = 5,
                              .indices_16 = indices,
                              .index_count = 9,
                              .skin = &skin};
    upk_geometry figure;
    check(upk_scene_add_geometry(scene, &desc, &figure));
    return figure;
}

/* Stands in for an animation system: it bends a figure at the waist, towards -x. */
static void bend(float bones[2][16], float degrees)
{
    float c = cosf(degrees * 3.14159265F / 180), s = sinf(degrees * 3.14159265F / 180);
    const float upright[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    const float bent[16] = {c, s, 0, 0, -s, c, 0, 0, 0, 0, 1, 0, s, 1 - c, 0, 1};
    for (int i = 0; i < 16; i++) {
        bones[0][i] = upright[i];
        bones[1][i] = bent[i];
    }
}

/* Each commit reads this pose to bound it, so commit after the bones change. */
static upk_instance pose_guard(upk_geometry figure)
{
    bend(guard_bones, 0);
    upk_instance guard = place((upk_instance_desc){
        .geometry = figure, .id = GUARD, .position = {.x = 2}, .pose = {.bones = guard_bones[0]}});
    expect_ahead("guard's head", 2, 1.7, GUARD);

    bend(guard_bones, 45);
    check(upk_scene_commit(scene));
    expect_ahead("where it was", 2, 1.7, UPK_NONE);
    expect_ahead("where it is", 1.5, 1.5, GUARD);
    return guard;
}

/* A sphere that holds every pose is a promise, and with it new bones need no commit. */
static void pose_dancer(upk_geometry figure)
{
    bend(dancer_bones, 0);
    upk_pose pose = {.bones = dancer_bones[0], .centre = {.y = 1}, .radius = 1.1};
    place(
        (upk_instance_desc){.geometry = figure, .id = DANCER, .position = {.x = 5}, .pose = pose});

    bend(dancer_bones, -45);
    expect_ahead("dancer's head", 5.5, 1.5, DANCER);
    expect_ahead("guard's head, still", 1.5, 1.5, GUARD);
}

static void put_hat_on(upk_instance guard)
{
    const uint32_t crown = 4;
    upk_vec3 hat;
    check(upk_scene_vertices(scene, guard, &crown, 1, &hat));
    expect_near("hat at x", hat.x, 2 - sqrt(0.5));
    expect_near("hat at y", hat.y, 1 + sqrt(0.5));
}

/* The vertices are two units apart, and the middle one is at the world's origin. */
static upk_geometry add_ground(void)
{
    static const float spacing[16] = {2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1};
    upk_heightfield field = {.heights = heights[0], .columns = GROUND_SIDE, .rows = GROUND_SIDE};
    upk_geometry_desc desc = {.type = UPK_GEOMETRY_HEIGHTFIELD, .heightfield = &field};
    upk_geometry ground;
    check(upk_scene_add_geometry(scene, &desc, &ground));
    place((upk_instance_desc){
        .geometry = ground, .id = GROUND, .transform = spacing, .position = {.x = -32, .z = -32}});
    expect_below("level ground", -11, 9, GROUND, 0);
    return ground;
}

static void dig(upk_geometry ground)
{
    upk_irect pit = {.x = 10, .y = 20, .width = 2, .height = 2};
    for (int row = pit.y; row < pit.y + pit.height; row++)
        for (int column = pit.x; column < pit.x + pit.width; column++)
            heights[row][column] = -3;
    check(upk_scene_refit_region(scene, ground, pit));
    check(upk_scene_commit(scene));
    expect_below("pit", -11, 9, GROUND, -3);
}

/* Stands in for a loader: a flat roof, eight units each way. */
static void load_roof(void)
{
    uint32_t *index = roof_indices;
    for (uint32_t i = 0; i < ROOF_VERTICES; i++) {
        uint32_t column = i % (ROOF_SIDE + 1), row = i / (ROOF_SIDE + 1), next = i + ROOF_SIDE + 1;
        roof_positions[i][0] = 8.0F * (float)column / (float)ROOF_SIDE;
        roof_positions[i][2] = 8.0F * (float)row / (float)ROOF_SIDE;
        const uint32_t square[] = {i, next, i + 1, i + 1, next, next + 1};
        for (int c = 0; column < ROOF_SIDE && row < ROOF_SIDE && c < 6; c++)
            *index++ = square[c];
    }
}

/* The mesh can be picked in the frame in which it arrives, and gets its tree over the next few. */
static upk_geometry stream_in(void)
{
    upk_geometry_desc desc = {.positions = roof_positions[0],
                              .vertex_count = ROOF_VERTICES,
                              .indices = roof_indices,
                              .index_count = ROOF_INDICES,
                              .no_tree = true};
    upk_geometry roof;
    check(upk_scene_add_geometry(scene, &desc, &roof));
    place((upk_instance_desc){.geometry = roof, .id = ROOF, .position = {.x = 10, .y = 4}});
    expect_below("roof, at once", 14, 4, ROOF, 4);

    upk_status building = UPK_NOT_YET;
    while (building == UPK_NOT_YET) { /* the game's frames */
        building = upk_scene_build(scene, roof);
        check(upk_scene_commit(scene));
    }
    check(building);
    expect_below("roof, with its tree", 14, 4, ROOF, 4);
    return roof;
}

static void dent(upk_geometry roof)
{
    const uint32_t middle = ROOF_VERTICES / 2;
    roof_positions[middle][1] = -0.5F;
    check(upk_scene_refit_vertices(scene, roof, &middle, 1));
    check(upk_scene_commit(scene));
    expect_below("dent", 14, 4, ROOF, 3.5);
}

/* The tower is a box from afar, and round from nearby. It keeps its handle, id and place. */
static upk_instance change_detail(void)
{
    upk_geometry_desc box = {.type = UPK_GEOMETRY_BOX, .half_size = {.x = 1, .y = 3, .z = 1}};
    upk_geometry_desc capsule = {.type = UPK_GEOMETRY_CAPSULE, .half_size = {.y = 2}, .radius = 1};
    upk_geometry coarse, fine;
    check(upk_scene_add_geometry(scene, &box, &coarse));
    check(upk_scene_add_geometry(scene, &capsule, &fine));
    upk_instance tower =
        place((upk_instance_desc){.geometry = coarse, .id = TOWER, .position = {.x = -5, .y = 3}});
    expect_below("tower from afar", -4.4, 0, TOWER, 6);

    check(upk_scene_set_geometry(scene, tower, fine, NULL));
    check(upk_scene_commit(scene));
    expect_below("tower from nearby", -4.4, 0, TOWER, 5.8);
    return tower;
}

/* The box may be larger than the instance, but never smaller. */
static void hang_label_over(upk_instance tower)
{
    upk_vec3 least, most;
    check(upk_scene_bounds(scene, tower, &least, &most));
    upk_vec3 label = {.x = (least.x + most.x) / 2, .y = most.y, .z = (least.z + most.z) / 2};
    expect_near("label at x", label.x, -5);
    expect_ahead("just over the label", label.x, label.y + 0.01, UPK_NONE);
}

/* The bees are scanned in the game's own array, so moving one takes no call. */
static void swat_bees(void)
{
    struct bee {
        float position[3], nectar;
    } bees[] = {{.position = {-1, 2, 0}}, {.position = {0, 2, 0}}, {.position = {1, 3, 0}}};
    upk_instance_array swarm = {
        .count = 3, .positions = bees[0].position, .stride = sizeof *bees, .first_id = FIRST_BEE};
    upk_geometry_desc ball = {.type = UPK_GEOMETRY_SPHERE, .radius = 0.1};
    check(upk_scene_add_geometry(scene, &ball, &swarm.geometry));
    check(upk_scene_commit(scene));

    upk_query swat = {.shape = UPK_SHAPE_RAY, .ray = {.origin = {.y = 5}, .direction = {.y = -1}}};
    check(upk_scene_pick_arrays(scene, &swarm, 1, NULL, &swat, result));
    expect("second bee", result, FIRST_BEE + 1);

    bees[1].position[0] += 0.5F;
    check(upk_scene_pick_arrays(scene, &swarm, 1, NULL, &swat, result));
    expect("once it has flown", result, GROUND);
}

int main(void)
{
    check(upk_result_create(NULL, &result));
    check(upk_scene_create(NULL, &scene));

    upk_geometry figure = add_figure();
    upk_instance guard = pose_guard(figure);
    pose_dancer(figure);
    put_hat_on(guard);

    upk_geometry ground = add_ground();
    dig(ground);

    load_roof();
    upk_geometry roof = stream_in();
    dent(roof);

    upk_instance tower = change_detail();
    hang_label_over(tower);
    swat_bees();

    upk_scene_destroy(scene);
    upk_result_destroy(result);
    return 0;
}
