/* Puts loose instances back into their trees. */
#ifndef UPK_SCENE_MEND_H
#define UPK_SCENE_MEND_H

#include "scene/index.h"

/* Ends a frame. Those that were added or that jumped in it go in at once, and of any others a
 * bounded number. With `everything`, all go into new trees. False if memory ran out; the index is
 * still true, and the call can be made again. */
bool upk_index_mend(upk_index *index, const upk_allocator *allocator, bool everything);

#endif
