/* Finds the cells of a heightfield that a line may touch.
 *
 * The line is where two planes meet, so a cell that is wholly to one side of either is
 * missed. That is tested in floats, for a row of a block at once. */
#include "base/checks.h"
#include "shapes/heightfield.h"
#include "simd/simd.h"

_Static_assert(sizeof(upk_xyz) == UPK_BLOCK_CELLS * sizeof(float), "a vector is a row of a block");

typedef struct field_cast {
    const upk_heightfield *field;
    upk_tree_ray ray;
    upk_vec3 normals[2]; /* of the two planes, about unit length; the first has y = 0 */
    double per_x, per_z; /* the change in the line's parameter per cell */
    double margin;       /* in cells */
} field_cast;

/* A block that the line passes over, and the line's parameter where it enters it. */
typedef struct crossed_block {
    upk_irect cells;
    double entry;
} crossed_block;

/* Narrows a range of the parameter to where a coordinate is between two lines of the grid. */
static inline void cut_to_lines(double from, double per_cell, double low, double high,
                                double range[2])
{
    double a = (low - from) * per_cell, b = (high - from) * per_cell;
    range[0] = UPK_MAX(UPK_MIN(a, b), range[0]);
    range[1] = UPK_MIN(UPK_MAX(a, b), range[1]);
}

/* Rows are far apart in memory, so they are prefetched together to overlap the cache misses. */
static UPK_INLINE void prefetch_cells(const upk_heightfield *field, upk_irect cells)
{
    const char *first =
        field->heights ? (const char *)field->heights : (const char *)field->heights_16;
    for (int row = cells.y; row <= cells.y + cells.height; row++) {
        UPK_PREFETCH(first + upk_height_offset(field, cells.x, row));
        UPK_PREFETCH(first + upk_height_offset(field, cells.x + cells.width, row));
    }
}

typedef float block_heights[UPK_BLOCK_CELLS + 1][UPK_BLOCK_CELLS + 1];

/* Returns a block's heights as rows of floats: in the application's array if possible, or else
 * converted into `copy`. */
static inline const float *find_heights(const upk_heightfield *field, upk_irect cells,
                                        block_heights copy, size_t *pitch)
{
    *pitch = field->pitch / sizeof(float);
    if (field->heights && field->stride == sizeof(float) &&
        cells.width + cells.height == 2 * UPK_BLOCK_CELLS)
        return field->heights + (size_t)cells.y * *pitch + cells.x;
    for (int row = 0; row <= UPK_BLOCK_CELLS; row++)
        for (int column = 0; column <= UPK_BLOCK_CELLS; column++)
            copy[row][column] = upk_height_at(field, cells.x + UPK_MIN(column, cells.width),
                                              cells.y + UPK_MIN(row, cells.height));
    *pitch = UPK_BLOCK_CELLS + 1;
    return copy[0];
}

/* Returns a bit for each cell of a block, row by row, that lies wholly to one side of a plane. */
static UPK_INLINE uint32_t cells_beside_plane(const field_cast *it, upk_vec3 normal,
                                              upk_irect cells, const float *heights, size_t pitch)
{
    double corner = upk_dot(normal, upk_sub((upk_vec3){cells.x, 0, cells.y}, it->ray.from));
    upk_xyz room =
        upk_xyz_splat((float)(0x1p-19 * (fabs(corner) + 2 * UPK_BLOCK_CELLS) + it->margin));
    upk_xyz per_column = upk_xyz_splat((float)normal.x),
            per_height = upk_xyz_splat((float)normal.y);
    upk_xyz level = upk_xyz_add(upk_xyz_mul(upk_xyz_make(0, 1, 2, 3), per_column),
                                upk_xyz_splat((float)corner));
    uint32_t above = 0, below = 0; /* a bit for each edge along a row */
    UPK_UNROLL
    for (int row = 0; row <= UPK_BLOCK_CELLS; row++) {
        upk_xyz left = level, right = upk_xyz_add(level, per_column);
        if (heights) {
            left = upk_xyz_add(upk_xyz_mul(upk_xyz_load_padded(heights), per_height), left);
            right = upk_xyz_add(upk_xyz_mul(upk_xyz_load_padded(heights + 1), per_height), right);
            heights += pitch;
        }
        above |= upk_xyz_bits(upk_xyz_less(room, upk_xyz_min(left, right)))
                 << UPK_BLOCK_CELLS * row;
        below |= upk_xyz_bits(
                     upk_xyz_less(upk_xyz_max(left, right), upk_xyz_sub(upk_xyz_splat(0), room)))
                 << UPK_BLOCK_CELLS * row;
        level = upk_xyz_add(level, upk_xyz_splat((float)normal.z));
    }
    return (above & above >> UPK_BLOCK_CELLS) | (below & below >> UPK_BLOCK_CELLS);
}

