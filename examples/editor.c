/* What an editor asks: a box of vertices, a gizmo that is dragged, a snap, and a wall's thickness.
 */
#include <underpick/underpick.h>

#include "expect.h"

#include <math.h>

enum {
    GROUND = 1,
    CRATE,
    WALL,
    HANDLE,
    LAMP,
    TREE
};

enum {
    MODELS = 1 << 0,
    LOCKED = 1 << 1,
    GIZMOS = 1 << 2
};

/* A 90-degree camera at (0, 1, 5) that looks down -z. */
static const float to_eye[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, -5, 1};
static const float projection[16] = {0.75F, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -0.2F, 0};
static const upk_view view = {.width = 800,
                              .height = 600,
                              .view_matrix = to_eye,
                              .projection = projection,
                              .clip = UPK_CLIP_GL};
static const upk_vec3 pivot = {-2, 1, 0};

static upk_scene *scene;
static upk_result *result;

static void expect_near(const char *what, double value, double wanted)
{
    printf("%s: %.2f\n", what, value);
    if (!(fabs(value - wanted) < 0.01))
        exit(1);
}

static upk_instance add(upk_geometry_desc desc, upk_instance_desc placed)
{
    upk_instance instance;
    check(upk_scene_add_geometry(scene, &desc, &placed.geometry));
    check(upk_scene_add_instances(scene, &placed, 1, &instance));
    check(upk_scene_commit(scene));
    return instance;
}

static void select_things(upk_selection *selection)
{
    upk_query box = {.shape = UPK_SHAPE_RECT, .at = {200, 200}, .to = {350, 400}};
    box.blocker_layers = LOCKED;
    box.centres = true;
    box.find = UPK_FIND_IDS;
    check(upk_scene_pick(scene, &view, &box, result));
    check(upk_selection_apply(selection, UPK_SELECT_REPLACE, upk_result_ids(result),
                              upk_result_count(result)));
    expect_near("things selected", (double)upk_selection_count(selection), 1);
}

static void select_vertices(void)
{
    upk_query brush = {.shape = UPK_SHAPE_BRUSH, .at = {330, 240}, .radius = 30};
    brush.find = UPK_FIND_VERTICES;
    brush.only = CRATE;
    check(upk_scene_pick(scene, &view, &brush, result));
    const upk_elements *run;
    for (size_t i = 0; (run = upk_result_elements(result, i)); i++)
        for (size_t j = 0; j < run->count; j++)
            printf("vertex %u of id %llu\n", run->numbers[j], (unsigned long long)run->id);
    expect("brush", result, CRATE);
}

static void add_gizmo_and_icon(void)
{
    static const float to_tip[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 50, 0, 0, 1};
    upk_geometry_desc arrow = {.type = UPK_GEOMETRY_BOX, .half_size = {40, 4, 4}};
    add(arrow, (upk_instance_desc){.id = HANDLE,
                                   .layers = GIZMOS,
                                   .transform = to_tip,
                                   .position = pivot,
                                   .stacking = UPK_STACKING_ON_TOP,
                                   .screen_sized = true});

    upk_geometry_desc icon = {.type = UPK_GEOMETRY_BOX, .half_size = {16, 16, 0}};
    add(icon, (upk_instance_desc){.id = LAMP,
                                  .layers = GIZMOS,
                                  .position = {0, 16, -25},
                                  .facing = UPK_FACING_CAMERA,
                                  .screen_sized = true});
    upk_query on_icon = {.at = {414, 136}};
    check(upk_scene_pick(scene, &view, &on_icon, result));
    expect("icon", result, LAMP);
}

/* A tree is a card that stays upright, and turns to the camera. Unturned, it would be edge on. */
static void add_tree(void)
{
    static const float side_on[16] = {0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1};
    upk_geometry_desc card = {.type = UPK_GEOMETRY_BOX, .half_size = {1, 2, 0}};
    add(card,
        (upk_instance_desc){
            .id = TREE, .transform = side_on, .position = {0, 2, -10}, .facing = UPK_FACING_AXIS});
    upk_query on_tree = {.at = {415, 260}};
    check(upk_scene_pick(scene, &view, &on_tree, result));
    expect("tree", result, TREE);
}

