/* Heightfields. They are picked as the triangles that they stand for, which are worked out when
 * they are needed. The items of the tree are blocks of cells, so it takes about half a byte a cell.
 */
#include "base/checks.h"
#include "shapes/mesh.h"

enum {
    BLOCK_CELLS = 4, /* each way */
    BLOCK_TRIANGLES = 2 * BLOCK_CELLS * BLOCK_CELLS
};
_Static_assert((int)BLOCK_TRIANGLES <= (int)UPK_TREE_BATCH, "a block is visited at once");

#define MOST_FIELD_CELLS ((int64_t)1 << 28)
#define MOST_FIELD_SIDE (1 << 24) /* which floats count exactly */

static inline size_t height_offset(const upk_heightfield *field, int column, int row)
{
    return (size_t)row * field->pitch + (size_t)column * field->stride;
}

static inline float height_at(const upk_heightfield *field, int column, int row)
{
    size_t offset = height_offset(field, column, row);
    return field->heights ? field->heights[offset / sizeof(float)]
                          : (float)field->heights_16[offset / sizeof(uint16_t)];
}

static inline uint32_t cell_number(const upk_heightfield *field, int column, int row)
{
    return (uint32_t)(row * (field->columns - 1) + column);
}

static inline upk_ivec2 cell_of_triangle(const upk_heightfield *field, uint32_t triangle)
{
    uint32_t across = (uint32_t)field->columns - 1;
    return (upk_ivec2){(int)(triangle / 2 % across), (int)(triangle / 2 / across)};
}

/* Appends its two triangles, unless it is a hole. */
static inline uint32_t list_cell(const upk_heightfield *field, int column, int row,
                                 uint32_t *triangles, uint32_t count)
{
    uint32_t cell = cell_number(field, column, row);
    triangles[count] = 2 * cell;
    triangles[count + 1] = 2 * cell + 1;
    return field->holes && field->holes[cell] ? count : count + 2;
}

/* Blocks */

static uint32_t blocks_along(int vertices)
{
    return (uint32_t)(vertices + BLOCK_CELLS - 2) / BLOCK_CELLS;
}

static inline upk_irect cells_of_block(const upk_heightfield *field, uint32_t block)
{
    uint32_t across = blocks_along(field->columns);
    int x = (int)(block % across) * BLOCK_CELLS, y = (int)(block / across) * BLOCK_CELLS;
    return (upk_irect){x, y, UPK_MIN(field->columns - 1 - x, (int)BLOCK_CELLS),
                       UPK_MIN(field->rows - 1 - y, (int)BLOCK_CELLS)};
}

static inline upk_bounds bound_field_cells(const upk_heightfield *field, upk_irect cells)
{
    float low = INFINITY, high = -INFINITY;
    for (int row = cells.y; row <= cells.y + cells.height; row++) {
        for (int column = cells.x; column <= cells.x + cells.width; column++) {
            float height = height_at(field, column, row);
            low = UPK_MIN(height, low);
            high = UPK_MAX(height, high);
        }
    }
    return (upk_bounds){{(float)cells.x, low, (float)cells.y},
                        {(float)(cells.x + cells.width), high, (float)(cells.y + cells.height)}};
}

static void bound_blocks(const void *field, const uint32_t *blocks, uint32_t count,
                         upk_bounds *bounds)
{
    UPK_COUNT(primitives, count);
    for (uint32_t i = 0; i < count; i++)
        bounds[i] = bound_field_cells(field, cells_of_block(field, blocks[i]));
}

/* Making and changing */

static upk_status check_heights(const upk_heightfield *field, upk_irect vertices, size_t *bad_entry)
{
    for (int row = vertices.y; field->heights && row < vertices.y + vertices.height; row++) {
        for (int column = vertices.x; column < vertices.x + vertices.width; column++) {
            if (!(fabsf(height_at(field, column, row)) <= UPK_MAX_COORDINATE)) {
                *bad_entry = (size_t)row * (size_t)field->columns + (size_t)column;
                return UPK_BAD_HEIGHT;
            }
        }
    }
    return UPK_OK;
}

