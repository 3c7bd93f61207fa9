#ifndef UPK_PATCH_RESOLVE_H
#define UPK_PATCH_RESOLVE_H

#include "patch/pixels.h"

/* How far from a pixel the estimate of its normal looks. */
#define UPK_APRON 2

/* upk_patch_pick, for a checked query and a camera. `forgotten` ids hide, but are no answer. For a
 * ray, the camera is the one that upk_look_along made. */
upk_status upk_patch_resolve(const upk_patch *patch, const upk_camera *camera,
                             const upk_query *query, const upk_ids *forgotten, upk_result *result);

#endif
