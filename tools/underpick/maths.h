/* Vectors and matrices in double, which cglm does not have. */
#ifndef TOOL_MATHS_H
#define TOOL_MATHS_H

#include <underpick/base.h>

#include <math.h>

/* Column-major. */
typedef struct matrix {
    double m[16];
} matrix;

/* A box along the axes. It is empty while `least` is above `most`. */
typedef struct bounds {
    upk_vec3 least, most;
} bounds;

static inline upk_vec3 vec3_step(upk_vec3 from, upk_vec3 along, double t)
{
    return (upk_vec3){from.x + along.x * t, from.y + along.y * t, from.z + along.z * t};
}

static inline upk_vec3 vec3_sub(upk_vec3 a, upk_vec3 b)
{
    return vec3_step(a, b, -1);
}

static inline upk_vec3 vec3_scale(upk_vec3 v, double by)
{
    return vec3_step((upk_vec3){0}, v, by);
}

static inline double vec3_dot(upk_vec3 a, upk_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline upk_vec3 vec3_cross(upk_vec3 a, upk_vec3 b)
{
    return (upk_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec3_length(upk_vec3 v)
{
    return sqrt(vec3_dot(v, v));
}

static inline upk_vec3 vec3_unit(upk_vec3 v)
{
    return vec3_scale(v, 1 / vec3_length(v));
}

static inline void vec3_narrow(upk_vec3 wide, float floats[3])
{
    floats[0] = (float)wide.x;
    floats[1] = (float)wide.y;
    floats[2] = (float)wide.z;
}

static inline matrix matrix_translation(upk_vec3 by)
{
    return (matrix){{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, by.x, by.y, by.z, 1}};
}

static inline matrix matrix_identity(void)
{
    return matrix_translation((upk_vec3){0});
}

static inline matrix matrix_widen(const float floats[16])
{
    matrix wide;
    for (int i = 0; i < 16; i++)
        wide.m[i] = floats[i];
    return wide;
}

static inline void matrix_narrow(matrix wide, float floats[16])
{
    for (int i = 0; i < 16; i++)
        floats[i] = (float)wide.m[i];
}

/* `right` acts first. */
static inline matrix matrix_product(matrix left, matrix right)
{
    matrix product = {{0}};
    for (int i = 0; i < 16; i++)
        for (int k = 0; k < 4; k++)
            product.m[i] += left.m[4 * k + i % 4] * right.m[i - i % 4 + k];
    return product;
}

/* The last row is taken to be (0, 0, 0, 1). */
static inline upk_vec3 matrix_apply(const matrix *affine, upk_vec3 p)
{
    const double *m = affine->m;
    return (upk_vec3){m[0] * p.x + m[4] * p.y + m[8] * p.z + m[12],
                      m[1] * p.x + m[5] * p.y + m[9] * p.z + m[13],
                      m[2] * p.x + m[6] * p.y + m[10] * p.z + m[14]};
}

static inline bounds bounds_none(void)
{
    return (bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline bool bounds_empty(bounds box)
{
    return box.least.x > box.most.x;
}

/* A point that is not finite is left out. */
static inline void bounds_add(bounds *box, upk_vec3 p)
{
    if (!isfinite(vec3_dot(p, p)))
        return;
    upk_vec3 least = box->least, most = box->most;
    box->least = (upk_vec3){fmin(least.x, p.x), fmin(least.y, p.y), fmin(least.z, p.z)};
    box->most = (upk_vec3){fmax(most.x, p.x), fmax(most.y, p.y), fmax(most.z, p.z)};
}

/* `i` is 0 to 7. */
static inline upk_vec3 bounds_corner(bounds box, int i)
{
    return (upk_vec3){(i & 1 ? box.most : box.least).x, (i & 2 ? box.most : box.least).y,
                      (i & 4 ? box.most : box.least).z};
}

/* Adds another box, as a matrix places it. */
static inline void bounds_add_box(bounds *box, bounds other, const matrix *place)
{
    for (int i = 0; i < 8; i++)
        bounds_add(box, matrix_apply(place, bounds_corner(other, i)));
}

static inline upk_vec3 bounds_centre(bounds box)
{
    return vec3_step(box.least, vec3_sub(box.most, box.least), 0.5);
}

static inline double bounds_radius(bounds box)
{
    return vec3_length(vec3_sub(box.most, box.least)) / 2;
}

/* Where to measure a box's contents from, so that floats can hold and transform them: its centre if
 * it lies far from the origin, and else the origin. */
static inline upk_vec3 bounds_origin(bounds box)
{
    bool distant = vec3_length(bounds_centre(box)) > 4 * bounds_radius(box);
    return distant ? bounds_centre(box) : (upk_vec3){0};
}

/* The same for some points. */
static inline upk_vec3 origin_near(const upk_vec3 *points, size_t count)
{
    bounds box = bounds_none();
    for (size_t i = 0; i < count; i++)
        bounds_add(&box, points[i]);
    return bounds_origin(box);
}

#endif
