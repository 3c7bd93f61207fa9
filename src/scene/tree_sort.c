#include "scene/tree_sort.h"

#include "base/cpu.h"

enum {
    DIGIT_COUNT = 1 << 11,
    FEW_ITEMS = 96, /* sorted by insertion */
    LARGE_BIT = 1 << 30
};

/* The curve fills a cube, so that a flat mesh is not split by its small ups and downs. Items far
 * larger than their share get the top bit, and so a subtree where they swell no one else's box. */
typedef struct morton_curve {
    float origin[3], scale; /* for twice a box's centre */
    float large;
    uint32_t mask; /* of the bits that are sorted by */
} morton_curve;

/* Each step doubles the gaps, until two zeros follow each of ten bits. */
static const uint32_t spread_masks[4] = {0x030000FF, 0x0300F00F, 0x030C30C3, 0x09249249};

static void make_keys_portable(const morton_curve *curve, const upk_bounds *boxes, uint32_t count,
                               uint32_t *restrict keys)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t key = 0;
        for (int axis = 0; axis < 3; axis++) {
            float low = boxes[i].low[axis], high = boxes[i].high[axis];
            float place = (low + high - curve->origin[axis]) * curve->scale;
            place = UPK_MAX(place, 0.0F); /* also for the NaN of empty bounds */
            uint32_t bits = (uint32_t)(int32_t)UPK_MIN(place, 1023.0F);
#pragma GCC unroll 4
            for (int step = 0; step < 4; step++)
                bits = (bits | bits << (16 >> step)) & spread_masks[step];
            key |= bits << axis | (high - low > curve->large ? LARGE_BIT : 0);
        }
        keys[i] = key & curve->mask;
    }
}

#ifdef UPK_AVX2
UPK_AVX2 static void make_keys_avx2(const morton_curve *curve, const upk_bounds *boxes,
                                    uint32_t count, uint32_t *restrict keys)
{
    for (; count >= 8; count -= 8, boxes += 8, keys += 8) {
        __m256 low[4], high[4];
        upk_load_fields((const char *)boxes->low, sizeof *boxes, low);
        upk_load_fields((const char *)boxes->high, sizeof *boxes, high);
        __m256i key = _mm256_setzero_si256();
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            __m256 place = _mm256_mul_ps(_mm256_sub_ps(_mm256_add_ps(low[axis], high[axis]),
                                                       _mm256_set1_ps(curve->origin[axis])),
                                         _mm256_set1_ps(curve->scale));
            __m256i bits = _mm256_cvttps_epi32(
                _mm256_min_ps(_mm256_max_ps(place, _mm256_setzero_ps()), _mm256_set1_ps(1023)));
#pragma GCC unroll 4
            for (int step = 0; step < 4; step++)
                bits = _mm256_and_si256(_mm256_or_si256(bits, _mm256_slli_epi32(bits, 16 >> step)),
                                        _mm256_set1_epi32((int)spread_masks[step]));
            __m256 large = _mm256_cmp_ps(_mm256_sub_ps(high[axis], low[axis]),
                                         _mm256_set1_ps(curve->large), _CMP_GT_OQ);
            key = _mm256_or_si256(key, _mm256_slli_epi32(bits, axis));
            key = _mm256_or_si256(
                key, _mm256_and_si256(_mm256_castps_si256(large), _mm256_set1_epi32(LARGE_BIT)));
        }
        _mm256_storeu_si256((__m256i *)keys,
                            _mm256_and_si256(key, _mm256_set1_epi32((int)curve->mask)));
    }
    make_keys_portable(curve, boxes, count, keys);
}
#endif

/* Without `items`, each is its own index. */
static void give_keys(const upk_tree_source *source, upk_keyed_items it, uint32_t count,
                      upk_bounds around, uint32_t mask)
{
    float size = 0;
    for (int axis = 0; axis < 3; axis++)
        size = UPK_MAX(around.high[axis] - around.low[axis], size);
    morton_curve curve = {{2 * around.low[0], 2 * around.low[1], 2 * around.low[2]},
                          size > 1e-30F ? 511.95F / size : 0,
                          32 * size / sqrtf((float)count),
                          mask};

    for (uint32_t done = 0; done < count; done += UPK_TREE_BATCH) {
        uint32_t batch = UPK_MIN(count - done, (uint32_t)UPK_TREE_BATCH), indices[UPK_TREE_BATCH];
        upk_bounds boxes[UPK_TREE_BATCH];
        for (uint32_t i = 0; i < UPK_TREE_BATCH; i++)
            indices[i] = done + i;
        source->bound(source->context, it.items ? it.items + done : indices, batch, boxes);
        UPK_KERNEL(make_keys)(&curve, boxes, batch, it.keys + done);
    }
}

