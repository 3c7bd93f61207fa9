/* Scan-converts a query's shape into a bit mask of pixels. */
#include "region/region.h"

#include <string.h>

/* The first pixel whose centre is at or after `place`, clamped to [low, high]. */
static int first_centre(double place, int low, int high)
{
    return upk_clamp_to_int(ceil(place - 0.5), low, high);
}

static upk_irect rect_of_centres(upk_irect screen, upk_vec2 a, upk_vec2 b)
{
    int right = screen.x + screen.width, bottom = screen.y + screen.height;
    int x = first_centre(UPK_MIN(a.x, b.x), screen.x, right);
    int y = first_centre(UPK_MIN(a.y, b.y), screen.y, bottom);
    upk_irect rect = {x, y, first_centre(UPK_MAX(a.x, b.x), screen.x, right) - x,
                      first_centre(UPK_MAX(a.y, b.y), screen.y, bottom) - y};
    return upk_irect_is_empty(rect) ? (upk_irect){0} : rect;
}

static uint32_t *clear_bits(upk_region *region, const upk_allocator *allocator, upk_words *bits)
{
    region->pitch = ((size_t)region->rect.width + 31) / 32;
    size_t count = region->pitch * (size_t)region->rect.height;
    if (!UPK_RESERVE(allocator, *bits, count))
        return NULL;
    region->bits = bits->at;
    return memset(bits->at, 0, count * sizeof *bits->at);
}

/* Marks that the row changes between outside and inside at pixel x. */
static void mark_crossing(const upk_region *region, uint32_t *bits, int x, int y)
{
    int column = x - region->rect.x;
    if (column < region->rect.width)
        bits[(size_t)(y - region->rect.y) * region->pitch + (size_t)column / 32] ^= 1U
                                                                                    << column % 32;
}

/* An even-odd fill by prefix XOR: sets each pixel that has an odd number of crossings at or before
 * it. */
static void fill_between_crossings(const upk_region *region, uint32_t *bits)
{
    for (int row = 0; row < region->rect.height; row++, bits += region->pitch) {
        uint32_t carry = 0;
        for (size_t i = 0; i < region->pitch; i++) {
            uint32_t word = bits[i];
            for (int shift = 1; shift < 32; shift *= 2)
                word ^= word << shift;
            word ^= carry;
            carry = 0 - (word >> 31);
            bits[i] = word & upk_low_bits(region->rect.width - 32 * (int)i);
        }
    }
}

static void mark_edge(const upk_region *region, uint32_t *bits, upk_vec2 a, upk_vec2 b)
{
    /* Always interpolates from the top end, so that two lassos which share an edge agree on which
     * side of it each pixel lies. */
    upk_vec2 top = a.y < b.y ? a : b, bottom = a.y < b.y ? b : a;
    upk_irect rect = region->rect;
    int end = first_centre(bottom.y, rect.y, rect.y + rect.height);
    for (int y = first_centre(top.y, rect.y, rect.y + rect.height); y < end; y++) {
        double x = top.x + (y + 0.5 - top.y) * (bottom.x - top.x) / (bottom.y - top.y);
        mark_crossing(region, bits, first_centre(x, rect.x, rect.x + rect.width), y);
    }
}

void upk_bound_lasso(const upk_camera *camera, const upk_query *query, upk_vec2 *least,
                     upk_vec2 *most)
{
    upk_vec2 low = query->points[0], high = low;
    for (size_t i = 1; i < query->point_count; i++) {
        upk_vec2 point = query->points[i];
        low = (upk_vec2){UPK_MIN(low.x, point.x), UPK_MIN(low.y, point.y)};
        high = (upk_vec2){UPK_MAX(high.x, point.x), UPK_MAX(high.y, point.y)};
    }
    *least = upk_camera_to_pixels(camera, low);
    *most = upk_camera_to_pixels(camera, high);
}

static upk_status init_lasso(upk_region *region, const upk_camera *camera, const upk_query *query,
                             const upk_allocator *allocator, upk_words *storage)
{
    if (query->point_count < 3)
        return UPK_OK;
    upk_vec2 least, most;
    upk_bound_lasso(camera, query, &least, &most);
    region->rect = rect_of_centres(camera->screen, least, most);
    if (upk_irect_is_empty(region->rect))
        return UPK_OK;

    uint32_t *bits = clear_bits(region, allocator, storage);
    if (!bits)
        return UPK_NO_MEMORY;
    upk_vec2 last = upk_camera_to_pixels(camera, query->points[query->point_count - 1]);
    for (size_t i = 0; i < query->point_count; i++) {
        upk_vec2 next = upk_camera_to_pixels(camera, query->points[i]);
        mark_edge(region, bits, last, next);
        last = next;
    }
    fill_between_crossings(region, bits);
    return UPK_OK;
}

/* The last pixel of a row that is inside the disc, going from the point's column towards `outside`.
 * upk_region_offset has the last word, so a pixel is in the region exactly when its hit's offset is
 * within the radius. */
