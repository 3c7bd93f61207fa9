/* What scenes have gained: stacking, widths that change, and the entry that was refused. */
#include <underpick/underpick.h>

#include "../v1/holds.h"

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

    upk_instance_desc placed[] = {{line, 1},
                                  {line, 2, .stacking = UPK_STACKING_DECAL},
                                  {line, 3, .position.z = 0.5, .stacking = UPK_STACKING_ON_TOP}};
    HOLDS(upk_scene_add_instances(scene, placed, 3, NULL) == UPK_OK);
    HOLDS(upk_scene_set_width(scene, line, 20) == UPK_OK && upk_scene_commit(scene) == UPK_OK);

    upk_view view = {100, 100, .projection = identity, .clip = UPK_CLIP_GL};
    upk_query query = {.at = {50, 57}, .through = true};
    HOLDS(upk_scene_pick(scene, &view, &query, result) == UPK_OK && upk_result_count(result) == 3);
    HOLDS(upk_result_hit(result, 0)->id == 3 && upk_result_hit(result, 1)->id == 2);
    upk_scene_destroy(scene);
    upk_result_destroy(result);
    return 0;
}
