/* Surveys and scans lie millions of units out, where a float is half a unit coarse. These choose a
 * nearer place to measure them from. */
#ifndef TOOL_ORIGIN_H
#define TOOL_ORIGIN_H

#include "maths.h"

#define ORIGIN_SAMPLES 255

/* A whole number amid most of the values, if those lie close together and far out; or else 0. A few
 * strays, such as a scanner's zeros, do not sway it. It overwrites the values. */
double origin_of_values(double *values, size_t count);

/* The same along each axis, from a sample of the points. */
upk_vec3 origin_of_most(const upk_vec3 *points, size_t count);

#endif
