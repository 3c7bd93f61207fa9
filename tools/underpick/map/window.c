#include "map/window.h"

#include <stdlib.h>

static bounds reach_of(const upk_query *query)
{
    upk_vec2 at = query->at;
    bounds reach = bounds_none();
    if (query->shape == UPK_SHAPE_POINT) {
        bounds_add(&reach, (upk_vec3){at.x - query->radius, at.y - query->radius});
        bounds_add(&reach, (upk_vec3){at.x + query->radius, at.y + query->radius});
    } else if (query->shape == UPK_SHAPE_RECT) {
        bounds_add(&reach, (upk_vec3){at.x, at.y});
        bounds_add(&reach, (upk_vec3){query->to.x, query->to.y});
    }
    for (size_t i = 0; i < query->point_count; i++)
        bounds_add(&reach, (upk_vec3){query->points[i].x, query->points[i].y});
    return reach;
}

static int nearest_pixel(double place, int size)
{
    return (int)fmin(fmax(place, 0), size - 1);
}

static upk_vec2 within(const upk_view *view, upk_vec2 point)
{
    return (upk_vec2){point.x - view->origin.x, point.y - view->origin.y};
}

bool map_window_answer(const tool_map *map, const tool_method *method, void *state, upk_query query,
                       upk_result *result, failure *why)
{
    bounds reach = reach_of(&query);
    int x = nearest_pixel(reach.least.x, map->width), y = nearest_pixel(reach.least.y, map->height);
    upk_view view = {nearest_pixel(reach.most.x, map->width) + 1 - x,
                     nearest_pixel(reach.most.y, map->height) + 1 - y, .origin = {x, y}};
    if (view.width > UPK_MAX_VIEW_SIZE || view.height > UPK_MAX_VIEW_SIZE)
        return FAIL(why, BAD_CALL, "a query may span at most %d pixels of a map each way",
                    UPK_MAX_VIEW_SIZE);

    upk_vec2 *points = allocate(query.point_count, sizeof *points);
    for (size_t i = 0; i < query.point_count; i++)
        points[i] = within(&view, query.points[i]);
    query.points = points;
    query.at = within(&view, query.at);
    if (query.shape == UPK_SHAPE_RECT)
        query.to = within(&view, query.to);
    bool answered = method->answer(state, &view, &query, result, why);
    free(points);
    return answered;
}
