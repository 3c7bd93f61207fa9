/* The way through either tree within planes: a frustum, or the box around a beam. */
#ifndef UPK_TREE_SWEEP_H
#define UPK_TREE_SWEEP_H

#include "tree/dynamic.h"
#include "tree/static.h"

enum {
    UPK_SWEEP_PLANES = 6
};

/* The part of space where no plane is negative. One that is all zeros keeps everything. */
typedef struct upk_sweep {
    upk_vec3 base; /* the planes, and the boxes that `enter` gets, are relative to this */
    upk_row planes[UPK_SWEEP_PLANES];
    upk_vec3 forward; /* children are taken in this direction */
    /* Whether to go into a node's box. May be NULL. */
    bool (*enter)(void *context, const upk_box *box);
    /* Takes up to UPK_TREE_BATCH items. Returns whether to go on. */
    bool (*visit)(void *context, const uint32_t *items, uint32_t count);
    void *context;
    /* In a static tree, it is asked after `enter` whether all that is in the box is wanted. That is
     * then visited with no more tests. May be NULL. */
    bool (*takes_all)(void *context);
    bool (*visit_all)(void *context, const uint32_t *items, uint32_t count);
} upk_sweep;

/* What a sweep asks of a node's box, for a hierarchy that is not one of these trees. */
bool upk_sweep_enters(const upk_sweep *sweep, const upk_box *box);

/* Each visits the items whose boxes may touch that part of space. False if a visit stopped it. */
bool upk_static_sweep(const upk_static_tree *tree, const upk_sweep *sweep);
bool upk_dynamic_sweep(const upk_dynamic_tree *tree, const upk_sweep *sweep);

#endif
