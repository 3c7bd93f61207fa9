/* Small maths: vectors, planes, pixel rectangles, bit scans and hashes. */
#ifndef UPK_BASE_MATHS_H
#define UPK_BASE_MATHS_H

#include <underpick/base.h>

#include "base/compiler.h"

#include <math.h>

#if defined(_MSC_VER) && !defined(__clang__) && defined(_WIN64)
#include <intrin.h>
#endif

#define UPK_MIN(a, b) ((a) < (b) ? (a) : (b))
#define UPK_MAX(a, b) ((a) > (b) ? (a) : (b))

#define UPK_RADIANS_A_DEGREE 0.017453292519943295

/* Finite, and small enough that a product of several cannot overflow. */
static inline bool upk_is_sane(double value)
{
    return fabs(value) <= 1e30;
}

static inline bool upk_is_sane2(upk_vec2 v)
{
    return upk_is_sane(v.x) && upk_is_sane(v.y);
}

static inline bool upk_is_sane3(upk_vec3 v)
{
    return upk_is_sane(v.x) && upk_is_sane(v.y) && upk_is_sane(v.z);
}

/* Clamps a value to [low, high] and truncates it to an int. NaN gives `low`. */
static inline int upk_clamp_to_int(double value, int low, int high)
{
    value = UPK_MAX(value, (double)low);
    return (int)UPK_MIN(value, (double)high);
}

static inline upk_vec3 upk_widen(const float floats[3])
{
    return (upk_vec3){floats[0], floats[1], floats[2]};
}

