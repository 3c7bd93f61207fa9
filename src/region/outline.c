/* Builds a query's outline, and tests points, rectangles and segments against it. */
#include "region/outline.h"

#include "base/checks.h"

#include <string.h>

enum {
    MOST_CELLS = 255, /* along each axis, so that 16 bits can count them all */
    LEAST_CELL_SHIFT = 2
};

static void bound_outline(upk_outline *outline, const upk_camera *camera, upk_vec2 a, upk_vec2 b)
{
    upk_irect screen = camera->screen;
    upk_vec2 least = outline->least =
        (upk_vec2){fmax(fmin(a.x, b.x), screen.x), fmax(fmin(a.y, b.y), screen.y)};
    upk_vec2 most = outline->most = (upk_vec2){fmin(fmax(a.x, b.x), screen.x + screen.width),
                                               fmin(fmax(a.y, b.y), screen.y + screen.height)};
    if (least.x < most.x && least.y < most.y)
        outline->rect = (upk_irect){(int)least.x, (int)least.y, (int)ceil(most.x) - (int)least.x,
                                    (int)ceil(most.y) - (int)least.y};
}

void upk_outline_of_disc(upk_outline *outline, const upk_camera *camera, upk_vec2 at, double radius)
{
    *outline = (upk_outline){
        UPK_SHAPE_BRUSH, .centre = upk_camera_to_pixels(camera, at),
        .unit = {camera->window.x / camera->width, camera->window.y / camera->height}, radius};
    /* A disc includes its edge, but the bounds exclude `most`, so they are made slightly larger. */
    double reach = radius * (1 + 0x1p-30);
    bound_outline(outline, camera,
                  upk_camera_to_pixels(camera, (upk_vec2){at.x - reach, at.y - reach}),
                  upk_camera_to_pixels(camera, (upk_vec2){at.x + reach, at.y + reach}));
}

/* Lassos */

static int row_of_lasso(const upk_outline *outline, double y)
{
    return upk_clamp_to_int(y - outline->rect.y, 0, outline->rect.height - 1) >>
           outline->lasso.shift;
}

static int column_of_lasso(const upk_outline *outline, double x)
{
    return upk_clamp_to_int(x - outline->rect.x, 0, outline->rect.width - 1) >>
           outline->lasso.shift;
}

/* Always interpolates from the top end, so that two lassos which share an edge agree on which side
 * of it each point lies. */
static double edge_x_at(const upk_vec2 ends[2], double y)
{
    upk_vec2 top = ends[ends[0].y >= ends[1].y], bottom = ends[ends[0].y < ends[1].y];
    return top.x + (y - top.y) * (bottom.x - top.x) / (bottom.y - top.y);
}

bool upk_lasso_encloses(const upk_outline *outline, upk_vec2 at)
{
    const upk_lasso *lasso = &outline->lasso;
    const uint32_t *starts = lasso->row_starts + row_of_lasso(outline, at.y);
    bool inside = false;
    for (uint32_t i = starts[0]; i < starts[1]; i++) {
        const upk_vec2 *ends = lasso->points + lasso->row_edges[i];
        if ((ends[0].y <= at.y) != (ends[1].y <= at.y))
            inside ^= edge_x_at(ends, at.y) <= at.x;
    }
    return inside;
}

static void rows_of_edge(const upk_outline *outline, upk_vec2 a, upk_vec2 b, int *first, int *last)
{
    *first = row_of_lasso(outline, UPK_MIN(a.y, b.y));
    *last = row_of_lasso(outline, UPK_MAX(a.y, b.y));
}

static void mark_cells_on_edge(const upk_outline *outline, const upk_vec2 ends[2], int row,
                               uint8_t *cells)
{
    double low = UPK_MIN(ends[0].y, ends[1].y), high = UPK_MAX(ends[0].y, ends[1].y);
    double top = outline->rect.y + (row << outline->lasso.shift),
           bottom = top + (1 << outline->lasso.shift);
    double a = low < high ? edge_x_at(ends, fmin(fmax(top, low), high)) : ends[0].x,
           b = low < high ? edge_x_at(ends, fmin(fmax(bottom, low), high)) : ends[1].x;
    double rounding = 1e-6 + 0x1p-48 * (fabs(ends[0].x) + fabs(ends[1].x));
    for (int column = column_of_lasso(outline, UPK_MIN(a, b) - rounding);
         column <= column_of_lasso(outline, UPK_MAX(a, b) + rounding); column++)
        cells[column] = UPK_PARTLY_IN;
}

