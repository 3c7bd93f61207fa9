/* A selection of a million ids, against the sorted array that a program would otherwise keep. */
#include "bench/bench.h"

#include <stdlib.h>
#include <string.h>

enum {
    SELECTED = 1000000,
    SELECTION_RUNS = 5
};

static int compare_ids(const void *a, const void *b)
{
    upk_id first = *(const upk_id *)a, second = *(const upk_id *)b;
    return (first > second) - (first < second);
}

/* Each side is given all the ids, in no order, and is then asked about every second one. */
figures bench_select_1m(void)
{
    upk_id *ids = must_allocate(SELECTED, sizeof *ids);
    upk_id *sorted = must_allocate(SELECTED, sizeof *ids);
    uint64_t seed = 1;
    for (size_t i = 0; i < SELECTED; i++)
        ids[i] = random_bits(&seed);
    upk_selection *selection;
    require_ok(upk_selection_create(NULL, &selection));

    double ours[SELECTION_RUNS], peer[SELECTION_RUNS];
    for (int run = 0; run < SELECTION_RUNS; run++) {
        size_t found = 0, found_by_peer = 0;
        double start = clock_seconds();
        require_ok(upk_selection_apply(selection, UPK_SELECT_REPLACE, ids, SELECTED));
        for (size_t i = 0; i < SELECTED; i += 2)
            found += upk_selection_has(selection, ids[i]);
        ours[run] = clock_seconds() - start;

        start = clock_seconds();
        memcpy(sorted, ids, SELECTED * sizeof *ids);
        qsort(sorted, SELECTED, sizeof *ids, compare_ids);
        for (size_t i = 0; i < SELECTED; i += 2)
            found_by_peer += bsearch(&ids[i], sorted, SELECTED, sizeof *ids, compare_ids) != NULL;
        peer[run] = clock_seconds() - start;
        require(found == SELECTED / 2 && found == found_by_peer, "the ids selected are wrong");
    }
    free(ids);
    free(sorted);
    return (figures){1e3 * percentile(ours, SELECTION_RUNS, 0.5),
                     1e3 * percentile(peer, SELECTION_RUNS, 0.5), "ms"};
}
