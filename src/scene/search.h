/* One pick's way through a scene's index. */
#ifndef UPK_SCENE_SEARCH_H
#define UPK_SCENE_SEARCH_H

#include "result/collector.h"
#include "scene/scene.h"
#include "shapes/scan.h"
#include "shapes/skin.h"

typedef struct upk_search {
    const upk_scene *scene;
    const upk_query *query;
    upk_result *result;
    upk_scanner *scanner;
    const upk_camera *camera; /* NULL for a ray in the world */

    /* The loose instances near the query, the nearest first, with their spheres about its base. */
    const uint32_t *nearby;
    const upk_sphere *nearby_spheres;
    uint32_t nearby_count;

    /* For elements: a shape whose primitives have fewer corners than this has none. Else 0. */
    uint32_t least_corners;
    bool keeps_ids; /* nothing in the query gives an instance another role than its id's */
} upk_search;

upk_id upk_work_out_role(const upk_search *search, uint32_t slot);

/* The id that an instance has in this pick: its own, UPK_BLOCKER or UPK_NONE. */
static inline upk_id upk_search_role(const upk_search *search, uint32_t slot)
{
    const upk_instance_data *instance = &search->scene->instances.at[slot];
    return search->keeps_ids && !instance->unusual ? instance->id : upk_work_out_role(search, slot);
}

/* Whether it takes part. One whose pose is bad does not, and fails the pick. */
static inline bool upk_search_admits(const upk_search *search, uint32_t slot)
{
    UPK_COUNT(items, 1);
    if (upk_search_role(search, slot) == UPK_NONE)
        return false;
    if (!search->scene->posed.count || upk_pose_is_sound(upk_shape_of(search->scene, slot)))
        return true;
    search->result->failure = UPK_BAD_POSE;
    return false;
}

/* Whether it can be a hit. */
static inline bool upk_search_wants(const upk_search *search, uint32_t slot)
{
    upk_id id = upk_search_role(search, slot);
    return id != UPK_NONE && id != UPK_BLOCKER;
}

static inline void upk_place_in_view(upk_placed *placed, const upk_search *search, uint32_t slot)
{
    upk_place(placed, search->scene, slot, search->camera->origin, search->camera);
    placed->scanner = search->scanner;
}

static inline void upk_place_on_probe(upk_placed *placed, const upk_search *search, uint32_t slot,
                                      const upk_probe *probe)
{
    upk_place(placed, search->scene, slot, probe->base, probe->camera);
    placed->scanner = search->scanner;
}

/* pick.c: a whole pick, but for freeing what its scanner has built. */
upk_status upk_run_search(upk_search *search, const upk_view *view);

/* A scanner that works in a result's memory. */
static inline upk_scanner upk_scanner_of(upk_result *result)
{
    return (upk_scanner){&result->allocator, result->scratch + UPK_SCRATCH_CODES, &result->scanned,
                         &result->failure};
}

/* Finds the loose instances near a sweep, a probe, or some pixels. One of these comes before any
 * sweep, and serves all that stay within it. */
void upk_search_near_sweep(upk_search *search, const upk_sweep *sweep);
void upk_search_near_probe(upk_search *search, const upk_probe *probe);
void upk_search_near_pixels(upk_search *search, upk_irect rect);

/* Visits the instances of some groups that may lie within the sweep's planes. `enter` is asked
 * about each loose one's box too. False if a visit stopped it. */
bool upk_search_sweep(const upk_search *search, uint32_t groups, const upk_sweep *sweep);

/* Only the loose ones. */
bool upk_search_sweep_nearby(const upk_search *search, uint32_t groups, const upk_sweep *sweep);

/* Planes about one point, as floats about another that lies `shift` from it. They are widened by
 * what rounding may take. */
upk_frustum upk_frustum_of_planes(const upk_row planes[UPK_SWEEP_PLANES], upk_vec3 shift);

/* The most pixels that any instance reaches beyond its vertices. */
double upk_widest_margin(const upk_index *index, const upk_camera *camera);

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
