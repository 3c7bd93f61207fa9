/* Heightfields. They are picked as triangles, which are generated when needed. The BVH's leaves are
 * blocks of cells, so it takes about half a byte per cell. */
#include "shapes/heightfield.h"

#include "base/checks.h"

#define MOST_FIELD_CELLS ((int64_t)1 << 28)
#define MOST_FIELD_SIDE (1 << 24) /* larger indices are not exact as floats */

static inline upk_ivec2 cell_of_triangle(const upk_heightfield *field, uint32_t triangle)
{
    uint32_t across = (uint32_t)field->columns - 1;
    return (upk_ivec2){(int)(triangle / 2 % across), (int)(triangle / 2 / across)};
}

/* Blocks */

static inline upk_bounds bound_field_cells(const upk_heightfield *field, upk_irect cells)
{
    float low = INFINITY, high = -INFINITY;
    for (int row = cells.y; row <= cells.y + cells.height; row++) {
        for (int column = cells.x; column <= cells.x + cells.width; column++) {
            float height = upk_height_at(field, column, row);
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
        bounds[i] = bound_field_cells(field, upk_cells_of_block(field, blocks[i]));
}

/* Making and changing */

static upk_status check_heights(const upk_heightfield *field, upk_irect vertices, size_t *bad_entry)
{
    for (int row = vertices.y; field->heights && row < vertices.y + vertices.height; row++) {
        for (int column = vertices.x; column < vertices.x + vertices.width; column++) {
            if (!(fabsf(upk_height_at(field, column, row)) <= UPK_MAX_COORDINATE)) {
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
    /* Column-major storage is allowed too. */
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
    shape->primitive_count = 2 * upk_cell_number(field, 0, field->rows - 1);
    shape->desc.vertex_count = (size_t)field->columns * (size_t)field->rows;

    /* The BVH is built as if the field were flat, which suits any scale of the heights, and is then
     * refitted. */
    upk_heightfield flat = {&(const float){0}, .columns = field->columns, field->rows};
    status =
        upk_static_build(&shape->tree, allocator, &(upk_static_items){bound_blocks, NULL, &flat},
                         upk_blocks_along(field->columns) * upk_blocks_along(field->rows),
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
        positions[i] = (upk_vec3){column, upk_height_at(&shape->field, column, row), row};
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
        upk_irect cells = upk_cells_of_block(it->field, blocks[i]);
        upk_bounds bounds = bound_field_cells(it->field, cells);
        upk_box box = upk_box_of_bounds(&bounds);
        if (!upk_sweep_enters(it->sweep, &box))
            continue;
        uint32_t triangles[UPK_BLOCK_TRIANGLES], count = 0;
        for (int row = cells.y; row < cells.y + cells.height; row++)
            for (int column = cells.x; column < cells.x + cells.width; column++)
                count = upk_list_cell(it->field, column, row, triangles, count);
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

const upk_shape_kind upk_heightfield_kind = {
    .dimension = UPK_SURFACES,
    .takes_cut_outs = true,
    .init = init_heightfield,
    .refit = refit_all_heights,
    .refit_region = refit_heights,
    .cast = upk_triangles_cast,
    .cast_packet = upk_triangles_cast_packet,
    .sweep = upk_mesh_sweep,
    .rasterise = upk_triangles_rasterise,
    .find_any_point = find_any_field_point,
    .is_within = upk_mesh_is_within,
    .locate = upk_triangles_locate,
    .describe = describe_field,
    .sweep_primitives = sweep_field,
    .read_vertices = read_field_vertices,
    .read_positions = read_field_positions,
    .cast_primitives = upk_heightfield_cast,
};