static inline void cast_at_block(field_cast *it, upk_irect cells)
{
    block_heights copy;
    size_t pitch;
    const float *heights = find_heights(it->field, cells, copy, &pitch);
    uint32_t near = upk_low_bits(cells.width) * 0x1111 &
                    upk_low_bits(UPK_BLOCK_CELLS * cells.height) &
                    ~cells_beside_plane(it, it->normals[1], cells, heights, pitch);
    if (!near)
        return;
    near &= ~cells_beside_plane(it, it->normals[0], cells, NULL, 0);
    uint32_t triangles[UPK_BLOCK_TRIANGLES], count = 0;
    for (; near; near &= near - 1) {
        int cell = upk_lowest_bit(near);
        count = upk_list_cell(it->field, cells.x + cell % UPK_BLOCK_CELLS,
                              cells.y + cell / UPK_BLOCK_CELLS, triangles, count);
    }
    if (count)
        it->ray.end = it->ray.visit(it->ray.context, triangles, ((uint64_t)1 << count) - 1);
}

static double cast_at_blocks(void *context, const uint32_t *blocks, uint64_t which)
{
    field_cast *it = context;
    upk_tree_ray *ray = &it->ray;
    crossed_block crossed[UPK_TREE_BATCH];
    int count = 0;
    for (; which; which &= which - 1) {
        UPK_COUNT(items, 1);
        upk_irect cells = upk_cells_of_block(it->field, blocks[upk_lowest_bit(which)]);
        double within[2] = {ray->start, ray->end};
        cut_to_lines(ray->from.x, it->per_x, cells.x - it->margin,
                     cells.x + cells.width + it->margin, within);
        cut_to_lines(ray->from.z, it->per_z, cells.y - it->margin,
                     cells.y + cells.height + it->margin, within);
        crossed[count] = (crossed_block){cells, within[0]};
        count += within[0] <= within[1];
    }
    for (int i = 0; i < count; i++)
        prefetch_cells(it->field, crossed[i].cells);
    for (int i = 0; i < count; i++)
        if (crossed[i].entry <= ray->end)
            cast_at_block(it, crossed[i].cells);
    return ray->end;
}

void upk_heightfield_cast(const upk_shape_data *shape, upk_tree_ray *ray)
{
    /* A zero component of the direction is replaced by a tiny one, to avoid dividing by zero. */
    double size = upk_taxicab_length(ray->along), least = 1e-100 * size;
    upk_vec3 along = {fabs(ray->along.x) > least ? ray->along.x : least, ray->along.y,
                      fabs(ray->along.z) > least ? ray->along.z : least};
    field_cast it = {
        &shape->field, *ray, .per_x = 1 / along.x, 1 / along.z,
        0x1p-36 * (upk_taxicab_length(ray->from) + shape->field.columns + shape->field.rows)};
    it.normals[0] =
        upk_scale((upk_vec3){along.z, 0, -along.x}, 1 / (fabs(along.x) + fabs(along.z)));
    it.normals[1] = upk_cross(it.normals[0], upk_scale(along, 1 / size));
    ray->visit = cast_at_blocks;
    ray->context = &it;
    upk_static_cast(&shape->tree, ray);
}
