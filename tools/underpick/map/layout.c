#include "map/layout.h"

#include "map/attributes.h"

#include <math.h>

map_layout layout_read(const xml_element *map)
{
    static const char *const tilings[] = {[UPK_TILING_ORTHOGONAL] = "orthogonal",
                                          [UPK_TILING_ISOMETRIC] = "isometric",
                                          [UPK_TILING_STAGGERED] = "staggered",
                                          [UPK_TILING_HEXAGONAL] = "hexagonal",
                                          NULL};
    static const char *const orders[] = {"right-down", "left-down", "right-up", "left-up", NULL};
    map_layout layout = {(upk_tiling)attribute_choice(map, "orientation", tilings)};
    layout.infinite = attribute_integer(map, "infinite");
    layout.columns = attribute_within(map, "width", !layout.infinite, ATTRIBUTE_MAX);
    layout.rows = attribute_within(map, "height", !layout.infinite, ATTRIBUTE_MAX);

    bool shifts = layout.tiling == UPK_TILING_STAGGERED || layout.tiling == UPK_TILING_HEXAGONAL;
    layout.tile_width = attribute_within(map, "tilewidth", 1 + shifts, UPK_MAX_VIEW_SIZE);
    layout.tile_height = attribute_within(map, "tileheight", 1 + shifts, UPK_MAX_VIEW_SIZE);
    layout.declared_width = layout.tile_width;
    if (shifts) {
        layout.tile_width &= ~1;
        layout.tile_height &= ~1;
        layout.shift_columns = attribute_choice(map, "staggeraxis", (const char *[]){"y", "x", 0});
        layout.shift_even =
            attribute_choice(map, "staggerindex", (const char *[]){"odd", "even", 0});
    }
    if (layout.tiling == UPK_TILING_HEXAGONAL)
        layout.side = attribute_within(map, "hexsidelength", 0, UPK_MAX_VIEW_SIZE);
    if (layout.tiling == UPK_TILING_ORTHOGONAL) {
        int order = attribute_choice(map, "renderorder", orders);
        layout.leftwards = order & 1;
        layout.upwards = order & 2;
    }
    return layout;
}

static double half(double whole)
{
    return trunc(whole / 2);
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

/* Tiled draws a row two columns at a time, by a step that is not rounded as the pitch is. This is
 * what each step gains. */
static double drift(const map_layout *layout)
{
    return layout->shift_columns ? layout->tile_width + layout->side - 2 * line_pitch(layout) : 0;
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
        *corner = (upk_vec2){rect.x * width, rect.y * height};
        *size = (upk_vec2){rect.width * width, rect.height * height};
    } else if (layout->tiling == UPK_TILING_ISOMETRIC) {
        int first = rect.x + rect.y, span = rect.width + rect.height;
        *corner = (upk_vec2){half(first * width), half(first * height)};
        *size = (upk_vec2){half(span * width), half(span * height)};
    } else if (layout->shift_columns) {
        *corner = (upk_vec2){rect.x * pitch, rect.y * height};
        *size = (upk_vec2){rect.width * pitch + overlap(layout),
                           (rect.height + 0.5 * (rect.width > 1)) * height};
    } else {
        *corner = (upk_vec2){rect.x * width, rect.y * pitch};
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
    if (layout->tiling == UPK_TILING_HEXAGONAL && !layout->shift_columns)
        grid.cell_size.y = line_pitch(layout) + overlap(layout);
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
static layout_start begin_isometric(const map_layout *layout, upk_irect filled, upk_vec2 reach)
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

/* From the hexagon whose centre is nearest the corner, or from the column before it. */
static layout_start begin_columns(const map_layout *layout, upk_irect filled, upk_vec2 reach)
{
    double pitch = line_pitch(layout), height = layout->tile_height, nearest = INFINITY;
    double x = filled.x * pitch - reach.x, y = filled.y * height - reach.y;
    double centre =
        half(layout->side) + (layout->shift_even ? layout->tile_width - pitch : overlap(layout));
    int left = (int)floor((x - centre) / pitch), column = left;
    for (int each = left; each <= left + 1; each++) {
        double distance = hypot(each * pitch + centre - x,
                                remainder(y - !is_shifted(layout, each) * height / 2, height));
        if (distance < nearest) {
            nearest = distance;
            column = each;
        }
    }
    column -= x - column * pitch < overlap(layout);
    return (layout_start){{column}, .side = is_shifted(layout, column) ? -1 : 1};
}

layout_start layout_begin(const map_layout *layout, upk_irect filled, upk_vec2 reach)
{
    if (layout->tiling == UPK_TILING_ISOMETRIC)
        return begin_isometric(layout, filled, reach);
    return layout->shift_columns ? begin_columns(layout, filled, reach) : (layout_start){0};
}

upk_vec2 layout_foot(const map_layout *layout, const layout_start *start, upk_ivec2 cell)
{
    double width = layout->tile_width, height = layout->tile_height;
    if (layout->tiling == UPK_TILING_ORTHOGONAL)
        return (upk_vec2){cell.x * width, (cell.y + 1) * height};

    int x = cell.x - start->cell.x, y = cell.y - start->cell.y;
    if (layout->tiling == UPK_TILING_ISOMETRIC) {
        int side = (x + y) & 1 ? start->side : 0;
        return (upk_vec2){trunc(start->foot.x + side * half(width)) + (x - y - side) * width / 2,
                          start->foot.y + (x + y) * height / 2};
    }
    upk_vec2 corner = shifted_corner(layout, cell);
    double steps = half(x & 1 ? x - start->side : x);
    return (upk_vec2){corner.x + steps * drift(layout), corner.y + height};
}

double layout_grid_shift(const map_layout *layout, const layout_start *start)
{
    return -start->cell.x * drift(layout) / 2;
}

upk_vec2 layout_object(const map_layout *layout, upk_vec2 at)
{
    if (layout->tiling != UPK_TILING_ISOMETRIC)
        return at;
    /* Both coordinates run along the cells' edges, a tile's height to each cell. */
    return (upk_vec2){(at.x - at.y) / layout->tile_height * layout->tile_width / 2 + apex(layout),
                      (at.x + at.y) / 2};
}
