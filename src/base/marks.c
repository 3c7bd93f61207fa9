#include "base/marks.h"

#include "base/maths.h"

#include <string.h>

void upk_marks_free(const upk_allocator *allocator, upk_marks *marks)
{
    UPK_FREE(allocator, marks->words);
}

bool upk_marks_reserve(const upk_allocator *allocator, upk_marks *marks, size_t limit)
{
    size_t summary_count = limit / 4096 + 1, before = marks->words.capacity;
    if (!UPK_RESERVE(allocator, marks->words, 65 * summary_count))
        return false;
    if (marks->words.capacity != before)
        memset(marks->words.at, 0, marks->words.capacity * sizeof *marks->words.at);
    marks->summary = marks->words.at + 64 * summary_count;
    marks->summary_count = summary_count;
    return true;
}

size_t upk_marks_add(upk_marks *marks, const uint32_t *numbers, size_t count, uint32_t *fresh)
{
    uint64_t *restrict words = marks->words.at, *restrict summary = marks->summary;
    size_t added = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t number = numbers[i];
        uint64_t word = words[number / 64];
        words[number / 64] = word | (uint64_t)1 << number % 64;
        summary[number / 4096] |= (uint64_t)1 << number / 64 % 64;
        if (fresh)
            fresh[added] = number;
        added += ~word >> number % 64 & 1;
    }
    return added;
}

void upk_marks_drain(upk_marks *marks, uint32_t *numbers, uint32_t offset)
{
    for (size_t group = 0; group < marks->summary_count; group++) {
        for (uint64_t used = marks->summary[group]; used; used &= used - 1) {
            size_t word = 64 * group + (size_t)upk_lowest_bit(used);
            uint32_t first = offset + (uint32_t)(64 * word);
            for (uint64_t bits = marks->words.at[word]; numbers && bits; bits &= bits - 1)
                *numbers++ = first + (uint32_t)upk_lowest_bit(bits);
            marks->words.at[word] = 0;
        }
        marks->summary[group] = 0;
    }
    marks->summary_count = 0;
}
