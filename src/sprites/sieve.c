/* Quantises boxes and queries to the cells of a sieve. */
#include "sprites/sieve.h"

#include "simd/simd.h"

/* The mapping is monotonic, which is all that the sieve needs in order to miss no box. */
static inline int32_t sieve_cell(float place, float scale)
{
    float cell = place * scale;
    cell = cell > -1e9F ? cell : -1e9F;
    return (int32_t)(cell < 1e9F ? cell : 1e9F);
}

static inline uint8_t cells_between(int32_t first, int32_t last)
{
    return (uint8_t)UPK_MIN(last - first, UINT8_MAX);
}

static void fill_sieve_axis(uint8_t *restrict first, uint8_t *restrict more,
                            const float *restrict low, const float *restrict high, float scale)
{
    for (size_t lane = 0; lane < UPK_LANES; lane++) {
        int32_t cell = sieve_cell(low[lane], scale);
        first[lane] = (uint8_t)cell;
        more[lane] = cells_between(cell, sieve_cell(high[lane], scale));
    }
}

void upk_sieve_init(upk_sieve *sieve, const upk_box_group groups[UPK_SIEVE_GROUPS])
{
    upk_vec2 typical = upk_typical_size(groups, UPK_SIEVE_BOXES);
    sieve->x_scale = (float)(2 / typical.x);
    sieve->y_scale = (float)(2 / typical.y);
    for (size_t i = 0; i < UPK_SIEVE_BOXES; i += UPK_LANES, groups++) {
        fill_sieve_axis(sieve->x.first + i, sieve->x.more + i, groups->left, groups->right,
                        sieve->x_scale);
        fill_sieve_axis(sieve->y.first + i, sieve->y.more + i, groups->top, groups->bottom,
                        sieve->y_scale);
    }
}

/* A query's cells on one axis. The query can overlap a box only if last - box.first, modulo 256, is
 * at most more + box.more. */
typedef struct sieve_run {
    uint8_t last, more;
} sieve_run;

static sieve_run sieve_run_of(float low, float high, float scale)
{
    int32_t last = sieve_cell(high, scale);
    return (sieve_run){(uint8_t)last, cells_between(sieve_cell(low, scale), last)};
}

#define UPK_KERNELS "sprites/sieve_kernels.h"
#include "simd/each_width.h"

uint64_t upk_sieve_pass(const upk_sieve *sieve, const upk_extent *reach)
{
    return UPK_DISPATCH(sieve_pass)(sieve, sieve_run_of(reach->left, reach->right, sieve->x_scale),
                                    sieve_run_of(reach->top, reach->bottom, sieve->y_scale));
}