static upk_status check_heightfield(upk_heightfield *field)
{
    if (!field->heights == !field->heights_16 || field->columns < 2 || field->rows < 2 ||
        field->columns > MOST_FIELD_SIDE || field->rows > MOST_FIELD_SIDE ||
        (int64_t)(field->columns - 1) * (field->rows - 1) > MOST_FIELD_CELLS)
        return UPK_BAD_HEIGHTFIELD;
    size_t size = field->heights ? sizeof(float) : sizeof(uint16_t);
    if (!upk_complete_stride(&field->stride, 1, size))
        return UPK_BAD_STRIDE;
    /* It may also be stored by columns. */
    size_t row = field->stride * (size_t)field->columns;
    field->pitch = field->pitch ? field->pitch : row;
    bool apart = field->pitch >= row - field->stride + size ||
                 field->stride >= field->pitch * (size_t)(field->rows - 1) + size;
    return apart && field->pitch % size == 0 ? UPK_OK : UPK_BAD_STRIDE;
}

static upk_status init_heightfield(upk_shape_data *shape, const upk_allocator *allocator,
                                   size_t *bad_entry)
{
    if (!shape->desc.heightfield || shape->desc.mask)
        return shape->desc.mask ? UPK_BAD_CUT_OUT : UPK_BAD_HEIGHTFIELD;
    upk_heightfield *field = &shape->field;
    *field = *shape->desc.heightfield;
    upk_status status = check_heightfield(field);
    if (!status)
        status = check_heights(field, (upk_irect){0, 0, field->columns, field->rows}, bad_entry);
    if (status)
        return status;
    shape->computed = true;
    shape->corner_count = 3;
    shape->primitive_count = 2 * cell_number(field, 0, field->rows - 1);
    shape->desc.vertex_count = (size_t)field->columns * (size_t)field->rows;

    /* The blocks are sorted as if it were flat, which it is at any scale of the heights. */
    upk_heightfield flat = {&(const float){0}, .columns = field->columns, field->rows};
    status =
        upk_static_build(&shape->tree, allocator, &(upk_static_items){bound_blocks, NULL, &flat},
                         blocks_along(field->columns) * blocks_along(field->rows),
                         (upk_bounds){{0}, {(float)field->columns, 0, (float)field->rows}});
    if (status)
        return status;
    upk_static_refit(&shape->tree, &(upk_static_items){bound_blocks, NULL, field});
    upk_take_box_of_tree(shape);
    return UPK_OK;
}

static bool box_holds_vertices(const void *context, uint32_t link, uint32_t end, const upk_box *box)
{
    (void)link, (void)end;
    const upk_irect *it = context;
    return box->low[0] <= it->x + it->width - 1 && box->high[0] >= it->x &&
           box->low[2] <= it->y + it->height - 1 && box->high[2] >= it->y;
}

static upk_status refit_heights(upk_shape_data *shape, upk_irect region, size_t *bad_entry)
{
    const upk_heightfield *field = &shape->field;
    int x = upk_clamp_to_int(region.x, 0, field->columns),
        y = upk_clamp_to_int(region.y, 0, field->rows);
    region =
        (upk_irect){x, y, upk_clamp_to_int((double)region.x + region.width, x, field->columns) - x,
                    upk_clamp_to_int((double)region.y + region.height, y, field->rows) - y};
    upk_status status = check_heights(field, region, bad_entry);
    if (status || upk_irect_is_empty(region))
        return status;
    upk_static_refit_some(&shape->tree, &(upk_static_items){bound_blocks, NULL, field},
                          box_holds_vertices, &region);
    upk_take_box_of_tree(shape);
    return UPK_OK;
}

static upk_status refit_all_heights(upk_shape_data *shape, const float *positions,
                                    size_t *bad_entry)
{
    upk_irect all = {0, 0, shape->field.columns, shape->field.rows};
    return positions ? UPK_BAD_HEIGHTFIELD : refit_heights(shape, all, bad_entry);
}

/* Triangles */

static void read_field_vertices(const upk_shape_data *shape, const uint32_t *triangles,
                                uint32_t count, uint32_t *vertices)
{
    UPK_COUNT(primitives, count);
    uint32_t down = (uint32_t)shape->field.columns;
    const uint32_t corners[2][2][3] = {{{0, down, 1}, {1, down, down + 1}},
                                       {{0, down, down + 1}, {0, down + 1, 1}}};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t cell = triangles[i] / 2, first = cell + cell / (down - 1);
        for (int corner = 0; corner < 3; corner++)
            *vertices++ = first + corners[shape->field.other_diagonal][triangles[i] % 2][corner];
    }
}

static void read_field_positions(const upk_shape_data *shape, const uint32_t *vertices,
                                 uint32_t count, upk_vec3 *positions)
{
    uint32_t columns = (uint32_t)shape->field.columns;
    for (uint32_t i = 0; i < count; i++) {
        int column = (int)(vertices[i] % columns), row = (int)(vertices[i] / columns);
        positions[i] = (upk_vec3){column, height_at(&shape->field, column, row), row};
    }
}

