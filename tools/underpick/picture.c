#include "picture.h"

#include "save.h"

#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

bool picture_draw(id_picture *picture, const tool_method *method, void *state, const upk_view *view,
                  upk_result *scratch, failure *why)
{
    size_t count = (size_t)view->width * (size_t)view->height;
    *picture = (id_picture){view->width, view->height};
    if (count > PICTURE_MAX_PIXELS)
        return FAIL(why, BAD_CALL, "a picture has at most %d pixels, and %dx%d is more",
                    PICTURE_MAX_PIXELS, view->width, view->height);
    picture->ids = allocate(count, sizeof *picture->ids);
    picture->traced = allocate(count, sizeof *picture->traced);
    if (method->scan)
        return method->scan(state, view, scratch, picture->ids, why);
    upk_irect all = {0, 0, view->width, view->height};
    return method_scan_pixels(method->answer, state, view, all, scratch, picture->ids, why);
}

void picture_clear(id_picture *picture)
{
    free(picture->ids);
    free(picture->traced);
    free(picture->hits);
    *picture = (id_picture){0};
}

static void trace_point(id_picture *picture, double x, double y)
{
    if (x >= 0 && y >= 0 && x < picture->width && y < picture->height)
        picture->traced[(size_t)y * (size_t)picture->width + (size_t)x] = true;
}

/* Steps along the longer axis, and only where that is on screen, however long the line. */
static void trace_line(id_picture *picture, upk_vec2 from, upk_vec2 to)
{
    bool steep = fabs(to.y - from.y) > fabs(to.x - from.x);
    if (steep) {
        from = (upk_vec2){from.y, from.x};
        to = (upk_vec2){to.y, to.x};
    }
    double size = steep ? picture->height : picture->width;
    double slope = to.x == from.x ? 0 : (to.y - from.y) / (to.x - from.x);
    int first = (int)fmin(fmax(fmin(from.x, to.x), 0), size);
    int last = (int)floor(fmax(fmin(fmax(from.x, to.x), size), -1));
    for (int along = first; along <= last; along++) {
        double across = from.y + (along + 0.5 - from.x) * slope;
        trace_point(picture, steep ? across : along, steep ? along : across);
    }
}

static void trace_polygon(id_picture *picture, const upk_vec2 *points, size_t count)
{
    for (size_t i = 0; i < count; i++)
        trace_line(picture, points[i], points[(i + 1) % count]);
}

/* Cross-hairs that leave the pixel itself clear, and the circle of the radius. */
static void trace_aim(id_picture *picture, upk_vec2 at, double radius)
{
    for (int side = -1; side <= 1; side += 2) {
        trace_line(picture, (upk_vec2){at.x + 3 * side, at.y}, (upk_vec2){at.x + 12 * side, at.y});
        trace_line(picture, (upk_vec2){at.x, at.y + 3 * side}, (upk_vec2){at.x, at.y + 12 * side});
    }
    upk_vec2 circle[96];
    const size_t count = sizeof circle / sizeof *circle;
    for (size_t i = 0; i < count; i++) {
        double angle = 2 * acos(-1) * (double)i / (double)count;
        circle[i] = (upk_vec2){at.x + radius * cos(angle), at.y + radius * sin(angle)};
    }
    trace_polygon(picture, circle, radius > 0 ? count : 0);
}

void picture_mark(id_picture *picture, const upk_query *query, const upk_result *result)
{
    upk_vec2 at = query->at, to = query->to;
    if (query->shape == UPK_SHAPE_POINT || query->shape == UPK_SHAPE_BRUSH)
        trace_aim(picture, at, query->radius);
    else if (query->shape == UPK_SHAPE_RECT)
        trace_polygon(picture, (upk_vec2[]){at, {to.x, at.y}, to, {at.x, to.y}}, 4);
    else
        trace_polygon(picture, query->points, query->point_count);

    picture->marked = true;
    for (size_t rank = 0; rank < upk_result_count(result); rank++) {
        picture->hits = grow(picture->hits, picture->hit_count, sizeof *picture->hits);
        picture->hits[picture->hit_count++] = upk_result_hit(result, rank)->id;
    }
}

/* Steps of irrational fractions never return to the same place, and spread evenly. */
static double spread(upk_id id, uint64_t fraction)
{
    return (double)((id * fraction) >> 40) / (1 << 24);
}

void picture_color(upk_id id, uint8_t rgb[3])
{
    double hue = 6 * spread(id, 0x9E3779B97F4A7C15U);
    double saturation = 0.4 + 0.45 * spread(id, 0x6A09E667F3BCC909U);
    double value = 0.7 + 0.3 * spread(id, 0xBB67AE8584CAA73BU);
    for (int i = 0; i < 3; i++) {
        double sector = fmod(5 - 2 * i + hue, 6);
        double fall = fmax(0, fmin(fmin(sector, 4 - sector), 1));
        rgb[i] = (uint8_t)(255 * value * (1 - saturation * fall));
    }
}

static int compare_ids(const void *a, const void *b)
{
    upk_id left = *(const upk_id *)a, right = *(const upk_id *)b;
    return (left > right) - (left < right);
}

static void shade(const id_picture *picture, upk_id id, uint8_t rgb[3])
{
    memset(rgb, 0, 3);
    if (id == UPK_NONE)
        return;
    picture_color(id, rgb);
    bool hit =
        picture->hits && bsearch(&id, picture->hits, picture->hit_count, sizeof id, compare_ids);
    for (int i = 0; picture->marked && !hit && i < 3; i++)
        rgb[i] /= 3;
}

typedef struct destination {
    const char *path;
    failure *why;
    bool saved;
} destination;

/* stb hands over the whole file in one call. */
static void receive_png(void *user, void *data, int size)
{
    destination *to = user;
    to->saved = save_file(to->path, data, (size_t)size, to->why);
}

bool picture_save(id_picture *picture, const char *path, failure *why)
{
    if (picture->hits)
        qsort(picture->hits, picture->hit_count, sizeof *picture->hits, compare_ids);
    size_t count = (size_t)picture->width * (size_t)picture->height;
    uint8_t *pixels = allocate(count, 3), rgb[3] = {0}, white[3] = {255, 255, 255};
    for (size_t i = 0; i < count; i++) {
        if (!i || picture->ids[i] != picture->ids[i - 1])
            shade(picture, picture->ids[i], rgb);
        memcpy(pixels + 3 * i, picture->traced[i] ? white : rgb, 3);
    }
    destination to = {path, why};
    int encoded =
        stbi_write_png_to_func(receive_png, &to, picture->width, picture->height, 3, pixels, 0);
    free(pixels);
    return encoded ? to.saved : FAIL(why, BAD_FILE, "out of memory for the picture");
}
