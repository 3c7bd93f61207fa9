/* Finds what is closest in front of a camera, so that the near plane can leave it whole. */
#ifndef TOOL_NEAREST_H
#define TOOL_NEAREST_H

#include "model/model.h"

/* The least depth of anything in a perspective view that looks along -z after `to_eye`, or `limit`
 * if nothing is nearer than that. `slope` is half the image at a depth of 1. */
double model_nearest_depth(const tool_model *model, matrix to_eye, upk_vec2 slope, double limit);

#endif
