/* Builds a static tree a bounded slice at a time.
 *
 * The top is split at the middles of boxes, in passes that can stop anywhere. Each part that is
 * small enough is then built at once, as any static tree is, and is copied in. */
#ifndef UPK_TREE_SLICES_H
#define UPK_TREE_SLICES_H

#include "tree/static.h"

typedef struct upk_sliced_build upk_sliced_build;

/* Over items 0 to count - 1, of which there is at least one. NULL if memory ran out. */
upk_sliced_build *upk_sliced_build_create(const upk_allocator *allocator, uint32_t count);
void upk_sliced_build_free(upk_sliced_build *build, const upk_allocator *allocator);

/* To be called when the items have moved. `build` may be NULL. */
void upk_sliced_build_restart(upk_sliced_build *build);

/* UPK_NOT_YET, or UPK_OK once it has handed over the tree. After UPK_NO_MEMORY it can go on. */
upk_status upk_sliced_build_step(upk_sliced_build *build, const upk_allocator *allocator,
                                 const upk_static_items *source, upk_static_tree *tree);

#endif
