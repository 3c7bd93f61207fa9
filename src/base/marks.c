/* Adds numbers to a bit set, and lists them. */
#include "base/marks.h"

#include "base/maths.h"

#include <string.h>

enum {
    PREFETCHED_MARKS = 24
};

void upk_marks_free(const upk_allocator *allocator, upk_marks *marks)
{
    UPK_FREE(allocator, marks->words);
}

bool upk_marks_reserve(const upk_allocator *allocator, upk_marks *marks, size_t limit)
{
    size_t groups = limit / 4096 + 1, before = marks->words.capacity;
    if (!UPK_RESERVE(allocator, marks->words, 65 * groups))
        return false;
    if (marks->words.capacity != before)
        memset(marks->words.at, 0, marks->words.capacity * sizeof *marks->words.at);
    marks->lines = (uint8_t *)(marks->words.at + 64 * groups);
    marks->line_count = 8 * groups;
    return true;
}

size_t upk_marks_add(upk_marks *marks, const uint32_t *numbers, size_t count, uint32_t *fresh)
{
    uint64_t *restrict words = marks->words.at;
    uint8_t *restrict lines = marks->lines;
    size_t added = 0;
    for (size_t i = 0; i < count; i++) {
        if (i + PREFETCHED_MARKS < count && !fresh)
            UPK_PREFETCH(&words[numbers[i + PREFETCHED_MARKS] / 64]);
        uint32_t number = numbers[i];
        uint64_t word = words[number / 64];
        words[number / 64] = word | (uint64_t)1 << number % 64;
        lines[number / 512] = 1;
        if (fresh)
            fresh[added] = number;
        added += ~word >> number % 64 & 1;
    }
    return added;
}

/* Lists the set bits of one cache line. The inner loop always runs eight times, even when a word
 * has fewer bits left, because a branch on their count would be mispredicted. */
static uint32_t *list_line(const uint64_t words[8], uint32_t first, uint32_t *numbers)
{
    uint32_t listed[512 + 1];
    size_t count = 0;
    for (int i = 0; i < 8; i++, first += 64) {
        for (uint64_t bits = words[i]; bits;) {
            UPK_UNROLL
            for (int turn = 0; turn < 8; turn++, bits &= bits - 1) {
                listed[count] = first + (uint32_t)upk_lowest_bit(bits | (uint64_t)1 << 63);
                count += bits != 0;
            }
        }
    }
    memcpy(numbers, listed, count * sizeof *listed);
    return numbers + count;
}

void upk_marks_drain(upk_marks *marks, uint32_t *numbers, uint32_t offset)
{
    for (size_t group = 0; group < marks->line_count; group += 8) {
        uint64_t used;
        memcpy(&used, marks->lines + group, sizeof used);
        for (size_t line = group; used && line < group + 8; line++) {
            if (!marks->lines[line])
                continue;
            uint64_t *words = marks->words.at + 8 * line;
            if (numbers)
                numbers = list_line(words, offset + (uint32_t)(512 * line), numbers);
            memset(words, 0, 8 * sizeof *words);
            marks->lines[line] = 0;
        }
    }
    marks->line_count = 0;
}
