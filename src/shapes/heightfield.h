/* The cells and blocks of a heightfield. */
#ifndef UPK_SHAPES_HEIGHTFIELD_H
#define UPK_SHAPES_HEIGHTFIELD_H

#include "shapes/mesh.h"

enum {
    UPK_BLOCK_CELLS = 4, /* cells along each side of a block */
    UPK_BLOCK_TRIANGLES = 2 * UPK_BLOCK_CELLS * UPK_BLOCK_CELLS
};
_Static_assert((int)UPK_BLOCK_TRIANGLES <= (int)UPK_TREE_BATCH, "a block is visited at once");

static inline size_t upk_height_offset(const upk_heightfield *field, int column, int row)
{
    return (size_t)row * field->pitch + (size_t)column * field->stride;
}

static inline float upk_height_at(const upk_heightfield *field, int column, int row)
{
    size_t offset = upk_height_offset(field, column, row);
    if (field->heights)
        return field->heights[offset / sizeof(float)];
    uint16_t height = field->heights_16[offset / sizeof(uint16_t)];
    return height;
}

static inline uint32_t upk_cell_number(const upk_heightfield *field, int column, int row)
{
    return (uint32_t)(row * (field->columns - 1) + column);
}

/* Appends a cell's two triangles, unless it is a hole. */
static inline uint32_t upk_list_cell(const upk_heightfield *field, int column, int row,
                                     uint32_t *triangles, uint32_t count)
{
    uint32_t cell = upk_cell_number(field, column, row);
    triangles[count] = 2 * cell;
    triangles[count + 1] = 2 * cell + 1;
    return field->holes && field->holes[cell] ? count : count + 2;
}

static inline uint32_t upk_blocks_along(int vertices)
{
    return (uint32_t)(vertices + UPK_BLOCK_CELLS - 2) / UPK_BLOCK_CELLS;
}

static inline upk_irect upk_cells_of_block(const upk_heightfield *field, uint32_t block)
{
    uint32_t across = upk_blocks_along(field->columns);
    int x = (int)(block % across) * UPK_BLOCK_CELLS, y = (int)(block / across) * UPK_BLOCK_CELLS;
    return (upk_irect){x, y, UPK_MIN(field->columns - 1 - x, (int)UPK_BLOCK_CELLS),
                       UPK_MIN(field->rows - 1 - y, (int)UPK_BLOCK_CELLS)};
}

/* heightfield_cast.c */

void upk_heightfield_cast(const upk_shape_data *shape, upk_tree_ray *ray);

#endif
