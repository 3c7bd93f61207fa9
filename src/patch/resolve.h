/* Answers a query from a patch. */
#ifndef UPK_PATCH_RESOLVE_H
#define UPK_PATCH_RESOLVE_H

#include "patch/pixels.h"

/* How many pixels to each side of a hit are read to estimate its normal. */
#define UPK_APRON 2

/* upk_patch_pick, for a validated query and a camera. `forgotten` ids still hide what is behind
 * them, but are not reported. For a ray, the camera is the one that upk_look_along made. */
upk_status upk_patch_resolve(const upk_patch *patch, const upk_camera *camera,
                             const upk_query *query, const upk_ids *forgotten, upk_result *result);

#endif
