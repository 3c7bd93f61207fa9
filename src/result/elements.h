/* A pick's outputs other than hits: crossings, and *runs*, each of which lists the elements found
 * in one instance. */
#ifndef UPK_RESULT_ELEMENTS_H
#define UPK_RESULT_ELEMENTS_H

#include "result/collector.h"

/* Adds a run, and returns memory for its `size` numbers. NULL if memory ran out, and the pick will
 * then fail. The run's id must also be passed to upk_collect. */
uint32_t *upk_collect_elements(upk_result *result, upk_elements elements, size_t size);

/* After a point pick has ended, makes the element of its best hit the only run. */
upk_status upk_give_element_of_hit(upk_result *result);

/* Elements that are found in any order, and more than once, first go into the result's `pairs`, a
 * set of pairs of 32-bit numbers. */
static inline uint64_t upk_pair_of(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

/* Adds a pair, and returns whether it was new. False if memory ran out, and the pick will then
 * fail. */
bool upk_collect_pair(upk_result *result, uint64_t pair);

/* Empties `pairs`, and returns them as keys in rising order. NULL if memory ran out. */
const upk_sort_item *upk_sort_pairs(upk_result *result, size_t *count);

/* Makes a run from the leading pairs that share a high number. Its elements are their low numbers
 * plus `offset`. Returns how many pairs it used. */
size_t upk_collect_run_of_pairs(upk_result *result, upk_elements elements,
                                const upk_sort_item *pairs, size_t count, uint32_t offset);

/* Called by the collector after ranking: drops the runs and crossings that belong to no hit, and
 * sorts the runs. */
upk_status upk_keep_outputs_of_hits(upk_result *result);

#endif
