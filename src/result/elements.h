/* The second outputs of a pick: runs of elements, and crossings. */
#ifndef UPK_RESULT_ELEMENTS_H
#define UPK_RESULT_ELEMENTS_H

#include "result/collector.h"

/* Adds a run, and returns room for its `size` numbers. NULL if memory ran out, and the pick will
 * then fail. The run's id must be offered to the collector too. */
uint32_t *upk_collect_elements(upk_result *result, upk_elements elements, size_t size);

/* Once a point's pick has ended: makes the element that its best hit names the one run. */
upk_status upk_give_element_of_hit(upk_result *result);

/* Elements that come in any order, and many times, go into the result's `pairs` first. */
static inline uint64_t upk_pair_of(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

/* Whether it was new. If memory ran out it is not, and the pick will fail. */
bool upk_collect_pair(upk_result *result, uint64_t pair);

/* Empties `pairs`, and returns them as keys in rising order. NULL if memory ran out. */
const upk_sort_item *upk_sort_pairs(upk_result *result, size_t *count);

/* Makes a run of the pairs that have the first one's high number, from their low ones plus
 * `offset`. Returns how
 * many those are. */
size_t upk_collect_run_of_pairs(upk_result *result, upk_elements elements,
                                const upk_sort_item *pairs, size_t count, uint32_t offset);

/* For the collector, once it has ranked: drops what belongs to no hit, and sorts the runs. */
upk_status upk_keep_outputs_of_hits(upk_result *result);

#endif
