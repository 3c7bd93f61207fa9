/* What editors have gained: elements, snaps, roles, crossings, sections and dragging. */
#include <underpick/underpick.h>

#include "../v1/holds.h"

#include <math.h>

/* Orthographic, with ten pixels to a unit. */
static const float projection[16] = {[0] = 0.2F, [5] = 0.2F, [10] = -0.01F, [15] = 1};
static const upk_view view = {100, 100, .projection = projection, .clip = UPK_CLIP_GL};

static void drag(void)
{
    upk_drag it = {.pivot = {0, 0, 0}, .axis = {1, 0, 0}, .from = {70, 50}, .to = {50, 30}};
    double value;
    upk_vec3 vector;
    HOLDS(upk_drag_along(&view, &it, &value) == UPK_OK && fabs(value + 2) < 1e-6);
    it.axis = (upk_vec3){0, 0, 1};
    HOLDS(upk_drag_in_plane(&view, &it, &vector) == UPK_OK && fabs(vector.y - 2) < 1e-6);
    value = 0;
    HOLDS(upk_drag_about(&view, &it, &value) == UPK_OK && fabs(value - 90) < 1e-6);
    HOLDS(upk_view_unit_size(&view, it.pivot, &value) == UPK_OK && fabs(value - 0.1) < 1e-6);
    HOLDS(upk_view_project_many(&view, &it.axis, 1, 0, &vector) == UPK_OK && vector.z == -1);
}

int main(void)
{
    upk_scene *scene;
    upk_result *result;
    HOLDS(upk_scene_create(NULL, &scene) == UPK_OK);
    HOLDS(upk_result_create(NULL, &result) == UPK_OK);
    upk_geometry box;
    upk_instance handles[2];
    upk_geometry_desc desc = {UPK_GEOMETRY_BOX, .half_size = {2, 2, 2}};
    HOLDS(upk_scene_add_geometry(scene, &desc, &box) == UPK_OK);
    upk_instance_desc placed[] = {
        {box, 1}, {box, 2, 2, .position.x = 4, .facing = UPK_FACING_CAMERA, .screen_sized = true}};
    HOLDS(upk_scene_add_instances(scene, placed, 2, handles) == UPK_OK);
    HOLDS(upk_scene_commit(scene) == UPK_OK);

    upk_query query = {
        UPK_SHAPE_BRUSH, {50, 50}, .radius = 60, .blocker_layers = 2, .find = UPK_FIND_VERTICES};
    HOLDS(upk_query_role(&query, 2, 2) == UPK_BLOCKER);
    HOLDS(upk_scene_pick(scene, &view, &query, result) == UPK_OK && upk_result_ids(result)[0] == 1);
    const upk_elements *run = upk_result_elements(result, 0);
    HOLDS(run->instance == handles[0] && run->count == 4 && run->numbers[0] == 4);

    query =
        (upk_query){.at = {72, 51}, .radius = 5, .find = UPK_FIND_SNAP, .snaps = UPK_SNAP_MIDPOINT};
    HOLDS(upk_scene_pick(scene, &view, &query, result) == UPK_OK);
    const upk_hit *hit = upk_result_hit(result, 0);
    HOLDS(hit->snap == UPK_SNAP_MIDPOINT && hit->vertices[0] == 5 && hit->vertices[1] == 7);

    query = (upk_query){.at = {50, 50}, .find = UPK_FIND_CROSSINGS};
    HOLDS(upk_scene_pick(scene, &view, &query, result) == UPK_OK);
    HOLDS(!upk_result_crossing(result, 0)->exit && upk_result_crossing(result, 1)->exit);
    HOLDS(upk_scene_clip_instances(scene, handles, 1, &(upk_clip_plane){.normal.z = -1}, 1) ==
          UPK_OK);
    HOLDS(upk_scene_commit(scene) == UPK_OK &&
          upk_scene_pick(scene, &view, &query, result) == UPK_OK);
    HOLDS(upk_result_crossing(result, 0)->exit && !upk_result_crossing(result, 1));

    drag();
    upk_scene_destroy(scene);
    upk_result_destroy(result);
    return 0;
}
