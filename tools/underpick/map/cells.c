#include "map/cells.h"

#include "base64.h"
#include "map/attributes.h"
#include "map/layout.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

#define CHUNK 16

/* A whole layer, or one chunk of an infinite one. */
typedef struct block {
    const tree_element *element;
    upk_irect rect;
    size_t size, done; /* in cells */
    upk_ivec2 shift;   /* the layer's */
    cell_list *list;
    cell_totals *totals;
} block;

static int least_of(int a, int b)
{
    return a < b ? a : b;
}

upk_irect cells_unite(upk_irect a, upk_irect b)
{
    if (!a.width || !b.width)
        return a.width ? a : b;
    int x = least_of(a.x, b.x), y = least_of(a.y, b.y);
    return (upk_irect){x, y, -least_of(x - a.x - a.width, x - b.x - b.width),
                       -least_of(y - a.y - a.height, y - b.y - b.height)};
}

static bool add_cell(block *to, uint32_t gid)
{
    size_t index = to->done++;
    if (!(gid & GID_TILE) || index >= to->size)
        return true;
    if (++to->totals->filled > MAP_MAX_DRAWS) {
        tree_fail(to->element, "the map has more than %d tiles", MAP_MAX_DRAWS);
        return false;
    }
    int x = to->rect.x + (int)index % to->rect.width, y = to->rect.y + (int)index / to->rect.width;
    upk_irect chunk = {(x & -CHUNK) + to->shift.x, (y & -CHUNK) + to->shift.y, CHUNK, CHUNK};
    cell_list *list = to->list;
    list->bounds = cells_unite(list->bounds, chunk);
    list->items = grow(list->items, list->count, sizeof *list->items);
    list->items[list->count++] = (filled_cell){0, {x + to->shift.x, y + to->shift.y}, gid};
    return true;
}

static void read_elements(block *to)
{
    const tree_element *tile = tree_child(to->element, "tile");
    while (tile && add_cell(to, attribute_gid(tile)))
        tile = tree_next(tile);
}

static void read_csv(block *to, const char *text)
{
    static const char space[] = " \t\r\n";
    while (*(text += strspn(text, space))) {
        const char *start = text;
        uint64_t gid = 0;
        while (*text >= '0' && *text <= '9' && gid <= UINT32_MAX)
            gid = gid * 10 + (uint64_t)(*text++ - '0');
        text += strspn(text, space);
        if (gid > UINT32_MAX || text == start || (*text && *text++ != ',')) {
            tree_fail(to->element, "the layer's data has '%.20s' where a tile should be", start);
            return;
        }
        if (!add_cell(to, (uint32_t)gid))
            return;
    }
}

/* These two fill `out` exactly, or are false. */
static bool unpack_deflate(bytes in, bytes out)
{
    const int either_header = 32; /* zlib's or gzip's */
    z_stream stream = {.next_in = in.data,
                       .avail_in = (uInt)in.size,
                       .next_out = out.data,
                       .avail_out = (uInt)out.size};
    bool whole = inflateInit2(&stream, MAX_WBITS + either_header) == Z_OK &&
                 inflate(&stream, Z_FINISH) == Z_STREAM_END && !stream.avail_out;
    inflateEnd(&stream);
    return whole;
}

static bool unpack_zstd(bytes in, bytes out)
{
    return ZSTD_decompress(out.data, out.size, in.data, in.size) == out.size;
}

static void read_words(block *to, bytes words)
{
    for (size_t i = 0; i + 4 <= words.size; i += 4) {
        const uint8_t *b = words.data + i;
        if (!add_cell(to, b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24))
            return;
    }
}

static void read_base64(block *to, const tree_element *data, const char *text)
{
    static const char *const names[] = {"", "zlib", "gzip", "zstd", NULL};
    static bool (*const unpack[])(bytes, bytes) = {NULL, unpack_deflate, unpack_deflate,
                                                   unpack_zstd};
    int compression = attribute_choice(data, "compression", names);
    bytes packed, words = {compression ? allocate(to->size, 4) : NULL, to->size * 4};
    if (!base64_decode(text, &packed))
        tree_fail(to->element, "the layer's data is not base64");
    else if (compression && !unpack[compression](packed, words))
        tree_fail(to->element, "the layer's %s data is cut off or damaged, or is not %dx%d tiles",
                  names[compression], to->rect.width, to->rect.height);
    else
        read_words(to, compression ? words : packed);
    free(packed.data);
    free(words.data);
}

static void read_block(block to, const tree_element *data, const tree_element *sized)
{
    static const char *const encodings[] = {"", "csv", "base64", NULL};
    to.rect.width = attribute_within(sized, "width", 0, ATTRIBUTE_MAX);
    to.rect.height = attribute_within(sized, "height", 0, ATTRIBUTE_MAX);
    to.size = (size_t)to.rect.width * (size_t)to.rect.height;
    to.totals->decoded += to.size;
    if (to.size > CELLS_MAX_IN_BLOCK || to.totals->decoded > CELLS_MAX_IN_MAP)
        tree_fail(sized, "a layer may have %d cells and a map %d, and this has more",
                  CELLS_MAX_IN_BLOCK, CELLS_MAX_IN_MAP);
    int encoding = attribute_choice(data, "encoding", encodings);
    const char *text = to.element->text.data ? (const char *)to.element->text.data : "";
    if (tree_failed(data))
        return;

    if (encoding == 0)
        read_elements(&to);
    else if (encoding == 1)
        read_csv(&to, text);
    else
        read_base64(&to, data, text);
    if (to.done != to.size)
        tree_fail(to.element, "the layer's data is %s: it has %zu tiles, not %dx%d",
                  to.done < to.size ? "cut off" : "too long", to.done, to.rect.width,
                  to.rect.height);
}

static int compare_turns(const void *a, const void *b)
{
    int64_t left = ((const filled_cell *)a)->turn, right = ((const filled_cell *)b)->turn;
    return (left > right) - (left < right);
}

cell_list cells_read(const tree_element *layer, const map_layout *layout, cell_totals *totals)
{
    cell_list list = {0};
    const tree_element *data = tree_child(layer, "data");
    if (!data)
        return list;
    block to = {data, .shift = {attribute_integer(layer, "x"), attribute_integer(layer, "y")},
                .list = &list, .totals = totals};
    const tree_element *chunk = tree_child(data, "chunk");
    /* An empty layer of an infinite map has no chunks, and no data either. */
    if (!chunk && (!layout->infinite || data->text.data || data->children)) {
        to.rect = (upk_irect){attribute_integer(data, "startx"), attribute_integer(data, "starty")};
        read_block(to, data, layer);
    }
    for (; chunk && !tree_failed(chunk); chunk = tree_next(chunk)) {
        to.element = chunk;
        to.rect = (upk_irect){attribute_integer(chunk, "x"), attribute_integer(chunk, "y")};
        read_block(to, data, chunk);
    }

    for (size_t i = 0; i < list.count; i++)
        list.items[i].turn = layout_turn(layout, list.items[i].at);
    if (list.count && !tree_failed(layer))
        qsort(list.items, list.count, sizeof *list.items, compare_turns);
    return list;
}
