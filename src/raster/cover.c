/* Adds triangles to the occlusion cells of cover.h, and tests footprints against them. */
#include "raster/cover.h"

#include "base/checks.h"

enum {
    LEAST_COVER_SHIFT = 5,
    MOST_COVER_CELLS = 64 /* along each axis */
};

size_t upk_cover_plan(upk_cover *cover, upk_irect pixels)
{
    int shift = LEAST_COVER_SHIFT;
    while (UPK_MAX(pixels.width, pixels.height) > MOST_COVER_CELLS << shift)
        shift++;
    int columns = ((pixels.width - 1) >> shift) + 1, rows = ((pixels.height - 1) >> shift) + 1;
    *cover =
        (upk_cover){{pixels.x, pixels.y, columns << shift, rows << shift}, shift, columns, rows};
    return (size_t)columns * (size_t)rows;
}

void upk_cover_open(upk_cover *cover, upk_cover_cell *cells)
{
    cover->cells = cells;
    for (int i = 0; i < cover->columns * cover->rows; i++)
        cells[i] = (upk_cover_cell){INFINITY, .owner = UINT32_MAX};
}

static upk_irect cells_of_pixels(const upk_cover *cover, upk_irect pixels)
{
    pixels = upk_irect_overlap(pixels, cover->rect);
    if (upk_irect_is_empty(pixels))
        return pixels;
    int x = pixels.x - cover->rect.x, y = pixels.y - cover->rect.y, shift = cover->shift;
    return (upk_irect){x >> shift, y >> shift, ((x + pixels.width - 1) >> shift) - (x >> shift) + 1,
                       ((y + pixels.height - 1) >> shift) - (y >> shift) + 1};
}

upk_irect upk_cover_round(const upk_cover *cover, upk_irect pixels)
{
    upk_irect cells = cells_of_pixels(cover, pixels);
    return (upk_irect){cover->rect.x + (cells.x << cover->shift),
                       cover->rect.y + (cells.y << cover->shift), cells.width << cover->shift,
                       cells.height << cover->shift};
}

bool upk_cover_hides(const upk_cover *cover, upk_footprint footprint)
{
    upk_irect cells = cells_of_pixels(cover, footprint.rect);
    for (int y = cells.y; y < cells.y + cells.height; y++)
        for (int x = cells.x; x < cells.x + cells.width; x++)
            if (!(footprint.nearest > cover->cells[y * cover->columns + x].closed_at))
                return false;
    return true;
}

/* The two triangles that share an edge get the same `middle`, and exactly opposite values of
 * `along` and `hash`. */
typedef struct cover_edge {
    upk_vec2 middle, along; /* in cells */
    uint64_t hash;
} cover_edge;

static inline cover_edge edge_between(const upk_cover_corner *from, const upk_cover_corner *to)
{
    /* The determinant of two hashes of each end, so that its sign follows the edge's direction. */
    uint64_t hash = from->hash * (to->hash >> 32 | to->hash << 32) -
                    to->hash * (from->hash >> 32 | from->hash << 32);
    upk_vec2 a = from->at, b = to->at;
    return (cover_edge){{(a.x + b.x) / 2, (a.y + b.y) / 2}, {b.x - a.x, b.y - a.y}, hash};
}

static inline void cover_cell(upk_cover_cell *cell, const cover_edge edges[3], upk_vec2 centre,
                              double deepest, uint32_t owner)
{
    const double half = 0.5 + 0x1p-16;
    uint64_t sum = 0;
    bool touched = false, covered = true;
    UPK_UNROLL
    for (int i = 0; i < 3; i++) {
        upk_vec2 along = edges[i].along,
                 to = {centre.x - edges[i].middle.x, centre.y - edges[i].middle.y};
        double side = along.x * to.y - along.y * to.x;
        bool touches = (fabs(side) <= half * (fabs(along.x) + fabs(along.y))) &
                       (fabs(to.x) <= half + fabs(along.x) / 2) &
                       (fabs(to.y) <= half + fabs(along.y) / 2);
        sum += edges[i].hash & -(uint64_t)touches;
        touched |= touches;
        covered &= side >= 0;
    }
    if (!touched) {
        cell->closed_at = covered ? UPK_MIN(deepest, cell->closed_at) : cell->closed_at;
        return;
    }
    if (cell->owner != owner)
        *cell = (upk_cover_cell){cell->closed_at, -INFINITY, .owner = owner};
    cell->edges += sum;
    cell->centre_covered |= covered;
    cell->deepest = UPK_MAX(deepest, cell->deepest);
    if (!cell->edges && cell->centre_covered)
        cell->closed_at = UPK_MIN(cell->deepest, cell->closed_at);
}

void upk_cover_triangle(upk_cover *cover, const upk_cover_corner *a, const upk_cover_corner *b,
                        const upk_cover_corner *c, uint32_t owner)
{
    upk_vec2 p = a->at, q = b->at, r = c->at;
    double area = (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
    if (!(fabs(area) > 0))
        return;
    upk_vec2 least = {UPK_MIN(UPK_MIN(p.x, q.x), r.x), UPK_MIN(UPK_MIN(p.y, q.y), r.y)};
    upk_vec2 most = {UPK_MAX(UPK_MAX(p.x, q.x), r.x), UPK_MAX(UPK_MAX(p.y, q.y), r.y)};
    double deepest =
        UPK_MAX(UPK_MAX(a->t, b->t), c->t) + UPK_MAX(UPK_MAX(a->slack, b->slack), c->slack);
    const upk_cover_corner *second = area > 0 ? b : c, *third = area > 0 ? c : b;

    upk_irect cells = upk_centres_between((upk_irect){0, 0, cover->columns, cover->rows}, least,
                                          most, 0.5 + 0x1p-15);
    /* Far off screen, the rounding error would exceed a cell's margin. */
    if (upk_irect_is_empty(cells) || !(most.x - least.x + most.y - least.y < 1e8))
        return;
    const cover_edge edges[3] = {edge_between(a, second), edge_between(second, third),
                                 edge_between(third, a)};
    UPK_COUNT(pixels, upk_irect_area(cells));
    for (int y = cells.y; y < cells.y + cells.height; y++) {
        for (int x = cells.x; x < cells.x + cells.width; x++) {
            upk_cover_cell *cell = &cover->cells[y * cover->columns + x];
            if (cell->closed_at > deepest)
                cover_cell(cell, edges, (upk_vec2){x + 0.5, y + 0.5}, deepest, owner);
        }
    }
}
