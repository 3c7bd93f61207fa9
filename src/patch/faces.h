/* Answers UPK_FIND_FACES from a patch's primitive indices. */
#ifndef UPK_PATCH_FACES_H
#define UPK_PATCH_FACES_H

#include "patch/pixels.h"

/* Adds the primitives that are visible in a region to the result. The region's ids must have been
 * collected first. */
upk_status upk_collect_faces(upk_result *result, const upk_pixels *pixels,
                             const upk_region *region);

#endif