static void drag_gizmo(void)
{
    upk_vec2 pressed = {340, 302}, pointer = {400, 380};
    upk_query grab = {.at = pressed, .radius = 3};
    check(upk_scene_pick(scene, &view, &grab, result));
    expect("handle", result, HANDLE);

    upk_drag drag = {.pivot = pivot, .axis = {1, 0, 0}, .from = pressed, .to = pointer};
    double distance;
    check(upk_drag_along(&view, &drag, &distance));
    expect_near("moved along x", distance, 1);

    upk_vec3 movement;
    double degrees = 0, unit;
    drag.axis = (upk_vec3){0, 0, 1};
    check(upk_drag_in_plane(&view, &drag, &movement));
    check(upk_drag_about(&view, &drag, &degrees));
    check(upk_view_unit_size(&view, pivot, &unit));
    expect_near("moved in y", movement.y, -1.3);
    expect_near("turned", degrees, -31.78);
    expect_near("length to draw the arrow at", 90 * unit, 1.5);
}

static void snap_while_dragging(const upk_selection *selection)
{
    upk_query snap = {.at = {470, 148}, .radius = 10, .layers = MODELS | LOCKED, .max_hits = 1};
    snap.find = UPK_FIND_SNAP;
    snap.snaps = UPK_SNAP_VERTEX | UPK_SNAP_MIDPOINT | UPK_SNAP_EDGE | UPK_SNAP_SURFACE;
    snap.ignored = selection;
    check(upk_scene_pick(scene, &view, &snap, result));
    const upk_hit *hit = upk_result_hit(result, 0);
    expect("snap", result, WALL);
    expect_near("to the corner at y", hit->position.y, 3);
}

static void measure_and_cut(upk_instance wall)
{
    upk_query probe = {.at = {500, 300}, .find = UPK_FIND_CROSSINGS};
    check(upk_scene_pick(scene, &view, &probe, result));
    const upk_hit *entry = upk_result_crossing(result, 0), *exit = upk_result_crossing(result, 1);
    if (exit && exit->exit)
        printf("thickness: %.2f\n", exit->distance - entry->distance);
    expect("crossed", result, WALL);

    upk_clip_plane waist = {.at = {0, 0.5, 0}, .normal = {0, -1, 0}};
    check(upk_scene_clip_instances(scene, &wall, 1, &waist, 1));
    check(upk_scene_commit(scene));
    upk_query on_cut = {.at = {500, 250}};
    check(upk_scene_pick(scene, &view, &on_cut, result));
    expect("over the cut", result, UPK_NONE);
}

int main(void)
{
    upk_selection *selection;
    check(upk_selection_create(NULL, &selection));
    check(upk_result_create(NULL, &result));
    check(upk_scene_create(NULL, &scene));
    add((upk_geometry_desc){.type = UPK_GEOMETRY_PLANE},
        (upk_instance_desc){.id = GROUND, .layers = LOCKED});
    add((upk_geometry_desc){.type = UPK_GEOMETRY_BOX, .half_size = {1, 1, 1}},
        (upk_instance_desc){.id = CRATE, .position = pivot});
    upk_instance wall =
        add((upk_geometry_desc){.type = UPK_GEOMETRY_BOX, .half_size = {1, 1.5, 0.25}},
            (upk_instance_desc){.id = WALL, .position = {2, 1.5, 0.75}});

    select_things(selection);
    select_vertices();
    add_gizmo_and_icon();
    add_tree();
    drag_gizmo();
    snap_while_dragging(selection);
    measure_and_cut(wall);

    upk_scene_destroy(scene);
    upk_result_destroy(result);
    upk_selection_destroy(selection);
    return 0;
}
