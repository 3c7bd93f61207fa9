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
    it.axis.z = 0;
    HOLDS(upk_drag_along(&view, &it, &value) == UPK_BAD_AXIS);
}

static upk_scene *scene;
static upk_result *result;

static upk_id pick(upk_query query)
{
    OK(upk_scene_pick(scene, &view, &query, result));
    return best(result);
}

static upk_status refusal(upk_query query)
{
    return upk_scene_pick(scene, &view, &query, result);
}

static void add(upk_geometry_desc desc, upk_instance_desc placed)
{
    OK(upk_scene_add_geometry(scene, &desc, &placed.geometry));
    OK(upk_scene_add_instances(scene, &placed, 1, NULL));
    OK(upk_scene_commit(scene));
}

/* Here and below, box 1 covers the pixels from 30 to 70 each way. */
static void elements(void)
{
    upk_query all = {UPK_SHAPE_RECT, .to = {100, 100}, .through = true, .only = 1};
    all.find = UPK_FIND_EDGES;
    HOLDS(pick(all) == 1 && upk_result_elements(result, 0)->count == 12);
    all.find = UPK_FIND_FACES;
    HOLDS(pick(all) == 1 && upk_result_elements(result, 0)->count == 6);
    HOLDS(upk_result_elements(result, 0)->id == 1 && !upk_result_elements(result, 1));
    all.find = UPK_FIND_IDS;
    OK(upk_scene_pick(scene, &view, &all, result));
    HOLDS(upk_result_count(result) == 1 && upk_result_ids(result)[0] == 1 &&
          !upk_result_hit(result, 0));

    upk_query corner = {UPK_SHAPE_RECT, .to = {40, 40}, .find = UPK_FIND_THINGS};
    HOLDS(pick(corner) == 1);
    corner.centres = true;
    HOLDS(pick(corner) == UPK_NONE);

    upk_selection *dragged;
    OK(upk_selection_create(NULL, &dragged));
    OK(upk_selection_apply(dragged, UPK_SELECT_ADD, &(upk_id){1}, 1));
    HOLDS(pick((upk_query){.at = {50, 50}, .ignored = dragged}) == UPK_NONE);
    upk_selection_destroy(dragged);
}

static const upk_hit *snap(upk_vec2 at, uint32_t kinds, double crease)
{
    pick((upk_query){
        .at = at, .radius = 5, .find = UPK_FIND_SNAP, .snaps = kinds, .crease = crease});
    return upk_result_hit(result, 0);
}

static void snaps(void)
{
    const uint32_t kinds = UPK_SNAP_VERTEX | UPK_SNAP_EDGE | UPK_SNAP_CENTRE | UPK_SNAP_SURFACE;
    const upk_hit *hit = snap((upk_vec2){68, 32}, kinds, 0);
    HOLDS(hit->snap == UPK_SNAP_VERTEX && (hit->exact & UPK_FIELD_VERTICES) &&
          hit->vertices[0] == 7);
    HOLDS(snap((upk_vec2){68, 40}, kinds, 0)->snap == UPK_SNAP_EDGE);
    HOLDS(snap((upk_vec2){52, 52}, kinds, 0)->snap == UPK_SNAP_CENTRE);
    HOLDS(snap((upk_vec2){60, 60}, kinds, 0)->snap == UPK_SNAP_SURFACE);
    HOLDS(snap((upk_vec2){68, 40}, kinds, 100)->snap == UPK_SNAP_SURFACE);
    HOLDS(refusal((upk_query){.find = UPK_FIND_SNAP}) == UPK_BAD_SNAPS);
    HOLDS(refusal((upk_query){.find = UPK_FIND_SNAP, .snaps = kinds, .crease = NAN}) ==
          UPK_BAD_CREASE);
}

static void depths(void)
{
    add((upk_geometry_desc){UPK_GEOMETRY_SPHERE, .radius = 0.5},
        (upk_instance_desc){.id = 3, .position = {-1, -1, 5}, .facing = UPK_FACING_FIXED});
    HOLDS(pick((upk_query){.at = {48, 60}, .radius = 6}) == 1);
    HOLDS(pick((upk_query){.at = {48, 60}, .radius = 6, .frontmost = true}) == 3);
    HOLDS(refusal((upk_query){.only = 3, .find = UPK_FIND_VERTICES}) == UPK_NO_ELEMENTS);

    add((upk_geometry_desc){UPK_GEOMETRY_BOX, .half_size = {1, 1, 1}, .cull_front_faces = true},
        (upk_instance_desc){.id = 4, .position = {-4, 4, 0}});
    HOLDS(pick((upk_query){.at = {10, 10}}) == 4);
    HOLDS(fabs(upk_result_hit(result, 0)->position.z + 1) < 1e-6);

    /* Its transform alone would turn it edge on. */
    static const float turned[16] = {[2] = -1, [5] = 1, [8] = 1, [15] = 1};
    add((upk_geometry_desc){UPK_GEOMETRY_BOX, .half_size = {1, 1, 0}},
        (upk_instance_desc){
            .id = 5, .transform = turned, .position = {-4, -4, 0}, .facing = UPK_FACING_AXIS});
    HOLDS(pick((upk_query){.at = {17, 90}}) == 5);
}

int main(void)
{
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

    elements();
    snaps();
    depths();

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
