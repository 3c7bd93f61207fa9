/* What scenes have gained: stacking, widths that change, and the entry that was refused. */
#include <underpick/underpick.h>

#include "../v1/holds.h"
#include "declarations.h"

#include <math.h>

int main(void)
{
    static const float ends[] = {-1, 0, 0, 1, 0, 0}, spoilt[] = {-1, 0, 0, 1, NAN, 0};
    static const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    upk_scene *scene;
    upk_result *result;
    HOLDS(upk_scene_create(NULL, &scene) == UPK_OK);
    HOLDS(upk_result_create(NULL, &result) == UPK_OK);

    upk_geometry line;
    upk_geometry_desc desc = {UPK_GEOMETRY_LINES, ends, 0, 2, .width_in_window_units = true};
    HOLDS(upk_scene_add_geometry(scene, &desc, &line) == UPK_OK);
    HOLDS(upk_scene_refit(scene, line, spoilt) == UPK_BAD_VERTEX);
    HOLDS(upk_scene_bad_entry(scene) == 1);

    upk_instance_desc placed[] = {{line, 1, .stacking = UPK_STACKING_NORMAL},
                                  {line, 2, .stacking = UPK_STACKING_DECAL},
                                  {line, 3, .position.z = 0.5, .stacking = UPK_STACKING_ON_TOP}};
    HOLDS(upk_scene_add_instances(scene, placed, 3, NULL) == UPK_OK);
    HOLDS(upk_scene_set_width(scene, line, 20) == UPK_OK && upk_scene_commit(scene) == UPK_OK);

    upk_view view = {100, 100, .projection = identity, .clip = UPK_CLIP_GL};
    upk_query query = {.at = {50, 57}, .through = true};
    HOLDS(upk_scene_pick(scene, &view, &query, result) == UPK_OK && upk_result_count(result) == 3);
    HOLDS(upk_result_hit(result, 0)->id == 3 && upk_result_hit(result, 1)->id == 2);

    /* A point that is 0.4 units wide covers 20 of these pixels. */
    upk_geometry dot;
    desc =
        (upk_geometry_desc){UPK_GEOMETRY_POINTS, ends, 0, 1, .width = 0.4F, .width_in_world = true};
    OK(upk_scene_add_geometry(scene, &desc, &dot));
    OK(upk_scene_add_instances(scene, &(upk_instance_desc){dot, 4, .position = {1, 0.6}}, 1, NULL));
    OK(upk_scene_commit(scene));
    OK(upk_scene_pick(scene, &view, &(upk_query){.at = {58, 20}}, result));
    HOLDS(best(result) == 4);
    OK(upk_scene_pick(scene, &view, &(upk_query){.at = {62, 20}}, result));
    HOLDS(best(result) == UPK_NONE);
    upk_scene_destroy(scene);
    upk_result_destroy(result);
    return 0;
}