/* Classifies a row of cells. A run between two boundary cells is all inside or all outside, so only
 * its first cell is tested. */
static void classify_row(const upk_outline *outline, int row, uint8_t *cells, uint32_t *sums)
{
    const upk_lasso *lasso = &outline->lasso;
    memset(cells, UPK_APART, (size_t)lasso->columns);
    for (uint32_t i = lasso->row_starts[row]; i < lasso->row_starts[row + 1]; i++)
        mark_cells_on_edge(outline, lasso->points + lasso->row_edges[i], row, cells);
    uint8_t last = UPK_PARTLY_IN;
    uint32_t sum = sums[0] = 0;
    for (int column = 0; column < lasso->columns; last = cells[column++]) {
        upk_vec2 at = {outline->rect.x + (column << lasso->shift) + 0.5,
                       outline->rect.y + (row << lasso->shift) + 0.5};
        if (cells[column] != UPK_PARTLY_IN)
            cells[column] = last != UPK_PARTLY_IN             ? last
                            : upk_lasso_encloses(outline, at) ? UPK_WHOLLY_IN
                                                              : UPK_APART;
        sum += cells[column] == UPK_WHOLLY_IN ? 1 : cells[column] == UPK_APART ? 1U << 16 : 0;
        sums[column + 1] = sums[column - lasso->columns] + sum;
    }
}

static upk_vec2 lasso_point(const upk_camera *camera, const upk_query *query, size_t index)
{
    return upk_camera_to_pixels(camera, query->points[index < query->point_count ? index : 0]);
}

static bool build_lasso(upk_outline *outline, const upk_camera *camera, const upk_query *query,
                        const upk_allocator *allocator, upk_bytes *storage)
{
    upk_lasso *lasso = &outline->lasso;
    int longest = UPK_MAX(outline->rect.width, outline->rect.height);
    for (lasso->shift = LEAST_CELL_SHIFT; longest > MOST_CELLS << lasso->shift;)
        lasso->shift++;
    lasso->columns = column_of_lasso(outline, INFINITY) + 1;
    lasso->rows = row_of_lasso(outline, INFINITY) + 1;

    /* A counting sort of the edges into rows. Each row's start is held one entry further on, so
     * that placing the edges leaves the starts where they belong. */
    uint32_t starts[MOST_CELLS + 2] = {0}, count = (uint32_t)query->point_count;
    int first, last;
    for (uint32_t i = 0; i < count; i++) {
        rows_of_edge(outline, lasso_point(camera, query, i), lasso_point(camera, query, i + 1),
                     &first, &last);
        while (first <= last)
            starts[2 + first++]++;
    }
    for (int row = 0; row < lasso->rows; row++)
        starts[row + 2] += starts[row + 1];

    size_t rows = (size_t)lasso->rows, columns = (size_t)lasso->columns, listed = starts[rows + 1];
    size_t words = rows + 1 + listed + (rows + 1) * (columns + 1);
    if (!UPK_RESERVE(allocator, *storage,
                     (count + 1) * sizeof(upk_vec2) + words * sizeof(uint32_t) + rows * columns))
        return false;
    upk_vec2 *points = (upk_vec2 *)storage->at;
    uint32_t *row_starts = (uint32_t *)(points + count + 1), *edges = row_starts + rows + 1,
             *sums = edges + listed;
    uint8_t *cells = (uint8_t *)(row_starts + words);
    for (uint32_t i = 0; i <= count; i++)
        points[i] = lasso_point(camera, query, i);
    for (uint32_t i = 0; i < count; i++)
        for (rows_of_edge(outline, points[i], points[i + 1], &first, &last); first <= last; first++)
            edges[starts[first + 1]++] = i;
    lasso->points = points;
    lasso->row_starts = memcpy(row_starts, starts, (rows + 1) * sizeof *starts);
    lasso->row_edges = edges;
    lasso->cells = cells;
    lasso->sums = memset(sums, 0, (columns + 1) * sizeof *sums);
    for (size_t row = 0; row < rows; row++)
        classify_row(outline, (int)row, cells + row * columns, sums + (row + 1) * (columns + 1));
    return true;
}

