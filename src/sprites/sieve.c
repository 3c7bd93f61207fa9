#include "sprites/sieve.h"

#include "base/cpu.h"

/* Never falls as `place` rises, which is all that the sieve needs to lose no box. */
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

/* A query's cells on one axis. It meets a box only if its last cell is no further past the box's
 * first than both span together. */
typedef struct sieve_run {
    uint8_t last, more;
} sieve_run;

static sieve_run sieve_run_of(float low, float high, float scale)
{
    int32_t last = sieve_cell(high, scale);
    return (sieve_run){(uint8_t)last, cells_between(sieve_cell(low, scale), last)};
}

static inline uint8_t less_or_zero(uint8_t value, uint8_t less)
{
    uint8_t taken = UPK_MIN(value, less);
    return (uint8_t)(value - taken);
}

/* By how many cells a box misses. */
static inline uint8_t sieve_gap(const upk_sieve_axis *axis, size_t box, sieve_run run)
{
    uint8_t past = (uint8_t)(run.last - axis->first[box]);
    return less_or_zero(less_or_zero(past, run.more), axis->more[box]);
}

static uint64_t sieve_pass_portable(const upk_sieve *sieve, sieve_run x, sieve_run y)
{
    uint64_t groups = 0;
    for (size_t group = 0; group < UPK_SIEVE_GROUPS; group++) {
        uint8_t least = UINT8_MAX;
        for (size_t lane = 0; lane < UPK_LANES; lane++) {
            size_t box = group * UPK_LANES + lane;
            uint8_t gap = sieve_gap(&sieve->x, box, x) | sieve_gap(&sieve->y, box, y);
            least = UPK_MIN(least, gap);
        }
        groups |= (uint64_t)(least == 0) << group;
    }
    return groups;
}

#ifdef UPK_AVX2
UPK_AVX2 static inline __m256i sieve_gaps_32(const upk_sieve_axis *axis, size_t box, sieve_run run)
{
    __m256i past = _mm256_sub_epi8(_mm256_set1_epi8((char)run.last),
                                   _mm256_loadu_si256((const __m256i *)(axis->first + box)));
    return _mm256_subs_epu8(_mm256_subs_epu8(past, _mm256_set1_epi8((char)run.more)),
                            _mm256_loadu_si256((const __m256i *)(axis->more + box)));
}

UPK_AVX2 static uint64_t sieve_pass_avx2(const upk_sieve *sieve, sieve_run x, sieve_run y)
{
    uint64_t groups = 0;
    for (size_t group = 0; group < UPK_SIEVE_GROUPS; group += 2) {
        __m256i gaps = _mm256_or_si256(sieve_gaps_32(&sieve->x, group * UPK_LANES, x),
                                       sieve_gaps_32(&sieve->y, group * UPK_LANES, y));
        uint32_t passes =
            (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(gaps, _mm256_setzero_si256()));
        if (passes)
            groups |= (uint64_t)(((passes & 0xFFFF) != 0) | (passes >> 16 != 0) << 1) << group;
    }
    return groups;
}
#endif

uint64_t upk_sieve_pass(const upk_sieve *sieve, const upk_extent *reach)
{
    return UPK_KERNEL(sieve_pass)(sieve, sieve_run_of(reach->left, reach->right, sieve->x_scale),
                                  sieve_run_of(reach->top, reach->bottom, sieve->y_scale));
}
