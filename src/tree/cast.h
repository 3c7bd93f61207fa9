/* The way through either tree along a line. */
#ifndef UPK_TREE_CAST_H
#define UPK_TREE_CAST_H

#include "tree/dynamic.h"
#include "tree/static.h"

/* The points from + s * along, for s from `start` to `end`. Both ends may be infinite. */
typedef struct upk_tree_ray upk_tree_ray;
struct upk_tree_ray {
    upk_vec3 from, along;
    double start, end;
    /* Takes the items that have a bit in `which`. Returns how far to look from now on. */
    double (*visit)(void *context, const uint32_t *items, uint64_t which);
    void *context;
};

/* Each visits the items whose boxes the ray may touch, the nearer first, and shortens the ray as
 * the visits say. */
void upk_static_cast(const upk_static_tree *tree, upk_tree_ray *ray);
void upk_dynamic_cast(const upk_dynamic_tree *tree, upk_tree_ray *ray);

#endif
