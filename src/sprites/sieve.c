/* Quantises boxes and queries to the cells of a sieve. */
#include "sprites/sieve.h"

#include "simd/simd.h"

#define FARTHEST_CELL 1e9F

/* The mapping is monotonic, which is all that the sieve needs in order to miss no box. */
static inline int32_t sieve_cell(float place, float scale)
{
    float cell = place * scale;
    cell = UPK_MAX(cell, -FARTHEST_CELL);
    return (int32_t)UPK_MIN(cell, FARTHEST_CELL);
}

/* A query's cells on one axis. The query can overlap a box only if last - box.first, modulo 256, is
 * at most more + box.more. */
typedef struct sieve_run {
    uint8_t last, more;
} sieve_run;

static sieve_run sieve_run_of(float low, float high, float scale)
{
    int32_t last = sieve_cell(high, scale);
    return (sieve_run){(uint8_t)last, (uint8_t)UPK_MIN(last - sieve_cell(low, scale), UINT8_MAX)};
}

#define UPK_KERNELS "sprites/sieve_kernels.h"
#include "simd/each_width.h"

void upk_sieve_init(upk_sieve *sieve, const upk_rects *boxes)
{
    upk_vec2 typical = upk_typical_size(boxes, UPK_SIEVE_BOXES);
    sieve->x_scale = (float)(2 / typical.x);
    sieve->y_scale = (float)(2 / typical.y);
    UPK_DISPATCH(fill_sieve)(sieve, boxes->at, boxes->stride);
}

uint64_t upk_sieve_pass(const upk_sieve *sieve, const upk_extent *reach)
{
    return UPK_DISPATCH(sieve_pass)(sieve, sieve_run_of(reach->left, reach->right, sieve->x_scale),
                                    sieve_run_of(reach->top, reach->bottom, sieve->y_scale));
}