static bool find_any_field_point(const upk_placed *placed, const upk_camera *camera,
                                 upk_contact *contact)
{
    const uint8_t *holes = placed->shape->field.holes;
    return upk_mesh_find_any_point(placed, camera, contact) &&
           !(holes && holes[contact->primitive / 2]);
}

static void describe_field(const upk_shape_data *shape, const upk_contact *contact, upk_hit *hit)
{
    upk_vec3 corners[3];
    upk_read_corners(shape, contact->primitive, corners);
    upk_vec3 own = upk_blend(corners, contact->weights);
    hit->primitive = shape->desc.first_primitive + contact->primitive;
    hit->barycentric = contact->weights;
    hit->cell = cell_of_triangle(&shape->field, contact->primitive);
    hit->uv = (upk_vec2){own.x - hit->cell.x, own.z - hit->cell.y};
    hit->exact |= UPK_FIELD_PRIMITIVE | UPK_FIELD_BARYCENTRIC | UPK_FIELD_CELL | UPK_FIELD_UV;
}

/* Sweeps */

typedef struct field_sweep {
    const upk_heightfield *field;
    const upk_sweep *sweep;
} field_sweep;

static bool enter_field_box(void *context, const upk_box *box)
{
    const upk_sweep *sweep = ((const field_sweep *)context)->sweep;
    return !sweep->enter || sweep->enter(sweep->context, box);
}

static bool visit_blocks(void *context, const uint32_t *blocks, uint32_t block_count)
{
    const field_sweep *it = context;
    for (uint32_t i = 0; i < block_count; i++) {
        upk_irect cells = cells_of_block(it->field, blocks[i]);
        upk_bounds bounds = bound_field_cells(it->field, cells);
        upk_box box = upk_box_of_bounds(&bounds);
        if (!upk_sweep_enters(it->sweep, &box))
            continue;
        uint32_t triangles[BLOCK_TRIANGLES], count = 0;
        for (int row = cells.y; row < cells.y + cells.height; row++)
            for (int column = cells.x; column < cells.x + cells.width; column++)
                count = list_cell(it->field, column, row, triangles, count);
        if (count && !it->sweep->visit(it->sweep->context, triangles, count))
            return false;
    }
    return true;
}

static bool sweep_field(const upk_placed *placed, const upk_sweep *sweep)
{
    upk_sweep by_blocks = {.forward = sweep->forward,
                           enter_field_box,
                           visit_blocks,
                           &(field_sweep){&placed->shape->field, sweep}};
    memcpy(by_blocks.planes, sweep->planes, sizeof by_blocks.planes);
    return upk_static_sweep(&placed->shape->tree, &by_blocks);
}

/* Rays. In a block, only the cells that the line passes over, at their own heights, are tested. */

typedef struct field_cast {
    const upk_heightfield *field;
    upk_tree_ray ray;
    double per_x, per_z; /* of its parameter, for each cell */
    double margin;       /* in cells */
} field_cast;

/* Narrows a range of the parameter to where a coordinate is between two lines of the grid. */
static inline void cut_to_lines(double from, double per_cell, double low, double high,
                                double range[2])
{
    double a = (low - from) * per_cell, b = (high - from) * per_cell;
    range[0] = UPK_MAX(UPK_MIN(a, b), range[0]);
    range[1] = UPK_MIN(UPK_MAX(a, b), range[1]);
}

static inline uint32_t list_cells_of_row(const field_cast *it, upk_irect row, const double range[2],
                                         uint32_t *triangles, uint32_t count)
{
    upk_vec3 from = it->ray.from, a = upk_step(from, it->ray.along, range[0]),
             b = upk_step(from, it->ray.along, range[1]);
    double room = 0x1p-36 * (fabs(from.y) + fabs(a.y) + fabs(b.y));
    double low = UPK_MIN(a.y, b.y) - room, high = UPK_MAX(a.y, b.y) + room;
    int last = upk_clamp_to_int(UPK_MAX(a.x, b.x) + it->margin, row.x, row.x + row.width - 1);
    for (int x = upk_clamp_to_int(UPK_MIN(a.x, b.x) - it->margin, row.x, last); x <= last; x++) {
        upk_bounds cell = bound_field_cells(it->field, (upk_irect){x, row.y, 1, 1});
        if (!(cell.low[1] > high) && !(cell.high[1] < low))
            count = list_cell(it->field, x, row.y, triangles, count);
    }
    return count;
}

