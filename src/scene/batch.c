/* Many rays in one call. */
#include "scene/hits.h"

enum {
    PREFETCHED_HITS = 4
};

/* Gives a checked ray its first hit, with no collector in between. */
static void cast_straight(upk_search *search, upk_hit *hit)
{
    static const upk_hit miss;
    upk_probe probe;
    upk_found found;
    upk_probe_of_ray(&probe, &search->query->ray, 0);
    upk_search_near_probe(search, &probe);
    *hit = miss;
    if (upk_find_first_of_all(search, &probe, &found)) {
        hit->id = upk_search_role(search, found.slot);
        upk_describe_found(search, &probe, &found, hit);
    }
}

upk_status upk_scene_cast(const upk_scene *scene, const upk_query *query, const upk_ray *rays,
                          size_t count, upk_hit *hits, upk_result *result)
{
    if (count && (!rays || !hits))
        return upk_result_fail(result, UPK_NULL_ARGUMENT);
    if (!result) {
        for (size_t i = 0; i < count; i++)
            hits[i] = (upk_hit){0};
        return count ? UPK_NULL_ARGUMENT : UPK_OK;
    }
    upk_query each = query ? *query : (upk_query){0};
    each.shape = UPK_SHAPE_RAY;
    each.max_hits = 1;
    if (each.find == UPK_FIND_CROSSINGS) /* for which a hit has no room */
        return upk_result_fail(result, UPK_UNSUPPORTED);
    bool plain = !each.through && !each.priority && each.radius == 0;
    upk_scanner scanner = upk_scanner_of(result);
    upk_search search = {scene, &each, result, &scanner};

    /* The first goes the long way, which checks all that the rays share. */
    upk_status status = UPK_OK;
    for (size_t i = 0; i < count; i++) {
        each.ray = rays[i];
        if (plain && i && !status && !upk_ray_check(&each.ray)) {
            UPK_PREFETCH(&hits[UPK_MIN(i + PREFETCHED_HITS, count - 1)]);
            cast_straight(&search, &hits[i]);
            if (!result->out_of_memory && !result->failure)
                continue;
        }
        status = status ? status : upk_run_search(&search, NULL);
        const upk_hit *hit =
            upk_result_count(result) ? upk_result_hit(result, 0) : upk_result_blocker(result);
        hits[i] = hit ? *hit : (upk_hit){0};
    }
    upk_scanner_end(&scanner);
    return status;
}