static inline upk_vec3 upk_add(upk_vec3 a, upk_vec3 b)
{
    return (upk_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline upk_vec3 upk_sub(upk_vec3 a, upk_vec3 b)
{
    return (upk_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline upk_vec3 upk_scale(upk_vec3 v, double factor)
{
    return (upk_vec3){v.x * factor, v.y * factor, v.z * factor};
}

/* a + b * factor */
static inline upk_vec3 upk_step(upk_vec3 a, upk_vec3 b, double factor)
{
    return upk_add(a, upk_scale(b, factor));
}

static inline double upk_dot(upk_vec3 a, upk_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline upk_vec3 upk_cross(upk_vec3 a, upk_vec3 b)
{
    return (upk_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double upk_length(upk_vec3 v)
{
    return sqrt(upk_dot(v, v));
}

static inline upk_vec3 upk_abs(upk_vec3 v)
{
    return (upk_vec3){fabs(v.x), fabs(v.y), fabs(v.z)};
}

/* The L1 norm, which is within a factor of two of the length and needs no square root. */
static inline double upk_taxicab_length(upk_vec3 v)
{
    return fabs(v.x) + fabs(v.y) + fabs(v.z);
}

/* Where the segment from a to b is closest to a point: 0 at a, and 1 at b. */
static inline double upk_closest_on_segment(upk_vec3 a, upk_vec3 b, upk_vec3 point)
{
    upk_vec3 edge = upk_sub(b, a);
    double square = upk_dot(edge, edge), reach = upk_dot(upk_sub(point, a), edge);
    return reach <= 0 ? 0 : reach >= square ? 1 : reach / square;
}

/* Normalises `normal`, and flips it if need be to face against `direction`. False if it has no
 * length. */
static inline bool upk_face(upk_vec3 normal, upk_vec3 direction, upk_vec3 *unit)
{
    double length = upk_length(normal);
    if (!(length > 0 && length < INFINITY))
        return false;
    *unit = upk_scale(normal, (upk_dot(normal, direction) > 0 ? -1 : 1) / length);
    return true;
}

/* Whether the last row of a 4 x 4 matrix is (0, 0, 0, 1), allowing for the rounding that an inverse
 * or a product leaves. */
static inline bool upk_is_affine(const float *matrix)
{
    return fabsf(matrix[3]) + fabsf(matrix[7]) + fabsf(matrix[11]) + fabsf(matrix[15] - 1) <= 1e-4F;
}

/* The function n . p + d of a point p: a plane, or a row of a matrix. */
typedef struct upk_row {
    upk_vec3 n;
    double d;
} upk_row;

static inline double upk_row_at(upk_row row, upk_vec3 point)
{
    return upk_dot(row.n, point) + row.d;
}

static inline double upk_least_in_box(upk_row row, upk_vec3 centre, upk_vec3 half)
{
    return upk_row_at(row, centre) - upk_dot(upk_abs(row.n), half);
}

/* Clips a segment to a half-space. [first, last] is a range of the segment's parameter within [0,
 * 1]. It is narrowed to where a linear function, given by its values at 0 and 1, is not
 * negative. */
static inline void upk_keep_not_negative(double at_start, double at_end, double *first,
                                         double *last)
{
    if (at_start < 0 && at_end < 0)
        *last = -1;
    else if (at_start < 0)
        *first = UPK_MAX(*first, at_start / (at_start - at_end));
    else if (at_end < 0)
        *last = UPK_MIN(*last, at_start / (at_start - at_end));
}

/* a * ka + b * kb */
static inline upk_row upk_row_mix(upk_row a, double ka, upk_row b, double kb)
{
    return (upk_row){upk_step(upk_scale(a.n, ka), b.n, kb), a.d * ka + b.d * kb};
}

static inline bool upk_irect_is_empty(upk_irect rect)
{
    return rect.width <= 0 || rect.height <= 0;
}

static inline bool upk_irect_holds(upk_irect rect, int x, int y)
{
    return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

/* All zero if they do not overlap. */
static inline upk_irect upk_irect_overlap(upk_irect a, upk_irect b)
{
    int x = UPK_MAX(a.x, b.x);
    int y = UPK_MAX(a.y, b.y);
    upk_irect rect = {x, y, UPK_MIN(a.x + a.width, b.x + b.width) - x,
                      UPK_MIN(a.y + a.height, b.y + b.height) - y};
    return upk_irect_is_empty(rect) ? (upk_irect){0} : rect;
}

static inline upk_irect upk_irect_widen(upk_irect rect, int x, int y)
{
    return (upk_irect){rect.x - x, rect.y - y, rect.width + 2 * x, rect.height + 2 * y};
}

static inline bool upk_irect_equal(upk_irect a, upk_irect b)
{
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

static inline size_t upk_irect_area(upk_irect rect)
{
    return (size_t)rect.width * (size_t)rect.height;
}

/* The index of the lowest set bit, of which there must be one. */
static inline int upk_lowest_bit(uint64_t bits)
{
#if defined(__GNUC__) || defined(__clang__)
    return __builtin_ctzll(bits);
#elif defined(_MSC_VER) && defined(_WIN64)
    unsigned long index;
    _BitScanForward64(&index, bits);
    return (int)index;
#else
    int index = 0;
    for (; !(bits & 1); bits >>= 1)
        index++;
    return index;
#endif
}

static inline int upk_highest_bit(uint64_t bits)
{
#if defined(__GNUC__) || defined(__clang__)
    return 63 - __builtin_clzll(bits);
#elif defined(_MSC_VER) && defined(_WIN64)
    unsigned long index;
    _BitScanReverse64(&index, bits);
    return (int)index;
#else
    int index = 0;
    while (bits >>= 1)
        index++;
    return index;
#endif
}

/* A word with its lowest `count` bits set, for any count. */
static inline uint32_t upk_low_bits(int count)
{
    return count >= 32 ? ~0U : count <= 0 ? 0 : (1U << count) - 1;
}

/* A 64-bit mixer that is one to one, for a hash that is compared in place of its input. */
static inline uint64_t upk_mix_bits(uint64_t bits)
{
    bits = (bits ^ bits >> 32) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 29) * 0x94D049BB133111EBU;
    return bits ^ bits >> 32;
}

/* Mixes every bit of a key into every bit of the hash. One multiplication would not do: ids at
 * certain regular spacings would get neighbouring hashes. */
static inline uint32_t upk_hash(uint64_t key)
{
    key = (key ^ key >> 32) * 0xBF58476D1CE4E5B9U;
    return (uint32_t)((key ^ key >> 32) * 0x9E3779B97F4A7C15U >> 32);
}

#endif