upk_status upk_outline_init(upk_outline *outline, const upk_camera *camera, const upk_query *query,
                            const upk_allocator *allocator, upk_bytes *storage)
{
    *outline = (upk_outline){query->shape};
    if (query->shape == UPK_SHAPE_BRUSH) {
        upk_outline_of_disc(outline, camera, query->at, query->radius);
    } else if (query->shape == UPK_SHAPE_RECT) {
        bound_outline(outline, camera, upk_camera_to_pixels(camera, query->at),
                      upk_camera_to_pixels(camera, query->to));
    } else if (query->point_count >= 3) {
        upk_vec2 least, most;
        upk_bound_lasso(camera, query, &least, &most);
        bound_outline(outline, camera, least, most);
        if (!upk_irect_is_empty(outline->rect) &&
            !build_lasso(outline, camera, query, allocator, storage))
            return UPK_NO_MEMORY;
    }
    return UPK_OK;
}

/* Rectangles */

static upk_overlap overlap_with_lasso(const upk_outline *outline, upk_irect pixels)
{
    const upk_lasso *lasso = &outline->lasso;
    int left = column_of_lasso(outline, pixels.x), top = row_of_lasso(outline, pixels.y),
        right = column_of_lasso(outline, pixels.x + pixels.width - 1) + 1,
        bottom = row_of_lasso(outline, pixels.y + pixels.height - 1) + 1,
        pitch = lasso->columns + 1;
    uint32_t sum = lasso->sums[bottom * pitch + right] - lasso->sums[bottom * pitch + left] -
                   lasso->sums[top * pitch + right] + lasso->sums[top * pitch + left];
    uint32_t all = (uint32_t)((right - left) * (bottom - top));
    return sum == all ? UPK_WHOLLY_IN : sum == all << 16 ? UPK_APART : UPK_PARTLY_IN;
}

static upk_overlap overlap_with_disc(const upk_outline *outline, upk_vec2 least, upk_vec2 most)
{
    upk_vec2 at = outline->centre;
    upk_vec2 nearest = {UPK_MIN(UPK_MAX(at.x, least.x), most.x),
                        UPK_MIN(UPK_MAX(at.y, least.y), most.y)};
    upk_vec2 farthest = {at.x - least.x > most.x - at.x ? least.x : most.x,
                         at.y - least.y > most.y - at.y ? least.y : most.y};
    double square = outline->radius * outline->radius;
    return upk_outline_squared_offset(outline, nearest) > square     ? UPK_APART
           : upk_outline_squared_offset(outline, farthest) <= square ? UPK_WHOLLY_IN
                                                                     : UPK_PARTLY_IN;
}

upk_overlap upk_outline_overlap(const upk_outline *outline, upk_irect pixels)
{
    if (upk_irect_is_empty(upk_irect_overlap(pixels, outline->rect)))
        return UPK_APART;
    upk_vec2 least = {pixels.x, pixels.y}, most = {least.x + pixels.width, least.y + pixels.height};
    upk_overlap overlap = outline->shape == UPK_SHAPE_LASSO ? overlap_with_lasso(outline, pixels)
                          : outline->shape == UPK_SHAPE_BRUSH
                              ? overlap_with_disc(outline, least, most)
                              : UPK_WHOLLY_IN;
    bool bounded = least.x >= outline->least.x && least.y >= outline->least.y &&
                   most.x <= outline->most.x && most.y <= outline->most.y;
    return overlap == UPK_WHOLLY_IN && !bounded ? UPK_PARTLY_IN : overlap;
}

/* Segments */

static upk_vec2 place_between(upk_vec2 a, upk_vec2 b, double share)
{
    return (upk_vec2){a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)};
}

