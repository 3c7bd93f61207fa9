/* The binned SAH split. Boxes are binned by their sizes as well as by their centres, because no
 * splitting plane can separate a floor from the furniture on it, or pipes that run one way from
 * those that cross them. */
#include "tree/sah.h"

#include "base/checks.h"

enum {
    KEY_COUNT = 6, /* twice the centre along each axis, then the size */
    MOST_BINS = 16
};

static inline double sah_key(const upk_box *box, int key)
{
    return key < 3 ? box->high[key] + box->low[key] : box->high[key - 3] - box->low[key - 3];
}

typedef struct sah_cut {
    int key, bins;
    double least, scale; /* from the key to a bin */
    int first_above;     /* the bin after the cut */
    double cost;
} sah_cut;

static inline int sah_bin(const sah_cut *cut, const upk_box *box)
{
    return (int)((sah_key(box, cut->key) - cut->least) * cut->scale);
}

/* Finds the cheapest split along the cut's key, and sets `first_above` and `cost`. */
static void find_cheapest_cut(sah_cut *cut, const upk_sah_entry *entries, uint32_t count)
{
    upk_box boxes[MOST_BINS];
    uint32_t counts[MOST_BINS] = {0};
    for (int bin = 0; bin < MOST_BINS; bin++)
        boxes[bin] = UPK_NO_BOX;
    for (uint32_t i = 0; i < count; i++) {
        int bin = sah_bin(cut, &entries[i].box);
        upk_box_add(&boxes[bin], &entries[i].box);
        counts[bin]++;
    }

    /* The first bin and the last are never empty, so neither side of a split is. */
    double areas_above[MOST_BINS];
    upk_box side = UPK_NO_BOX;
    for (int bin = cut->bins - 1; bin > 0; bin--) {
        upk_box_add(&side, &boxes[bin]);
        areas_above[bin] = upk_box_area(&side);
    }
    side = UPK_NO_BOX;
    uint32_t below = 0;
    for (int bin = 1; bin < cut->bins; bin++) {
        upk_box_add(&side, &boxes[bin - 1]);
        below += counts[bin - 1];
        double cost = upk_box_area(&side) * below + areas_above[bin] * (count - below);
        if (cost < cut->cost) {
            cut->cost = cost;
            cut->first_above = bin;
        }
    }
}

static sah_cut choose_cut(const upk_sah_entry *entries, uint32_t count)
{
    double least[KEY_COUNT], most[KEY_COUNT], widest = 0;
    for (int key = 0; key < KEY_COUNT; key++)
        least[key] = most[key] = sah_key(&entries->box, key);
    for (uint32_t i = 1; i < count; i++) {
        UPK_UNROLL
        for (int key = 0; key < KEY_COUNT; key++) {
            double value = sah_key(&entries[i].box, key);
            least[key] = UPK_MIN(least[key], value);
            most[key] = UPK_MAX(most[key], value);
        }
    }
    for (int key = 0; key < KEY_COUNT; key++)
        widest = UPK_MAX(most[key] - least[key], widest);

    /* A key whose spread is much less than the widest seldom wins, so it is not tried. */
    sah_cut best = {.cost = INFINITY};
    for (int key = 0; key < KEY_COUNT; key++) {
        double spread = most[key] - least[key];
        if (spread < (key < 3 ? 0.75 : 0.25) * widest || spread < 1e-100)
            continue;
        int bins = count < 4 * MOST_BINS ? MOST_BINS / 2 : MOST_BINS;
        sah_cut cut = {key, bins, least[key], (bins - 0.01) / spread, .cost = INFINITY};
        find_cheapest_cut(&cut, entries, count);
        best = cut.cost < best.cost ? cut : best;
    }
    return best;
}

uint32_t upk_sah_split(upk_sah_entry *entries, uint32_t count)
{
    UPK_ASSERT(count > 1);
    sah_cut cut = count > 2 ? choose_cut(entries, count) : (sah_cut){0};
    if (!cut.first_above)
        return count / 2;

    /* A branchless partition: swapping every entry costs less than mispredicting a branch. */
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool is_below = sah_bin(&cut, &entries[i].box) < cut.first_above;
        upk_sah_entry entry = entries[i];
        entries[i] = entries[below];
        entries[below] = entry;
        below += is_below;
    }
    UPK_ASSERT(below > 0 && below < count);
    return below;
}
