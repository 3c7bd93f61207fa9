/* Which of many places on screen are hidden by the scene's surfaces, each judged exactly where it
 * is. It gives the answers of a ray to each, at a small part of their cost. */
#ifndef UPK_SCENE_OCCLUSION_H
#define UPK_SCENE_OCCLUSION_H

#include "scene/search.h"

/* A *spot* is one place on an element. */
typedef struct upk_spot {
    upk_vec2 at; /* in pixels */
    double t;
    double slack; /* how far rounding may have moved it, in any direction */
    uint32_t slot, primitive;
    uint32_t vertices[2]; /* of a vertex or an edge */
    double weight;        /* of the second of those */
} upk_spot;

enum {
    UPK_SPOT_BATCH = 2048 /* few enough to stay in the cache while surfaces are drawn over them */
};

/* Room for a batch, with the working memory of the call below behind it. NULL if memory ran out. */
upk_spot *upk_spot_memory(upk_result *result);

/* Takes the hidden ones out of that batch, and keeps the order of the rest. All are of instances on
 * one level. Returns how many are left. */
uint32_t upk_drop_hidden_spots(const upk_search *search, upk_spot *spots, uint32_t count,
                               int level);

#endif
