/* Tests many points for occlusion by the scene's surfaces, each at its exact position on screen. It
 * gives the same answers as casting a ray to each, at a fraction of the cost. */
#ifndef UPK_SCENE_OCCLUSION_H
#define UPK_SCENE_OCCLUSION_H

#include "scene/search.h"

/* A *spot* is one point on a vertex, an edge or a face. */
typedef struct upk_spot {
    upk_vec2 at; /* in pixels */
    double t;
    double slack; /* how far rounding may have moved it, in any direction */
    uint32_t slot, primitive;
    uint32_t vertices[2]; /* of a vertex or an edge */
    double weight;        /* the position along an edge, as the weight of its second vertex */
} upk_spot;

enum {
    UPK_SPOT_BATCH = 2048 /* few enough to stay in the cache while surfaces are drawn over them */
};

/* Memory for a batch of spots, followed by working memory for upk_drop_hidden_spots. NULL if memory
 * ran out. */
upk_spot *upk_spot_memory(upk_result *result);

/* Removes the hidden spots from that batch, keeping the order of the rest, and returns how many are
 * left. All must belong to instances on one level. */
uint32_t upk_drop_hidden_spots(const upk_search *search, upk_spot *spots, uint32_t count,
                               int level);

#endif
