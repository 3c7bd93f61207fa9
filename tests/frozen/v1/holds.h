#ifndef FROZEN_HOLDS_H
#define FROZEN_HOLDS_H

#include <underpick/result.h>

#include <stdio.h>
#include <stdlib.h>

static inline void holds(bool condition, const char *text, int line)
{
    if (!condition) {
        fprintf(stderr, "line %d: not so: %s\n", line, text);
        exit(1);
    }
}

#define HOLDS(condition) holds(condition, #condition, __LINE__)
#define OK(call) HOLDS((call) == UPK_OK)

static inline upk_id best(const upk_result *result)
{
    OK(upk_result_ending(result)->cause);
    return upk_result_count(result) ? upk_result_hit(result, 0)->id : UPK_NONE;
}

#endif
