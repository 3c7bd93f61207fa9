/* Finds the spots of one kind that an outline holds, and unless the query sees through, that no
 * surface hides. Those of one instance are handed over together. */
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
    /* Takes vertices or faces of the instance at hand, where whole parts of it are known to count.
     * May be NULL. */
    void (*take_numbers)(upk_spotter *spotter, const uint32_t *numbers, uint32_t count);
    /* Is given each face before its centre is, and returns whether that is still wanted. May be
     * NULL. */
    bool (*wants_face)(upk_spotter *spotter, const upk_facet *face);

    /* The rest is set by upk_find_spots. */
    bool hiding;
    upk_cover cover; /* while hiding: by the faces met so far, on the main level */
    upk_spot *batch;
    uint32_t batch_count;
    uint32_t waiting[UPK_TREE_BATCH], waiting_count; /* points of the instance at hand */
    int level;                                       /* that is being searched */

    /* The instance at hand. */
    uint32_t slot;
    upk_placed placed;
    upk_lens lens;
    upk_row slack;  /* of the sizes of a point's own coordinates */
    bool covers;    /* its faces go into the cover */
    bool box_is_in; /* the one last entered, wholly */
};

/* The search must have found what is near the outline. */
void upk_find_spots(upk_spotter *spotter);

/* Hands over the batch. */
void upk_flush_spots(upk_spotter *spotter);

/* Of the instance at hand. */
static inline void upk_add_spot(upk_spotter *spotter, const upk_spot *spot)
{
    spotter->batch[spotter->batch_count++] = *spot;
    if (spotter->batch_count == UPK_SPOT_BATCH)
        upk_flush_spots(spotter);
}

/* Sets where a point of the instance at hand appears. False unless the outline holds it, and no
 * plane clips it. */
static UPK_INLINE bool upk_locate_spot(const upk_spotter *spotter, upk_vec3 own, upk_spot *spot)
{
    upk_projected point = upk_project(&spotter->lens, own);
    spot->at = (upk_vec2){point.x / point.w, point.y / point.w};
    spot->t = point.t;
    return upk_outline_holds(spotter->outline, spot->at) && point.w > 0 && upk_is_in_range(point) &&
           (!spotter->placed.clip_set_count ||
            upk_clip_leaves(&spotter->placed, upk_placed_point(&spotter->placed, own)));
}

/* Of any point between some corners of the instance at hand. */
static inline double upk_slack_of_spot(const upk_spotter *spotter, const upk_vec3 *corners,
                                       uint32_t count)
{
    double slack = 0;
    for (uint32_t i = 0; i < count; i++)
        slack = UPK_MAX(upk_row_at(spotter->slack, upk_abs(corners[i])), slack);
    return slack;
}

/* edges.c */

/* Adds the spots of a facet's edges, or for a snap keeps them until all of the instance is seen. */
void upk_spot_edges(upk_spotter *spotter, const upk_facet *facet, bool culled);

/* Before the first instance, and after each. */
void upk_start_edges(upk_result *result);
void upk_finish_edges(upk_spotter *spotter);

/* Whether all of a facet's edges are in the outline, and between the near and far planes. */
bool upk_facet_is_inside(const upk_outline *outline, const upk_lens *lens, const upk_facet *facet);

#endif
