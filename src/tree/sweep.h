/* Traversal of either BVH with a convex volume, which is called a *sweep*. The volume is a frustum,
 * or the box around a beam. */
#ifndef UPK_TREE_SWEEP_H
#define UPK_TREE_SWEEP_H

#include "tree/dynamic.h"
#include "tree/static.h"

enum {
    UPK_SWEEP_PLANES = 6
};

/* The volume is where no plane is negative. A plane that is all zeros rejects nothing. */
typedef struct upk_sweep {
    upk_vec3 base; /* the planes, and the boxes that `enter` gets, are relative to this */
    upk_row planes[UPK_SWEEP_PLANES];
    upk_vec3 forward; /* children are visited in order along this direction */
    /* Whether to go into a node's box. May be NULL. */
    bool (*enter)(void *context, const upk_box *box);
    /* Tests up to UPK_TREE_BATCH items. Returns whether to go on. */
    bool (*visit)(void *context, const uint32_t *items, uint32_t count);
    void *context;
    /* A static tree calls this after `enter`, to ask whether everything in that box is wanted. If
     * so, the subtree's items go to `visit_all` with no more tests. May be NULL. */
    bool (*takes_all)(void *context);
    bool (*visit_all)(void *context, const uint32_t *items, uint32_t count);
} upk_sweep;

/* Applies a sweep's planes and its `enter` to one box, for hierarchies other than these trees. */
bool upk_sweep_enters(const upk_sweep *sweep, const upk_box *box);

/* Each visits the items whose boxes may touch the volume. False if a visit stopped the sweep. */
bool upk_static_sweep(const upk_static_tree *tree, const upk_sweep *sweep);
bool upk_dynamic_sweep(const upk_dynamic_tree *tree, const upk_sweep *sweep);

#endif
