/* Things that share a depth, as in an editor: a floor, a rug on it, a guide line and a gizmo. */
#include <underpick/underpick.h>

#include "expect.h"

enum {
    FLOOR = 1,
    RUG,
    GUIDE,
    GIZMO
};

/* Orthographic, 8 by 6 units, looking down -z. */
static const float projection[16] = {0.25F, 0, 0,      0, 0, 1 / 3.0F, 0, 0,
                                     0,     0, -0.01F, 0, 0, 0,        0, 1};

static upk_geometry add(upk_scene *scene, upk_geometry_desc desc, upk_instance_desc placed)
{
    check(upk_scene_add_geometry(scene, &desc, &placed.geometry));
    check(upk_scene_add_instances(scene, &placed, 1, NULL));
    return placed.geometry;
}

int main(void)
{
    upk_result *result;
    upk_scene *scene;
    check(upk_result_create(NULL, &result));
    check(upk_scene_create(NULL, &scene));

    upk_geometry_desc floor = {.type = UPK_GEOMETRY_BOX, .half_size = {4, 3, 0}};
    upk_geometry_desc rug = {.type = UPK_GEOMETRY_BOX, .half_size = {1, 1, 0}};
    upk_geometry_desc ball = {.type = UPK_GEOMETRY_SPHERE, .radius = 0.5};
    add(scene, floor, (upk_instance_desc){.id = FLOOR});
    add(scene, rug, (upk_instance_desc){.id = RUG, .stacking = UPK_STACKING_DECAL});
    add(scene, ball,
        (upk_instance_desc){.id = GIZMO, .position = {3, 0, -5}, .stacking = UPK_STACKING_ON_TOP});

    static const float ends[] = {-4, 2, 0, 4, 2, 0};
    upk_geometry_desc line = {.type = UPK_GEOMETRY_LINES, .positions = ends, .vertex_count = 2};
    line.width_in_window_units = true;
    upk_geometry guide = add(scene, line, (upk_instance_desc){.id = GUIDE});
    check(upk_scene_set_width(scene, guide, 24)); /* for a finger */
    check(upk_scene_commit(scene));

    upk_view view = {.width = 1600, .height = 1200, .window = {800, 600}};
    view.projection = projection;
    view.clip = UPK_CLIP_GL;
    upk_query on_rug = {.at = {400, 300}};
    check(upk_scene_pick(scene, &view, &on_rug, result));
    expect("rug", result, RUG);
    upk_query on_guide = {.at = {400, 110}};
    check(upk_scene_pick(scene, &view, &on_guide, result));
    expect("guide", result, GUIDE);
    upk_query on_gizmo = {.at = {700, 300}};
    check(upk_scene_pick(scene, &view, &on_gizmo, result));
    expect("gizmo under the floor", result, GIZMO);

    upk_scene_destroy(scene);
    upk_result_destroy(result);
    return 0;
}
