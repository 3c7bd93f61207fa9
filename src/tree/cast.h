/* Ray traversal of the static and the dynamic BVH. */
#ifndef UPK_TREE_CAST_H
#define UPK_TREE_CAST_H

#include "tree/dynamic.h"
#include "tree/static.h"

/* The points from + s * along, for s from `start` to `end`. Both ends may be infinite. */
typedef struct upk_tree_ray upk_tree_ray;
struct upk_tree_ray {
    upk_vec3 from, along;
    double start, end;
    /* Tests the items whose bit is set in `which`. Returns the ray's new `end`. */
    double (*visit)(void *context, const uint32_t *items, uint64_t which);
    void *context;
};

/* Each visits the items whose boxes the ray may touch, nearer ones first, and shortens the ray to
 * what each visit returns. */
void upk_static_cast(const upk_static_tree *tree, upk_tree_ray *ray);
void upk_dynamic_cast(const upk_dynamic_tree *tree, upk_tree_ray *ray);

#endif
