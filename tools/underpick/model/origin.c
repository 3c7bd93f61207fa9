#include "model/origin.h"

#include <stdlib.h>

/* Nearer than this, a float is finer than a thousandth. */
#define FAR 8192

static int compare_values(const void *a, const void *b)
{
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

double origin_of_values(double *values, size_t count)
{
    size_t far = 0;
    for (size_t i = 0; i < count; i++)
        if (fabs(values[i]) >= FAR && isfinite(values[i]))
            values[far++] = values[i];
    if (2 * far <= count)
        return 0;
    qsort(values, far, sizeof *values, compare_values);
    double middle = values[far / 2], spread = values[far - 1 - far / 4] - values[far / 4];
    return fabs(middle) > 8 * spread ? round(middle) : 0;
}

upk_vec3 origin_of_most(const upk_vec3 *points, size_t count)
{
    double x[ORIGIN_SAMPLES], y[ORIGIN_SAMPLES], z[ORIGIN_SAMPLES];
    size_t taken = count < ORIGIN_SAMPLES ? count : ORIGIN_SAMPLES;
    for (size_t i = 0; i < taken; i++) {
        upk_vec3 point = points[i * count / taken];
        x[i] = point.x;
        y[i] = point.y;
        z[i] = point.z;
    }
    return (upk_vec3){origin_of_values(x, taken), origin_of_values(y, taken),
                      origin_of_values(z, taken)};
}
