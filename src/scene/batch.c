/* Many rays in one call. */
#include "scene/packets.h"

enum {
    PREFETCHED_HITS = 4,
    FEWEST_SORTED = 256,
    MOST_SORTED = 1 << 20
};

/* Casts rays in packets until one is invalid or a pick fails, or too few are left. Returns how many
 * were cast. */
static size_t cast_while_sound(upk_search *search, const upk_ray *rays, size_t count, upk_hit *hits)
{
    size_t done = 0;
    while (count - done >= FEWEST_SORTED) {
        uint32_t size = (uint32_t)UPK_MIN(count - done, (size_t)MOST_SORTED);
        if (!upk_cast_in_packets(search, rays + done, size, hits + done))
            break;
        done += size;
    }
    return done;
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
    if (each.find == UPK_FIND_CROSSINGS) /* one hit cannot hold a list of them */
        return upk_result_fail(result, UPK_UNSUPPORTED);
    bool plain = !each.through && !each.priority && each.radius == 0;
    upk_scanner scanner = upk_scanner_of(result);
    upk_search search = {scene, &each, result, &scanner};

    /* The first ray takes the general path, which validates the settings that all the rays
     * share. */
    upk_status status = UPK_OK;
    for (size_t i = 0; i < count; i++) {
        each.ray = rays[i];
        if (plain && i && !status && !upk_ray_check(&each.ray)) {
            UPK_PREFETCH(&hits[UPK_MIN(i + PREFETCHED_HITS, count - 1)]);
            upk_cast_straight(&search, &each.ray, &hits[i]);
            if (!result->out_of_memory && !result->failure)
                continue;
        }
        status = status ? status : upk_run_search(&search, NULL);
        const upk_hit *hit =
            upk_result_count(result) ? upk_result_hit(result, 0) : upk_result_blocker(result);
        hits[i] = hit ? *hit : (upk_hit){0};
        if (plain && !i && !status)
            i += cast_while_sound(&search, rays + 1, count - 1, hits + 1);
    }
    upk_scanner_end(&scanner);
    return status;
}
