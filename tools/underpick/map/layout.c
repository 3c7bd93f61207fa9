#include "map/layout.h"

#include "map/attributes.h"

#include <math.h>

static double half(double whole)
{
    return trunc(whole / 2);
}

/* The two slopes of a cell get whole pixels each, so a cell may lose one. */
static void read_shifts(map_layout *layout, const tree_element *map)
{
    layout->shift_columns = attribute_choice(map, "staggeraxis", (const char *[]){"y", "x", 0});
    layout->shift_even = attribute_choice(map, "staggerindex", (const char *[]){"odd", "even", 0});
    if (layout->tiling == UPK_TILING_HEXAGONAL)
        layout->side = attribute_within(map, "hexsidelength", 0, UPK_MAX_VIEW_SIZE);
    layout->tile_width -= (layout->tile_width - (layout->shift_columns ? layout->side : 0)) % 2;
    layout->tile_height -= (layout->tile_height - (layout->shift_columns ? 0 : layout->side)) % 2;
}

map_layout layout_read(const tree_element *map)
{
    enum {
        OBLIQUE = UPK_TILING_HEXAGONAL + 1
    };
    static const char *const tilings[] = {[UPK_TILING_ORTHOGONAL] = "orthogonal",
                                          [UPK_TILING_ISOMETRIC] = "isometric",
                                          [UPK_TILING_STAGGERED] = "staggered",
                                          [UPK_TILING_HEXAGONAL] = "hexagonal",
                                          [OBLIQUE] = "oblique",
                                          NULL};
    static const char *const orders[] = {"right-down", "left-down", "right-up", "left-up", NULL};
    int tiling = attribute_choice(map, "orientation", tilings);
    map_layout layout = {tiling == OBLIQUE ? UPK_TILING_ORTHOGONAL : (upk_tiling)tiling};
    layout.infinite = attribute_integer(map, "infinite");
    layout.columns = attribute_within(map, "width", !layout.infinite, ATTRIBUTE_MAX);
    layout.rows = attribute_within(map, "height", !layout.infinite, ATTRIBUTE_MAX);

    bool shifts = layout.tiling == UPK_TILING_STAGGERED || layout.tiling == UPK_TILING_HEXAGONAL;
    layout.tile_width = attribute_within(map, "tilewidth", 1 + shifts, UPK_MAX_VIEW_SIZE);
    layout.tile_height = attribute_within(map, "tileheight", 1 + shifts, UPK_MAX_VIEW_SIZE);
    layout.declared_width = layout.tile_width;
    layout.declared_height = layout.tile_height;
    if (shifts)
        read_shifts(&layout, map);
    if (tiling == OBLIQUE)
        layout.skew = (upk_ivec2){attribute_integer(map, "skewx"), attribute_integer(map, "skewy")};
    if (layout.tiling == UPK_TILING_ORTHOGONAL) {
        int order = attribute_choice(map, "renderorder", orders);
        layout.leftwards = order & 1;
        layout.upwards = order & 2;
    }
    return layout;
}

/* A line is a row, or a column, of those that shift in turn. */
static bool is_shifted(const map_layout *layout, int line)
{
    return (line & 1) != layout->shift_even;
}

/* How far lines reach into each other. */
static double overlap(const map_layout *layout)
{
    return half((layout->shift_columns ? layout->tile_width : layout->tile_height) - layout->side);
}

static double line_pitch(const map_layout *layout)
{
    return overlap(layout) + layout->side;
}

/* The top left of an orthogonal or oblique cell. */
static upk_vec2 square_corner(const map_layout *layout, double column, double row)
{
    return (upk_vec2){column * layout->tile_width + row * layout->skew.x,
                      row * layout->tile_height + column * layout->skew.y};
}

/* The top left of a staggered or hexagonal cell's rectangle. */
static upk_vec2 shifted_corner(const map_layout *layout, upk_ivec2 cell)
{
    if (layout->shift_columns)
        return (upk_vec2){cell.x * line_pitch(layout),
                          (cell.y + 0.5 * is_shifted(layout, cell.x)) * layout->tile_height};
    return (upk_vec2){(cell.x + 0.5 * is_shifted(layout, cell.y)) * layout->tile_width,
                      cell.y * line_pitch(layout)};
}

/* The top corner of an isometric map's cell (0, 0). */
static double apex(const map_layout *layout)
{
    return half((double)layout->rows * layout->tile_width);
}

