/* What drawing a model takes on any graphics API: the parts near a pass, and their matrices. */
#ifndef TOOL_PARTS_H
#define TOOL_PARTS_H

#include "model/model.h"

#include <underpick/view.h>

typedef struct part_culler {
    const tool_model *model;
    float *boxes;   /* of the parts, from the model's centre */
    uint32_t *kept; /* indices of parts, from the latest parts_cull */
} part_culler;

part_culler parts_bound(const tool_model *model);
void parts_clear(part_culler *culler);

/* Keeps the parts that may touch the frustum, and returns how many there are. */
size_t parts_cull(part_culler *culler, const upk_view *view, upk_frustum frustum);

/* The frustum of a pass's pixels and one more around: a point or a line can light a pixel from just
 * outside it. */
upk_frustum parts_frustum(const upk_view *view, upk_irect rect);

/* From a part's own space to clip space. */
void parts_to_clip(const model_part *part, const upk_view *view, float to_clip[16]);

#endif