static int disc_edge(const upk_region *region, double radius, int y, int outside)
{
    int inside = region->at_x, way = outside > inside ? 1 : -1;
    double rise = (y + 0.5 - region->at.y) * region->unit.y;
    double reach = sqrt(UPK_MAX(radius * radius - rise * rise, 0.0)) / region->unit.x;
    int edge = upk_clamp_to_int(region->at.x + way * (reach + 0.501),
                                UPK_MIN(inside, outside - way), UPK_MAX(inside, outside - way));
    while (edge != inside && upk_region_offset(region, edge, y) > radius)
        edge -= way;
    return edge;
}

static upk_status init_point(upk_region *region, const upk_camera *camera, const upk_query *query,
                             const upk_allocator *allocator, upk_words *storage)
{
    upk_ivec2 pixel;
    if (!upk_pixel_under(camera, query->at, &pixel))
        return UPK_OK;
    region->at = upk_camera_to_pixels(camera, query->at);
    region->at_x = pixel.x;
    region->at_y = pixel.y;
    region->rect = (upk_irect){region->at_x, region->at_y, 1, 1};
    if (query->radius == 0)
        return UPK_OK;

    region->unit = (upk_vec2){camera->window.x / camera->width, camera->window.y / camera->height};
    upk_vec2 reach = upk_camera_to_pixels(camera, (upk_vec2){query->radius, query->radius});
    upk_irect rect =
        upk_irect_widen(region->rect, upk_clamp_to_int(reach.x + 0.501, 0, camera->width),
                        upk_clamp_to_int(reach.y + 0.501, 0, camera->height));
    rect = region->rect = upk_irect_overlap(rect, camera->screen);
    uint32_t *bits = clear_bits(region, allocator, storage);
    if (!bits)
        return UPK_NO_MEMORY;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        if (upk_region_offset(region, region->at_x, y) > query->radius)
            continue;
        int first = disc_edge(region, query->radius, y, rect.x - 1);
        int last = disc_edge(region, query->radius, y, rect.x + rect.width);
        mark_crossing(region, bits, first, y);
        mark_crossing(region, bits, last + 1, y);
    }
    fill_between_crossings(region, bits);
    return UPK_OK;
}

static upk_status init_brush(upk_region *region, const upk_camera *camera, const upk_query *query,
                             const upk_allocator *allocator, upk_words *storage)
{
    upk_vec2 at = upk_camera_to_pixels(camera, query->at);
    upk_vec2 reach = upk_camera_to_pixels(camera, (upk_vec2){query->radius, query->radius});
    upk_irect rect = region->rect =
        rect_of_centres(camera->screen, (upk_vec2){at.x - reach.x, at.y - reach.y},
                        (upk_vec2){at.x + reach.x, at.y + reach.y});
    if (upk_irect_is_empty(rect))
        return UPK_OK;
    uint32_t *bits = clear_bits(region, allocator, storage);
    if (!bits)
        return UPK_NO_MEMORY;
    for (int y = rect.y, right = rect.x + rect.width; y < rect.y + rect.height; y++) {
        double rise = y + 0.5 - at.y;
        double half = sqrt(UPK_MAX(reach.y * reach.y - rise * rise, 0.0)) * (reach.x / reach.y);
        mark_crossing(region, bits, first_centre(at.x - half, rect.x, right), y);
        mark_crossing(region, bits, first_centre(at.x + half, rect.x, right), y);
    }
    fill_between_crossings(region, bits);
    return UPK_OK;
}

upk_status upk_region_init(upk_region *region, const upk_camera *camera, const upk_query *query,
                           const upk_allocator *allocator, upk_words *bits)
{
    *region = (upk_region){.is_area = upk_query_is_area(query)};
    if (query->shape == UPK_SHAPE_POINT)
        return init_point(region, camera, query, allocator, bits);
    if (query->shape == UPK_SHAPE_LASSO)
        return init_lasso(region, camera, query, allocator, bits);
    if (query->shape == UPK_SHAPE_BRUSH)
        return init_brush(region, camera, query, allocator, bits);
    region->rect = rect_of_centres(camera->screen, upk_camera_to_pixels(camera, query->at),
                                   upk_camera_to_pixels(camera, query->to));
    return UPK_OK;
}

bool upk_region_has_any(const upk_region *region, upk_irect part, bool held)
{
    if (upk_irect_is_empty(part) || !region->bits)
        return held && !upk_irect_is_empty(part);
    int first = part.x - region->rect.x, end = first + part.width;
    for (int y = part.y; y < part.y + part.height; y++) {
        for (int word = first / 32; 32 * word < end; word++) {
            uint32_t wanted = upk_low_bits(end - 32 * word) & ~upk_low_bits(first - 32 * word);
            if (wanted & (upk_region_word(region, y, word) ^ (held ? 0 : ~0U)))
                return true;
        }
    }
    return false;
}
