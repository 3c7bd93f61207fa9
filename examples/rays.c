/* Ray casting: a click, a box, a shot and a beam, in a scene of a triangle and a capsule. */
#include <underpick/underpick.h>

#include "expect.h"

enum {
    SIGN = 1,
    PLAYER
};

static const float vertices[] = {-1, -1, 0, 1, -1, 0, 0, 1, 0};
static const uint16_t indices[] = {0, 1, 2};

/* 90 degrees, from 1 to 101, at the origin and looking down -z. */
static const float projection[16] = {0.75F, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1.02F, -1, 0, 0, -2.02F, 0};

int main(void)
{
    upk_result *result;
    upk_scene *scene;
    check(upk_result_create(NULL, &result));
    check(upk_scene_create(NULL, &scene));

    upk_geometry mesh;
    upk_geometry_desc desc = {
        .positions = vertices, .vertex_count = 3, .indices_16 = indices, .index_count = 3};
    check(upk_scene_add_geometry(scene, &desc, &mesh));

    upk_instance sign;
    upk_instance_desc placed = {.geometry = mesh, .id = SIGN, .position = {0, 0, -5}};
    check(upk_scene_add_instances(scene, &placed, 1, &sign));
    check(upk_scene_commit(scene));

    upk_view view = {.width = 800, .height = 600, .projection = projection, .clip = UPK_CLIP_GL};
    upk_query click = {.at = {400, 300}, .radius = 4};
    check(upk_scene_pick(scene, &view, &click, result));
    expect("click", result, SIGN);

    upk_query area = {.shape = UPK_SHAPE_RECT, .at = {300, 200}, .to = {500, 400}, .inside = true};
    check(upk_scene_pick(scene, &view, &area, result));
    expect("area", result, SIGN);

    upk_geometry body;
    desc =
        (upk_geometry_desc){.type = UPK_GEOMETRY_CAPSULE, .half_size = {0, 0.6, 0}, .radius = 0.3};
    check(upk_scene_add_geometry(scene, &desc, &body));
    upk_instance_desc player = {.geometry = body, .id = PLAYER};
    check(upk_scene_add_instances(scene, &player, 1, NULL));

    upk_vec3 now = {1, 0, -20};
    upk_move move = {.instances = &sign, .count = 1, .positions = &now};
    check(upk_scene_move_instances(scene, &move));
    check(upk_scene_commit(scene));

    upk_ray aim = {.origin = {0, 0, 0}, .direction = {0, 0, -1}, .range = 50};
    upk_query shot = {.shape = UPK_SHAPE_RAY, .ray = aim, .ignore = PLAYER};
    check(upk_scene_pick(scene, NULL, &shot, result));
    expect("shot", result, UPK_NONE);

    shot.radius = 0.5;
    check(upk_scene_pick(scene, NULL, &shot, result));
    expect("beam", result, SIGN);

    upk_scene_destroy(scene);
    upk_result_destroy(result);
    return 0;
}
