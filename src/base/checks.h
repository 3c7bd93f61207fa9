/* Assertions and work counters, which only debug and test builds have.
 *
 * An assertion is for the library's own mistakes. A caller's mistake gets a status. */
#ifndef UPK_BASE_CHECKS_H
#define UPK_BASE_CHECKS_H

#include <stdint.h>

#ifdef UPK_DEBUG
#include <stdio.h>
#include <stdlib.h>
#define UPK_ASSERT(condition)                                                                      \
    ((condition)                                                                                   \
         ? (void)0                                                                                 \
         : (fprintf(stderr, "%s:%d: not true: %s\n", __FILE__, __LINE__, #condition), abort()))
#else
#define UPK_ASSERT(condition) ((void)sizeof(condition))
#endif

/* Counts the steps that a pick or a change takes. Tests put bounds on these counts, so that a scene
 * that has become slow fails without being timed. */
typedef struct upk_work {
    uint64_t nodes;      /* BVH nodes visited, refitted or built */
    uint64_t items;      /* instances, sprites, cells and table entries that were looked at */
    uint64_t primitives; /* triangles, lines, points and solids that were tested or bounded */
    uint64_t pixels;     /* pixels tested one by one */
} upk_work;

#ifdef UPK_COUNT_WORK
extern _Thread_local upk_work upk_work_done; /* the test program defines it */
#define UPK_COUNT(kind, amount) ((void)(upk_work_done.kind += (uint64_t)(amount)))
#else
#define UPK_COUNT(kind, amount) ((void)0)
#endif

#endif
