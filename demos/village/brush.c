#include "brush.h"

#include <math.h>

#define SHADOW_OPACITY 0.4

/* An oval that fills its bounds, or else a polygon or a line, widened by `radius`. */
typedef struct shape {
    upk_vec2 middle, reach; /* of its bounds */
    const upk_vec2 *points;
    size_t count;
    double radius;
    bool is_shadow;
} shape;

static double channel(paint color, int index)
{
    return color >> (16 - 8 * index) & 0xFF;
}

paint paint_mix(paint from, paint to, double share)
{
    share = clamp(share, 0, 1);
    paint mixed = 0;
    for (int i = 0; i < 3; i++)
        mixed = mixed << 8 | (paint)(channel(from, i) * (1 - share) + channel(to, i) * share + 0.5);
    return mixed;
}

paint paint_lit(paint color, double light)
{
    paint lit = 0;
    for (int i = 0; i < 3; i++)
        lit = lit << 8 | (paint)clamp(channel(color, i) * light, 0, 255);
    return lit;
}

double distance_to_segment(upk_vec2 at, upk_vec2 from, upk_vec2 to)
{
    double x = at.x - from.x, y = at.y - from.y, dx = to.x - from.x, dy = to.y - from.y;
    double share = clamp((x * dx + y * dy) / (dx * dx + dy * dy + 1e-9), 0, 1);
    x -= share * dx;
    y -= share * dy;
    return sqrt(x * x + y * y);
}

/* Negative inside. */
static double distance_to_shape(const shape *s, upk_vec2 at)
{
    if (!s->points) {
        double x = (at.x - s->middle.x) / s->reach.x, y = (at.y - s->middle.y) / s->reach.y;
        double out = hypot(x, y), slope = hypot(x / s->reach.x, y / s->reach.y);
        return slope > 0 ? out * (out - 1) / slope : -fmin(s->reach.x, s->reach.y);
    }
    double nearest = INFINITY;
    bool inside = false;
    for (size_t i = 0; i < s->count; i++) {
        upk_vec2 a = s->points[i], b = s->points[(i + 1) % s->count];
        nearest = fmin(nearest, distance_to_segment(at, a, b));
        if (s->count > 2 && (a.y <= at.y) != (b.y <= at.y))
            inside ^= a.x + (at.y - a.y) * (b.x - a.x) / (b.y - a.y) < at.x;
    }
    return (inside ? -nearest : nearest) - s->radius;
}

static void blend(uint8_t *pixel, paint color, double alpha)
{
    for (int i = 0; i < 4; i++)
        pixel[i] =
            (uint8_t)((i < 3 ? channel(color, i) : 255) * alpha + pixel[i] * (1 - alpha) + 0.5);
}

static void paint_pixel(const brush *b, const shape *s, paint color, int x, int y)
{
    uint8_t *pixel = b->pixels + 4 * ((size_t)y * (size_t)b->width + (size_t)x);
    upk_vec2 at = {(x + 0.5 - b->origin.x) / b->scale, (y + 0.5 - b->origin.y) / b->scale};
    upk_vec2 off = {(at.x - s->middle.x) / s->reach.x, (at.y - s->middle.y) / s->reach.y};
    if (s->is_shadow) {
        double depth = clamp(2 * (1 - hypot(off.x, off.y)), 0, 1);
        blend(pixel, color, SHADOW_OPACITY * depth * depth * (3 - 2 * depth));
        return;
    }
    double distance = distance_to_shape(s, at);
    double light = 1 - b->relief * (0.7 * off.x + 0.6 * off.y);
    if (b->rim > 0)
        light *= 1 - 0.5 * clamp((distance + b->rim) * b->scale + 0.5, 0, 1);
    blend(pixel, paint_lit(color, light), clamp(0.5 - distance * b->scale, 0, 1));
}

static void paint_shape(const brush *b, const shape *s, paint color)
{
    upk_vec2 middle = {b->origin.x + s->middle.x * b->scale, b->origin.y + s->middle.y * b->scale};
    upk_vec2 reach = {s->reach.x * b->scale + 1, s->reach.y * b->scale + 1};
    int left = (int)fmax(middle.x - reach.x, b->clip.x);
    int top = (int)fmax(middle.y - reach.y, b->clip.y);
    int right = (int)fmin(middle.x + reach.x + 1, b->clip.x + b->clip.width);
    int bottom = (int)fmin(middle.y + reach.y + 1, b->clip.y + b->clip.height);
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            paint_pixel(b, s, color, x, y);
}

static void paint_path(const brush *b, const upk_vec2 *points, size_t count, double radius,
                       paint color)
{
    upk_vec2 least = points[0], most = least;
    for (size_t i = 1; i < count; i++) {
        least = (upk_vec2){fmin(least.x, points[i].x), fmin(least.y, points[i].y)};
        most = (upk_vec2){fmax(most.x, points[i].x), fmax(most.y, points[i].y)};
    }
    shape path = {.middle = {(least.x + most.x) / 2, (least.y + most.y) / 2},
                  .reach = {(most.x - least.x) / 2 + radius, (most.y - least.y) / 2 + radius},
                  .points = points,
                  .count = count,
                  .radius = radius};
    paint_shape(b, &path, color);
}

void brush_oval(const brush *b, double x, double y, double radius_x, double radius_y, paint color)
{
    paint_shape(b, &(shape){{x, y}, {radius_x, radius_y}}, color);
}

void brush_line(const brush *b, double x0, double y0, double x1, double y1, double radius,
                paint color)
{
    paint_path(b, (upk_vec2[]){{x0, y0}, {x1, y1}}, 2, radius, color);
}

void brush_polygon(const brush *b, paint color, const upk_vec2 *points, size_t count)
{
    paint_path(b, points, count, 0.4, color);
}

void brush_box(const brush *b, double left, double top, double right, double bottom, paint color)
{
    BRUSH_POLYGON(b, color, {left, top}, {right, top}, {right, bottom}, {left, bottom});
}

void brush_shadow(const brush *b, double x, double y, double radius_x, double radius_y)
{
    paint_shape(b, &(shape){{x, y}, {radius_x, radius_y}, .is_shadow = true}, 0x0A1418);
}

brush brush_flat(const brush *b)
{
    brush flat = *b;
    flat.rim = flat.relief = 0;
    return flat;
}
