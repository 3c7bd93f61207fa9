/* Compresses a bitmap into a record, and validates records that were loaded. */
#include "masks/record.h"

#include <underpick/masks.h>

#include <string.h>

static upk_record header_of_bitmap(const upk_bitmap *bitmap)
{
    upk_irect used = bitmap->used;
    upk_record header = {.width = bitmap->width, .height = bitmap->height};
    if (!upk_irect_is_empty(used)) {
        header.x = bitmap->stored.x + used.x;
        header.y = bitmap->stored.y + used.y;
        header.columns = (used.width + 3) / 4;
        header.rows = (used.height + 3) / 4;
    }
    return header;
}

static bool header_is_wide(const upk_record *header)
{
    return header->width > UINT8_MAX || header->height > UINT8_MAX;
}

static uint32_t tile_pixels(const upk_bitmap *bitmap, int column, int row)
{
    int x = bitmap->used.x + 4 * column, y = bitmap->used.y + 4 * row;
    const uint8_t *bits = bitmap->bits + (size_t)y * bitmap->pitch + (size_t)x / 8;
    uint32_t pixels = 0;
    for (int i = 0; i < 4; i++, bits += bitmap->pitch)
        pixels |= (upk_load16(bits) >> x % 8 & 15) << 4 * i;
    return pixels;
}

static unsigned tile_state(uint32_t pixels)
{
    return pixels == 0 ? 0 : pixels == 0xFFFF ? UPK_TILE_FULL : UPK_TILE_MIXED;
}

size_t upk_record_measure(const upk_bitmap *bitmap)
{
    upk_record header = header_of_bitmap(bitmap);
    size_t tiles = upk_record_tiles(&header);
    size_t size = upk_ranks_size(tiles) + upk_states_size(tiles);
    for (int row = 0; row < header.rows; row++)
        for (int column = 0; column < header.columns; column++)
            size += tile_state(tile_pixels(bitmap, column, row)) == UPK_TILE_MIXED ? 2 : 0;
    return size + (header_is_wide(&header) ? 13 : 6);
}

static uint8_t *write_record_header(const upk_record *header, uint8_t *bytes)
{
    int fields[6] = {header->width, header->height,  header->x,
                     header->y,     header->columns, header->rows};
    bool wide = header_is_wide(header);
    if (wide)
        *bytes++ = 0;
    for (int i = 0; i < 6; i++)
        bytes = upk_store(bytes, (uint32_t)fields[i], wide ? 2 : 1);
    return bytes;
}

void upk_record_write(const upk_bitmap *bitmap, uint8_t *bytes)
{
    upk_record header = header_of_bitmap(bitmap);
    size_t tiles = upk_record_tiles(&header), tile = 0;
    uint8_t *ranks = write_record_header(&header, bytes);
    uint8_t *states = ranks + upk_ranks_size(tiles), *mixed = states + upk_states_size(tiles);
    memset(states, 0, upk_states_size(tiles));

    uint32_t rank = 0;
    for (int row = 0; row < header.rows; row++) {
        for (int column = 0; column < header.columns; column++, tile++) {
            if (tile && tile % 64 == 0)
                ranks = upk_store(ranks, rank, 4);
            uint32_t pixels = tile_pixels(bitmap, column, row);
            states[tile / 4] |= (uint8_t)(tile_state(pixels) << tile % 4 * 2);
            if (tile_state(pixels) == UPK_TILE_MIXED) {
                mixed = upk_store(mixed, pixels, 2);
                rank++;
            }
        }
    }
}

size_t upk_record_size(const uint8_t *bytes)
{
    upk_record record = upk_record_open(bytes);
    size_t tiles = upk_record_tiles(&record), mixed = 0;
    if (tiles)
        mixed = upk_record_rank(&record, tiles - 1) +
                (upk_record_state(&record, tiles - 1) == UPK_TILE_MIXED);
    return (size_t)(record.mixed - bytes) + 2 * mixed;
}

static bool tiles_fit_picture(int start, int tiles, int size)
{
    return size <= UPK_MAX_MASK_SIZE && start + 4 * UPK_MAX(tiles - 1, 0) < size;
}

bool upk_record_is_sound(const uint8_t *bytes, size_t room)
{
    upk_record record = upk_record_header(bytes);
    size_t tiles = upk_record_tiles(&record), rank = 0;
    if (!tiles_fit_picture(record.x, record.columns, record.width) ||
        !tiles_fit_picture(record.y, record.rows, record.height) ||
        (size_t)(record.ranks - bytes) + upk_ranks_size(tiles) + upk_states_size(tiles) > room)
        return false;

    record = upk_record_open(bytes);
    for (size_t tile = 0; tile < tiles; tile++) {
        unsigned state = upk_record_state(&record, tile);
        if (state > UPK_TILE_MIXED || (tile % 64 == 0 && upk_record_rank(&record, tile) != rank))
            return false;
        rank += state == UPK_TILE_MIXED;
    }
    return upk_record_size(bytes) <= room;
}
