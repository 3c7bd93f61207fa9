/* A *spot* is a point on an element at which its visibility is tested: a vertex, a point on an
 * edge, or a face's centre. This finds the spots of one kind that are inside the query's outline
 * and, without `through`, are not hidden by any surface. They are delivered one instance at a
 * time. */
#ifndef UPK_SCENE_SPOTS_H
#define UPK_SCENE_SPOTS_H

#include "raster/cover.h"
#include "region/outline.h"
#include "scene/occlusion.h"
#include "shapes/facets.h"

typedef struct upk_spotter upk_spotter;
struct upk_spotter {
    const upk_search *search;
    const upk_outline *outline;
    upk_snap_kind kind; /* of spot */
    void (*take)(upk_spotter *spotter, const upk_spot *spots, uint32_t count);
    /* A fast path that receives vertex or face numbers of the current instance, when a whole part
     * of it is known to be inside. May be NULL. */
    void (*take_numbers)(upk_spotter *spotter, const uint32_t *numbers, uint32_t count);
    /* Called for each face, and returns whether its centre should still be tested. May be NULL. */
    bool (*wants_face)(upk_spotter *spotter, const upk_facet *face);

    /* The rest is set by upk_find_spots. */
    bool hiding;
    upk_cover cover; /* if `hiding`: coarse occlusion by the main level's faces so far */
    upk_spot *batch;
    uint32_t batch_count;
    uint32_t waiting[UPK_TREE_BATCH], waiting_count; /* points being prefetched */
    int level;                                       /* the level being searched */

    /* The current instance. */
    uint32_t slot;
    upk_placed placed;
    upk_lens lens;
    upk_row slack;  /* gives a point's rounding error from its absolute local coordinates */
    bool covers;    /* its faces go into the cover */
    bool box_is_in; /* the BVH box last entered is wholly inside the outline */
};

/* The search's `nearby` list must already cover the outline. */
void upk_find_spots(upk_spotter *spotter);

/* Delivers the spots that have been gathered in `batch`. */
void upk_flush_spots(upk_spotter *spotter);

/* Adds a spot of the current instance. */
static inline void upk_add_spot(upk_spotter *spotter, const upk_spot *spot)
{
    spotter->batch[spotter->batch_count++] = *spot;
    if (spotter->batch_count == UPK_SPOT_BATCH)
        upk_flush_spots(spotter);
}

/* Projects a point of the current instance into `spot`. False if it is outside the outline, or is
 * clipped. */
static UPK_INLINE bool upk_locate_spot(const upk_spotter *spotter, upk_vec3 own, upk_spot *spot)
{
    upk_projected point = upk_project(&spotter->lens, own);
    spot->at = (upk_vec2){point.x / point.w, point.y / point.w};
    spot->t = point.t;
    return upk_outline_holds(spotter->outline, spot->at) && point.w > 0 && upk_is_in_range(point) &&
           (!spotter->placed.clip_set_count ||
            upk_clip_leaves(&spotter->placed, upk_placed_point(&spotter->placed, own)));
}

/* A bound on the rounding error of any point between these corners of the current instance. */
static inline double upk_slack_of_spot(const upk_spotter *spotter, const upk_vec3 *corners,
                                       uint32_t count)
{
    double slack = 0;
    for (uint32_t i = 0; i < count; i++)
        slack = UPK_MAX(upk_row_at(spotter->slack, upk_abs(corners[i])), slack);
    return slack;
}

/* edges.c */

/* Adds the spots on a facet's edges. When snapping, the edges are held back until the whole
 * instance has been seen, to find its creases. */
void upk_spot_edges(upk_spotter *spotter, const upk_facet *facet, bool culled);

/* Before the first instance, and after each. */
void upk_start_edges(upk_result *result);
void upk_finish_edges(upk_spotter *spotter);

/* Whether all of a facet's edges are in the outline, and between the near and far planes. */
bool upk_facet_is_inside(const upk_outline *outline, const upk_lens *lens, const upk_facet *facet);

#endif
