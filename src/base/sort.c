/* An LSD radix sort that skips the bytes in which all keys agree. Short arrays get an insertion
 * sort. */
#include "base/sort.h"

static void sort_by_insertion(upk_sort_item *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        upk_sort_item item = items[i];
        size_t place = i;
        for (; place > 0 && items[place - 1].key > item.key; place--)
            items[place] = items[place - 1];
        items[place] = item;
    }
}

static void sort_by_byte(const upk_sort_item *from, upk_sort_item *to, size_t count, int shift)
{
    size_t starts[257] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(from[i].key >> shift & 255) + 1]++;
    for (int digit = 1; digit < 256; digit++)
        starts[digit] += starts[digit - 1];
    for (size_t i = 0; i < count; i++)
        to[starts[from[i].key >> shift & 255]++] = from[i];
}

void upk_sort(upk_sort_item *items, size_t count)
{
    if (count <= 48) {
        sort_by_insertion(items, count);
        return;
    }
    uint64_t varying = 0;
    for (size_t i = 1; i < count; i++)
        varying |= items[i].key ^ items[0].key;

    upk_sort_item *from = items, *to = items + count;
    for (int shift = 0; shift < 64; shift += 8) {
        if (!(varying >> shift & 255))
            continue;
        sort_by_byte(from, to, count, shift);
        upk_sort_item *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != items)
        memcpy(items, from, count * sizeof *items);
}
