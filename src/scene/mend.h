/* Puts loose instances back into their trees. */
#ifndef UPK_SCENE_MEND_H
#define UPK_SCENE_MEND_H

#include "scene/index.h"

/* The index's work for one commit. Instances that were added or moved far since the last one are
 * inserted at once, along with a bounded number of other loose ones. With `everything`, all trees
 * are rebuilt. False if memory ran out; the index is then still valid, and the call can be
 * repeated. */
bool upk_index_mend(upk_index *index, const upk_allocator *allocator, bool everything);

#endif
