/* Many rays in one call. */
#include "scene/hits.h"

upk_status upk_scene_cast(const upk_scene *scene, const upk_query *query, const upk_ray *rays,
                          size_t count, upk_hit *hits, upk_result *result)
{
    if (count && (!rays || !hits))
        return upk_result_fail(result, UPK_NULL_ARGUMENT);
    upk_query each = query ? *query : (upk_query){0};
    each.shape = UPK_SHAPE_RAY;
    each.max_hits = 1;
    upk_status status = UPK_OK;
    for (size_t i = 0; i < count; i++) {
        each.ray = rays[i];
        status = status ? status : upk_scene_pick(scene, NULL, &each, result);
        const upk_hit *hit =
            upk_result_count(result) ? upk_result_hit(result, 0) : upk_result_blocker(result);
        hits[i] = hit ? *hit : (upk_hit){0};
    }
    return status;
}
