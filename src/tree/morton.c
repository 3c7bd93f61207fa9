/* Computes Morton codes, and radix sorts by them. */
#include "tree/morton.h"

#include "simd/simd.h"

enum {
    TOP_BITS = 12,
    MOST_INNER_BITS = 10,
    FEW_ITEMS = 96, /* sorted by insertion */
    KEY_BATCH = 32  /* a whole number of vectors */
};
_Static_assert((int)KEY_BATCH <= (int)UPK_TREE_BATCH, "a source bounds no more at once");

/* The curve fills a cube, and not the mesh's box, so that a flat mesh is not split by its small
 * differences in height. */
typedef struct morton_curve {
    float origin[3], scale; /* these map twice a box's centre to the curve's grid */
    float long_size;
    uint32_t mask; /* the bits of a key that take part in the sort */
} morton_curve;

#define UPK_KERNELS "tree/morton_kernels.h"
#include "simd/each_width.h"

/* If `it.items` is NULL, the items are 0 to count - 1. */
static void give_keys(const upk_static_items *source, upk_keyed_items it, uint32_t count,
                      upk_bounds around, uint32_t mask)
{
    float size = 1e-30F;
    for (int axis = 0; axis < 3; axis++)
        size = UPK_MAX(around.high[axis] - around.low[axis], size);
    morton_curve curve = {{around.low[0], around.low[1], around.low[2]},
                          511.95F / size,
                          32 * size / sqrtf((float)count),
                          mask};

    upk_bounds boxes[KEY_BATCH] = {0};
    for (uint32_t done = 0; done < count; done += KEY_BATCH) {
        uint32_t batch = UPK_MIN(count - done, (uint32_t)KEY_BATCH), words[KEY_BATCH];
        for (uint32_t i = 0; i < KEY_BATCH; i++)
            words[i] = done + i;
        source->bound(source->context, it.items ? it.items + done : words, batch, boxes);
        UPK_DISPATCH(make_keys)(&curve, boxes, batch, words);
        memcpy(it.keys + done, words, batch * sizeof *words);
    }
}

/* One pass of a radix sort. Leaves in `ends` where each digit's items end. */
static UPK_INLINE void sort_by_digit(upk_keyed_items from, upk_keyed_items to, uint32_t count,
                                     int shift, int bits, uint32_t *ends)
{
    uint32_t digits = 1U << bits;
    memset(ends, 0, digits * sizeof *ends);
    UPK_UNROLL
    for (uint32_t i = 0; i < count; i++)
        ends[from.keys[i] >> shift & (digits - 1)]++;
    for (uint32_t digit = 0, start = 0; digit < digits; digit++) {
        uint32_t size = ends[digit];
        ends[digit] = start;
        start += size;
    }
    UPK_UNROLL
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

/* A radix sort that takes the top digit first, so that the other two digits are sorted within the
 * cache. upk_sort would need four times the memory, and merely touching that for the first time
 * costs more than this whole sort. */
static UPK_INLINE void sort_along_curve(const upk_static_items *source, upk_keyed_items from,
                                        upk_keyed_items to, uint32_t count, upk_bounds around)
{
    /* Unless there are very many items, the lowest bits only order items that share a leaf, so they
     * are dropped. */
    int bits = count > 1U << 21 ? MOST_INNER_BITS : 8;
    give_keys(source, from, count, around, ~upk_low_bits(20 - 2 * bits));
    if (count <= FEW_ITEMS) {
        for (uint32_t i = 0; i < count; i++) {
            to.keys[i] = from.keys[i];
            to.items[i] = from.items ? from.items[i] : i;
        }
        sort_few_items(to, count);
        return;
    }

    uint32_t ends[1 << TOP_BITS], inner_ends[1 << MOST_INNER_BITS];
    sort_by_digit(from, to, count, 20, TOP_BITS, ends);
    for (uint32_t digit = 0, start = 0; digit < 1 << TOP_BITS; start = ends[digit++]) {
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

void upk_morton_sort(const upk_static_items *source, upk_keyed_items to, uint32_t count,
                     upk_bounds around, uint32_t *spare)
{
    sort_along_curve(source, (upk_keyed_items){spare}, to, count, around);
}

void upk_morton_sort_again(const upk_static_items *source, upk_keyed_items range, uint32_t count,
                           uint32_t *spare)
{
    upk_bounds centres = UPK_NO_BOUNDS, boxes[UPK_TREE_BATCH];
    for (uint32_t done = 0; done < count; done += UPK_TREE_BATCH) {
        uint32_t batch = UPK_MIN(count - done, (uint32_t)UPK_TREE_BATCH);
        source->bound(source->context, range.items + done, batch, boxes);
        for (uint32_t i = 0; i < batch; i++) {
            for (int axis = 0; axis < 3; axis++) {
                float centre = (boxes[i].low[axis] + boxes[i].high[axis]) / 2;
                centres.low[axis] = UPK_MIN(centres.low[axis], centre);
                centres.high[axis] = UPK_MAX(centres.high[axis], centre);
            }
        }
    }
    memcpy(spare + count, range.items, count * sizeof *spare);
    sort_along_curve(source, (upk_keyed_items){spare, spare + count}, range, count, centres);
}
