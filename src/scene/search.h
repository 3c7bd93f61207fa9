/* One pick's way through a scene's index. */
#ifndef UPK_SCENE_SEARCH_H
#define UPK_SCENE_SEARCH_H

#include "result/collector.h"
#include "scene/scene.h"
#include "tree/sweep.h"

typedef struct upk_search {
    const upk_scene *scene;
    const upk_query *query;
    upk_result *result;
    const upk_camera *camera; /* NULL for a ray in the world */

    /* The loose instances near the query, the nearest first, with their spheres about its base. */
    const uint32_t *nearby;
    const upk_sphere *nearby_spheres;
    uint32_t nearby_count;
} upk_search;

static inline bool upk_search_admits(const upk_search *search, uint32_t slot)
{
    UPK_COUNT(items, 1);
    const upk_instance_data *instance = &search->scene->instances.at[slot];
    return upk_query_admits(search->query, instance->id, instance->layers) &&
           !(search->query->through && instance->id == UPK_BLOCKER);
}

/* Finds the loose instances near a probe, or near some pixels. One of these comes before any sweep,
 * and serves all that stay within it. */
void upk_search_near_probe(upk_search *search, const upk_probe *probe);
void upk_search_near_pixels(upk_search *search, upk_irect rect);

/* Visits the instances of some groups that may lie within the sweep's planes. `enter` is asked
 * about each loose one's box too. False if a visit stopped it. */
bool upk_search_sweep(const upk_search *search, uint32_t groups, const upk_sweep *sweep);

/* Only the loose ones. */
bool upk_search_sweep_nearby(const upk_search *search, uint32_t groups, const upk_sweep *sweep);

/* How many pixels the members of a group may reach beyond their vertices. */
double upk_group_margin(int group, const upk_camera *camera);

/* Such a raster is searched much as a ray is. */
static inline bool upk_has_few_pixels(const upk_raster *raster)
{
    return upk_irect_area(raster->rect) <= 1024;
}

/* A sweep of the instances that may show in a raster. */
typedef struct upk_screen_sweep {
    upk_raster *raster;
    bool (*visit)(void *context, uint32_t slot); /* of those admitted; returns whether to go on */
    /* Is told of each group's margin before any of it is judged hidden. May be NULL. */
    void (*prepare)(void *context, double margin);
    void *context;
} upk_screen_sweep;

bool upk_search_screen(const upk_search *search, uint32_t groups, const upk_screen_sweep *sweep);

#endif
