/* What a back end of the program's own has gained: roles and rays. */
#include <underpick/backend.h>

#include "../v1/holds.h"

#include <string.h>

static const float projection[16] = {[0] = 1, [5] = 1, [10] = -1, [11] = -1, [14] = -0.1F};
static const upk_view view = {8, 8, .projection = projection, .clip = UPK_CLIP_D3D};

/* Thing 5 fills every pixel, and is on the second layer. */
static upk_status fetch(void *user, const upk_read *read, bool wait, upk_patch *patch)
{
    static upk_id ids[64];
    static float depths[64];
    (void)wait;
    for (int i = 0; i < 64; i++) {
        ids[i] = upk_query_role(read->query, 5, 2);
        depths[i] = *(const float *)user;
    }
    *patch = (upk_patch){read->rect, .ids.data = ids, .depths.data = depths};
    return UPK_OK;
}

/* Why the query was refused or lost, or UPK_OK. */
static upk_status ask(upk_backend backend, upk_query query, upk_result *result)
{
    upk_queue *queue;
    OK(upk_queue_create(NULL, &backend, &queue));
    upk_status status = upk_queue_request(queue, &query, NULL);
    if (!status) {
        const upk_read *read = upk_queue_next_read(queue, &view);
        HOLDS(read && read->view->projection && !upk_queue_next_read(queue, &view));
        OK(upk_queue_wait(queue, result));
        status = upk_result_ending(result)->cause;
    }
    upk_queue_destroy(queue);
    return status;
}

int main(void)
{
    upk_result *result;
    OK(upk_result_create(NULL, &result));
    float depth = 0.5F;
    upk_backend plain = {fetch, .user = &depth};
    upk_backend able = {fetch, .user = &depth, .roles = true, .rays = true};

    upk_query locked = {.blocker_layers = 2};
    HOLDS(ask(plain, locked, result) == UPK_NO_ROLES);
    OK(ask(able, locked, result));
    HOLDS(best(result) == UPK_NONE && upk_result_blocker(result));
    HOLDS(ask(able, (upk_query){.find = UPK_FIND_FACES}, result) == UPK_NO_PRIMITIVES);

    upk_query shot = {UPK_SHAPE_RAY, .ray = {.direction.x = 1, .range = 10}};
    HOLDS(ask(plain, shot, result) == UPK_UNSUPPORTED);
    OK(ask(able, shot, result));
    HOLDS(best(result) == 5 && upk_result_hit(result, 0)->position.x > 0);

    /* Only a broken drawing or driver causes these two. */
    HOLDS(strstr(upk_status_text(UPK_BEHIND_RAY), "ray"));
    HOLDS(strstr(upk_status_text(UPK_MAP_FAILED), "mapped"));
    upk_result_destroy(result);
    return 0;
}
