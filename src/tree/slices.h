/* Builds a static tree incrementally, with a bounded slice of work in each call.
 *
 * The top levels are made by midpoint splits, in passes that can pause at any item. Each part that
 * is small enough is then built in one go, like any static tree, and is copied in. */
#ifndef UPK_TREE_SLICES_H
#define UPK_TREE_SLICES_H

#include "tree/static.h"

typedef struct upk_sliced_build upk_sliced_build;

/* Starts a build over items 0 to count - 1, of which there is at least one. NULL if memory ran
 * out. */
upk_sliced_build *upk_sliced_build_create(const upk_allocator *allocator, uint32_t count);
void upk_sliced_build_free(upk_sliced_build *build, const upk_allocator *allocator);

/* To be called when the items have moved. `build` may be NULL. */
void upk_sliced_build_restart(upk_sliced_build *build);

/* Does one slice of work. Returns UPK_NOT_YET, or UPK_OK once the finished tree is in `tree`. After
 * UPK_NO_MEMORY it can be called again. */
upk_status upk_sliced_build_step(upk_sliced_build *build, const upk_allocator *allocator,
                                 const upk_static_items *source, upk_static_tree *tree);

#endif
