/* Finds the ids in an area of a patch's id plane. */
#ifndef UPK_PATCH_AREA_H
#define UPK_PATCH_AREA_H

#include "patch/pixels.h"

/* Offers each id in the region to the collector, at its first pixel in reading order. */
void upk_collect_area(upk_result *result, const upk_patch *patch, const upk_region *region);

#endif
