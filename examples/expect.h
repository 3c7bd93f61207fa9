/* The examples stop at the first thing that goes wrong. */
#ifndef EXAMPLES_EXPECT_H
#define EXAMPLES_EXPECT_H

#include <underpick/result.h>

#include <stdio.h>
#include <stdlib.h>

static inline void check(upk_status status)
{
    if (status != UPK_OK) {
        fprintf(stderr, "%s\n", upk_status_text(status));
        exit(1);
    }
}

/* Prints the best hit, which must have that id. */
static inline void expect(const char *what, const upk_result *result, upk_id id)
{
    check(upk_result_ending(result)->cause);
    const upk_hit *hit = upk_result_hit(result, 0);
    if (hit != NULL)
        printf("%s: id %llu at (%.2f, %.2f, %.2f)\n", what, (unsigned long long)hit->id,
               hit->position.x, hit->position.y, hit->position.z);
    else
        printf("%s: nothing\n", what);
    if (upk_result_id(result) != id)
        exit(1);
}

#endif