void layout_extent(const map_layout *layout, upk_irect filled, upk_vec2 *corner, upk_vec2 *size)
{
    upk_irect rect = filled.width ? filled : (upk_irect){0, 0, 1, 1};
    if (!layout->infinite)
        rect = (upk_irect){0, 0, layout->columns, layout->rows};
    double width = layout->tile_width, height = layout->tile_height, pitch = line_pitch(layout);
    if (layout->tiling == UPK_TILING_ORTHOGONAL) {
        upk_vec2 lean = {(double)rect.height * layout->skew.x, (double)rect.width * layout->skew.y};
        upk_vec2 first = square_corner(layout, rect.x, rect.y);
        *corner = (upk_vec2){first.x + fmin(lean.x, 0), first.y + fmin(lean.y, 0)};
        *size = (upk_vec2){rect.width * width + fabs(lean.x), rect.height * height + fabs(lean.y)};
    } else if (layout->tiling == UPK_TILING_ISOMETRIC) {
        int span = rect.width + rect.height;
        *corner = (upk_vec2){half((rect.x - rect.y - rect.height) * width) + apex(layout),
                             half((rect.x + rect.y) * height)};
        *size = (upk_vec2){half(span * width), half(span * height)};
    } else if (layout->shift_columns) {
        bool lone_shift = rect.width == 1 && is_shifted(layout, rect.x);
        *corner = (upk_vec2){rect.x * pitch, (rect.y + 0.5 * lone_shift) * height};
        *size = (upk_vec2){rect.width * pitch + overlap(layout),
                           (rect.height + 0.5 * (rect.width > 1)) * height};
    } else {
        bool lone_shift = rect.height == 1 && is_shifted(layout, rect.y);
        *corner = (upk_vec2){(rect.x + 0.5 * lone_shift) * width, rect.y * pitch};
        *size = (upk_vec2){(rect.width + 0.5 * (rect.height > 1)) * width,
                           rect.height * pitch + overlap(layout)};
    }
}

upk_grid_desc layout_grid(const map_layout *layout)
{
    upk_grid_desc grid = {layout->tiling,
                          {layout->tile_width, layout->tile_height},
                          .shift_columns = layout->shift_columns,
                          .shift_even = layout->shift_even,
                          .side = layout->side};
    if (layout->tiling == UPK_TILING_ISOMETRIC)
        grid.origin.x = apex(layout) - layout->tile_width / 2.0;
    return grid;
}

int64_t layout_turn(const map_layout *layout, upk_ivec2 cell)
{
    int64_t row = layout->upwards ? -cell.y : cell.y;
    if (layout->tiling == UPK_TILING_ISOMETRIC)
        row += cell.x;
    if (layout->shift_columns)
        row = 2 * row + is_shifted(layout, cell.x);
    return row * ((int64_t)1 << 32) + (layout->leftwards ? -cell.x : cell.x);
}

/* From the diamond under the corner, or from one above it if that reaches below the corner. */
layout_start layout_begin(const map_layout *layout, upk_irect filled, upk_vec2 reach)
{
    double width = layout->tile_width, height = layout->tile_height;
    double x = half((filled.x - filled.y - filled.height) * width) - reach.x;
    double y = half((filled.x + filled.y) * height) - reach.y;
    upk_ivec2 cell = {(int)floor(y / height + x / width), (int)floor(y / height - x / width)};
    upk_vec2 foot = {(cell.x - cell.y) * width / 2 - half(width),
                     (cell.x + cell.y) * height / 2 + height};
    int side = x - foot.x < half(width) ? -1 : 1;
    if (foot.y - y > half(height)) {
        *(side < 0 ? &cell.x : &cell.y) -= 1;
        foot = (upk_vec2){foot.x + side * half(width), foot.y - half(height)};
        side = -side;
    }
    return (layout_start){cell, {foot.x + apex(layout), foot.y}, side};
}

upk_vec2 layout_foot(const map_layout *layout, const layout_start *start, upk_ivec2 cell)
{
    double width = layout->tile_width, height = layout->tile_height;
    if (layout->tiling == UPK_TILING_ORTHOGONAL)
        return square_corner(layout, cell.x, cell.y + 1);
    if (layout->tiling == UPK_TILING_ISOMETRIC) {
        int x = cell.x - start->cell.x, y = cell.y - start->cell.y;
        int side = (x + y) & 1 ? start->side : 0;
        return (upk_vec2){trunc(start->foot.x + side * half(width)) + (x - y - side) * width / 2,
                          start->foot.y + (x + y) * height / 2};
    }
    upk_vec2 corner = shifted_corner(layout, cell);
    return (upk_vec2){corner.x, corner.y + height};
}

upk_vec2 layout_shear(const map_layout *layout)
{
    return (upk_vec2){(double)layout->skew.x / layout->tile_height,
                      (double)layout->skew.y / layout->tile_width};
}

upk_vec2 layout_object(const map_layout *layout, upk_vec2 at)
{
    upk_vec2 shear = layout_shear(layout);
    if (layout->tiling != UPK_TILING_ISOMETRIC)
        return (upk_vec2){at.x + shear.x * at.y, at.y + shear.y * at.x};
    /* Both coordinates run along the cells' edges, a tile's height to each cell. */
    return (upk_vec2){(at.x - at.y) / layout->tile_height * layout->tile_width / 2 + apex(layout),
                      (at.x + at.y) / 2};
}
