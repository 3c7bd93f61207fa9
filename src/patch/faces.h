#ifndef UPK_PATCH_FACES_H
#define UPK_PATCH_FACES_H

#include "patch/pixels.h"

/* Adds the primitives that a region shows, once its ids have been offered. */
upk_status upk_collect_faces(upk_result *result, const upk_pixels *pixels,
                             const upk_region *region);

#endif