/* One pass of a radix sort. Leaves in `ends` where each digit's items end. */
static UPK_INLINE void sort_by_digit(upk_keyed_items from, upk_keyed_items to, uint32_t count,
                                     int shift, int bits, uint32_t *ends)
{
    uint32_t digits = 1U << bits;
    memset(ends, 0, digits * sizeof *ends);
#pragma GCC unroll 4
    for (uint32_t i = 0; i < count; i++)
        ends[from.keys[i] >> shift & (digits - 1)]++;
    for (uint32_t digit = 0, start = 0; digit < digits; digit++) {
        uint32_t size = ends[digit];
        ends[digit] = start;
        start += size;
    }
#pragma GCC unroll 4
    for (uint32_t i = 0; i < count; i++) {
        uint32_t key = from.keys[i], place = ends[key >> shift & (digits - 1)]++;
        to.keys[place] = key;
        to.items[place] = from.items ? from.items[i] : i;
    }
}

static void sort_few_items(upk_keyed_items it, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        uint32_t key = it.keys[i], item = it.items[i], place = i;
        for (; place && it.keys[place - 1] > key; place--) {
            it.keys[place] = it.keys[place - 1];
            it.items[place] = it.items[place - 1];
        }
        it.keys[place] = key;
        it.items[place] = item;
    }
}

/* The top digit first, so that the other two are sorted within the cache. upk_sort would take four
 * times the memory, whose first touch alone costs more than this does. */
static UPK_INLINE void sort_along_curve(const upk_tree_source *source, upk_keyed_items from,
                                        upk_keyed_items to, uint32_t count, upk_bounds around)
{
    /* The finest bits only tell apart items that share a leaf anyway, unless there are very many.
     */
    int bits = count > 1U << 21 ? 10 : 8;
    give_keys(source, from, count, around, ~upk_low_bits(20 - 2 * bits));

    uint32_t ends[DIGIT_COUNT], inner_ends[DIGIT_COUNT];
    sort_by_digit(from, to, count, 20, 11, ends);
    for (uint32_t digit = 0, start = 0; digit < DIGIT_COUNT; start = ends[digit++]) {
        uint32_t size = ends[digit] - start;
        upk_keyed_items part = {to.keys + start, to.items + start},
                        spare = {from.keys, from.keys + size};
        if (size <= FEW_ITEMS) {
            sort_few_items(part, size);
        } else {
            sort_by_digit(part, spare, size, 20 - 2 * bits, bits, inner_ends);
            sort_by_digit(spare, part, size, 20 - bits, bits, inner_ends);
        }
    }
}

void upk_tree_sort(const upk_tree_source *source, upk_keyed_items to, uint32_t count,
                   upk_bounds around, uint32_t *spare)
{
    sort_along_curve(source, (upk_keyed_items){spare}, to, count, around);
}

void upk_tree_sort_again(const upk_tree_source *source, upk_keyed_items range, uint32_t count,
                         uint32_t *spare)
{
    upk_bounds centres = UPK_NO_BOUNDS, boxes[UPK_TREE_BATCH];
    for (uint32_t done = 0; done < count; done += UPK_TREE_BATCH) {
        uint32_t batch = UPK_MIN(count - done, (uint32_t)UPK_TREE_BATCH);
        source->bound(source->context, range.items + done, batch, boxes);
        for (uint32_t i = 0; i < batch; i++) {
            for (int axis = 0; axis < 4; axis++)
                boxes[i].low[axis] = boxes[i].high[axis] =
                    (boxes[i].low[axis] + boxes[i].high[axis]) / 2;
            upk_bounds_add(&centres, &boxes[i]);
        }
    }
    memcpy(spare + count, range.items, count * sizeof *spare);
    sort_along_curve(source, (upk_keyed_items){spare, spare + count}, range, count, centres);
}