static void cut_to_disc(const upk_outline *outline, upk_vec2 a, upk_vec2 b, double *first,
                        double *last)
{
    upk_vec2 unit = outline->unit, at = outline->centre;
    upk_vec3 from = {(a.x - at.x) * unit.x, (a.y - at.y) * unit.y},
             along = {(b.x - a.x) * unit.x, (b.y - a.y) * unit.y};
    double square = upk_dot(along, along), middle = square > 0 ? -upk_dot(from, along) / square : 0;
    upk_vec3 nearest = upk_step(from, along, middle);
    double room = outline->radius * outline->radius - upk_dot(nearest, nearest);
    double half = room < 0 ? -INFINITY : square > 0 ? sqrt(room / square) : INFINITY;
    *first = UPK_MAX(*first, middle - half);
    *last = UPK_MIN(*last, middle + half);
}

/* The least parameter above `after` at which the segment crosses the lasso's boundary, or `end`. */
static double next_crossing(const upk_outline *outline, upk_vec2 a, upk_vec2 b, double after,
                            double end)
{
    const upk_lasso *lasso = &outline->lasso;
    upk_vec2 along = {b.x - a.x, b.y - a.y};
    int first, last;
    rows_of_edge(outline, place_between(a, b, after), place_between(a, b, end), &first, &last);
    for (uint32_t i = lasso->row_starts[first]; i < lasso->row_starts[last + 1]; i++) {
        UPK_COUNT(items, 1);
        const upk_vec2 *ends = lasso->points + lasso->row_edges[i];
        double sides[2], reaches[2];
        for (int j = 0; j < 2; j++) {
            sides[j] = along.x * (ends[j].y - a.y) - along.y * (ends[j].x - a.x);
            reaches[j] = along.x * (ends[j].x - a.x) + along.y * (ends[j].y - a.y);
        }
        if ((sides[0] <= 0) == (sides[1] <= 0))
            continue;
        double share = (reaches[0] + (reaches[1] - reaches[0]) * sides[0] / (sides[0] - sides[1])) /
                       (along.x * along.x + along.y * along.y);
        end = share > after && share < end ? share : end;
    }
    return end;
}

/* Narrows the range [first, last] of the segment to its first part that is inside the lasso. */
static bool cut_to_lasso(const upk_outline *outline, upk_vec2 a, upk_vec2 b, double *first,
                         double *last)
{
    upk_vec2 from = place_between(a, b, *first), to = place_between(a, b, *last);
    upk_irect pixels = {(int)UPK_MIN(from.x, to.x), (int)UPK_MIN(from.y, to.y),
                        (int)fabs(to.x - from.x) + 2, (int)fabs(to.y - from.y) + 2};
    upk_overlap overlap = overlap_with_lasso(outline, pixels);
    if (overlap != UPK_PARTLY_IN)
        return overlap == UPK_WHOLLY_IN;
    bool found = false;
    double share = *first, end = *last;
    while (share < end) {
        double next = next_crossing(outline, a, b, share, end);
        if (upk_outline_holds(outline, place_between(a, b, (share + next) / 2))) {
            *first = found ? *first : share;
            *last = next;
            found = true;
        } else if (found) {
            break;
        }
        share = next;
    }
    return found;
}

bool upk_outline_next_part(const upk_outline *outline, upk_vec2 a, upk_vec2 b, double *first,
                           double *last)
{
    *first = *last;
    *last = 1;
    upk_keep_not_negative(a.x - outline->least.x, b.x - outline->least.x, first, last);
    upk_keep_not_negative(a.y - outline->least.y, b.y - outline->least.y, first, last);
    upk_keep_not_negative(outline->most.x - a.x, outline->most.x - b.x, first, last);
    upk_keep_not_negative(outline->most.y - a.y, outline->most.y - b.y, first, last);
    if (outline->shape == UPK_SHAPE_BRUSH)
        cut_to_disc(outline, a, b, first, last);
    if (!(*first < *last))
        return false;
    if (outline->shape == UPK_SHAPE_LASSO)
        return cut_to_lasso(outline, a, b, first, last);
    /* The segment may run along the right or the bottom edge, which the outline excludes. */
    upk_vec2 middle = place_between(a, b, (*first + *last) / 2);
    return middle.x < outline->most.x && middle.y < outline->most.y;
}