/* A block that the line passes over, and for which of its parameters. */
typedef struct crossed_block {
    upk_irect cells;
    double within[2];
} crossed_block;

/* Leaves out the rows that the line does not cross, and starts to fetch the others. Each is far
 * from the next in memory, so their misses had better overlap. */
static inline void open_block(const field_cast *it, crossed_block *block)
{
    upk_irect *cells = &block->cells;
    double a = it->ray.from.z + it->ray.along.z * block->within[0],
           b = it->ray.from.z + it->ray.along.z * block->within[1];
    int last = upk_clamp_to_int(UPK_MAX(a, b) + it->margin, cells->y, cells->y + cells->height - 1);
    cells->y = upk_clamp_to_int(UPK_MIN(a, b) - it->margin, cells->y, last);
    cells->height = last + 1 - cells->y;
    const upk_heightfield *field = it->field;
    const char *first =
        field->heights ? (const char *)field->heights : (const char *)field->heights_16;
    for (int row = cells->y; row <= last + 1; row++) {
        UPK_PREFETCH(first + height_offset(field, cells->x, row));
        UPK_PREFETCH(first + height_offset(field, cells->x + cells->width, row));
    }
}

static inline void cast_at_block(field_cast *it, const crossed_block *block)
{
    upk_tree_ray *ray = &it->ray;
    upk_irect cells = block->cells;
    uint32_t triangles[BLOCK_TRIANGLES], count = 0;
    for (int y = cells.y; y < cells.y + cells.height; y++) {
        double range[2] = {block->within[0], block->within[1]};
        cut_to_lines(ray->from.z, it->per_z, y - it->margin, y + 1 + it->margin, range);
        if (range[0] <= range[1])
            count = list_cells_of_row(it, (upk_irect){cells.x, y, cells.width, 1}, range, triangles,
                                      count);
    }
    if (count)
        ray->end = ray->visit(ray->context, triangles, ((uint64_t)1 << count) - 1);
}

static double cast_at_blocks(void *context, const uint32_t *blocks, uint64_t which)
{
    field_cast *it = context;
    upk_tree_ray *ray = &it->ray;
    crossed_block crossed[UPK_TREE_BATCH]; /* the nearest first */
    int count = 0;
    for (; which; which &= which - 1) {
        UPK_COUNT(items, 1);
        upk_irect cells = cells_of_block(it->field, blocks[upk_lowest_bit(which)]);
        crossed_block block = {cells, {ray->start, ray->end}};
        cut_to_lines(ray->from.x, it->per_x, cells.x - it->margin,
                     cells.x + cells.width + it->margin, block.within);
        cut_to_lines(ray->from.z, it->per_z, cells.y - it->margin,
                     cells.y + cells.height + it->margin, block.within);
        if (!(block.within[0] <= block.within[1]))
            continue;
        open_block(it, &block);
        int place = count++;
        for (; place && crossed[place - 1].within[0] > block.within[0]; place--)
            crossed[place] = crossed[place - 1];
        crossed[place] = block;
    }
    for (int i = 0; i < count && crossed[i].within[0] <= ray->end; i++)
        cast_at_block(it, &crossed[i]);
    return ray->end;
}

static void cast_at_field(const upk_shape_data *shape, upk_tree_ray *ray)
{
    /* An axis that the line does not cross is crossed very slowly instead. */
    double least = 1e-100 * upk_taxicab_length(ray->along);
    field_cast it = {&shape->field, *ray, 1 / (fabs(ray->along.x) > least ? ray->along.x : least),
                     1 / (fabs(ray->along.z) > least ? ray->along.z : least),
                     0x1p-36 * (fabs(ray->from.x) + fabs(ray->from.z) + shape->field.columns +
                                shape->field.rows)};
    ray->visit = cast_at_blocks;
    ray->context = &it;
    upk_static_cast(&shape->tree, ray);
}

const upk_shape_kind upk_heightfield_kind = {
    .dimension = UPK_SURFACES,
    .takes_cut_outs = true,
    .init = init_heightfield,
    .refit = refit_all_heights,
    .refit_region = refit_heights,
    .cast = upk_triangles_cast,
    .sweep = upk_mesh_sweep,
    .rasterise = upk_triangles_rasterise,
    .find_any_point = find_any_field_point,
    .is_within = upk_mesh_is_within,
    .locate = upk_triangles_locate,
    .describe = describe_field,
    .sweep_primitives = sweep_field,
    .read_vertices = read_field_vertices,
    .read_positions = read_field_positions,
    .cast_primitives = cast_at_field,
};
