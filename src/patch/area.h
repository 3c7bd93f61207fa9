#ifndef UPK_PATCH_AREA_H
#define UPK_PATCH_AREA_H

#include "patch/pixels.h"

/* Offers every id that an area of a patch's planes holds, at its first pixel in reading order. */
void upk_collect_area(upk_result *result, const upk_patch *patch, const upk_region *region);

#endif
