/* The state of one pick as it traverses a scene's index. */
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

    /* The loose instances near the query, nearest first, and their bounding spheres relative to the
     * search's base point. */
    const uint32_t *nearby;
    const upk_sphere *nearby_spheres;
    uint32_t nearby_count;

    /* When picking elements, shapes whose primitives have fewer corners than this have none of the
     * wanted kind. Otherwise 0. */
    uint32_t least_corners;
    bool keeps_ids; /* the query has no layers or roles, so each instance keeps its id */
} upk_search;

upk_id upk_work_out_role(const upk_search *search, uint32_t slot);

/* The id that an instance has in this pick: its own, UPK_BLOCKER or UPK_NONE. */
static inline upk_id upk_search_role(const upk_search *search, uint32_t slot)
{
    const upk_instance_data *instance = &search->scene->instances.at[slot];
    return search->keeps_ids && !instance->unusual ? instance->id : upk_work_out_role(search, slot);
}

/* Whether an instance takes part in the pick. One with an invalid pose does not, and makes the pick
 * fail. */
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

/* Whether an instance can be a hit, rather than being ignored or a blocker. */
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

/* pick.c: runs a whole pick. The caller must then free any trees that its scanner has built. */
upk_status upk_run_search(upk_search *search, const upk_view *view);

/* A scanner that works in a result's memory. */
static inline upk_scanner upk_scanner_of(upk_result *result)
{
    return (upk_scanner){&result->allocator, result->scratch + UPK_SCRATCH_CODES, &result->scanned,
                         &result->failure};
}

/* These fill in `nearby` for a sweep, a probe or a rectangle of pixels. Call one before sweeping.
 * The list serves every later sweep that stays within the same volume. */
void upk_search_near_sweep(upk_search *search, const upk_sweep *sweep);
void upk_search_near_probe(upk_search *search, const upk_probe *probe);
void upk_search_near_pixels(upk_search *search, upk_irect rect);

/* Visits the instances of `groups` that may lie within the sweep's planes. The sweep's `enter` is
 * also called for each loose instance's box. False if a visit stopped the sweep. */
bool upk_search_sweep(const upk_search *search, uint32_t groups, const upk_sweep *sweep);

/* The same, for the loose instances only. */
bool upk_search_sweep_nearby(const upk_search *search, uint32_t groups, const upk_sweep *sweep);

/* Converts planes to floats, relative to a new origin at `shift` from their own. They are moved
 * outwards to cover the rounding error. */
upk_frustum upk_frustum_of_planes(const upk_row planes[UPK_SWEEP_PLANES], upk_vec3 shift);

/* The greatest distance, in pixels, that any line or point is drawn beyond its vertices. */
double upk_widest_margin(const upk_index *index, const upk_camera *camera);

/* A raster this small is searched in much the same way as a ray. */
static inline bool upk_has_few_pixels(const upk_raster *raster)
{
    return upk_irect_area(raster->rect) <= 1024;
}

/* A sweep of the instances that may show in a raster. */
typedef struct upk_screen_sweep {
    upk_raster *raster;
    /* Called for each admitted instance; false stops. */
    bool (*visit)(void *context, uint32_t slot);
    /* Called with each group's margin, in pixels, before any of the group is culled by depth. May
     * be NULL. */
    void (*prepare)(void *context, double margin);
    void *context;
} upk_screen_sweep;

bool upk_search_screen(const upk_search *search, uint32_t groups, const upk_screen_sweep *sweep);

#endif
