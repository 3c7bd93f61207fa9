/* Paints smooth, shaded shapes into an image. Places are in world units, with y downwards. */
#ifndef VILLAGE_BRUSH_H
#define VILLAGE_BRUSH_H

#include <underpick/base.h>

#define TURN 6.283185307179586

typedef uint32_t paint; /* 0xRRGGBB */

typedef struct brush {
    uint8_t *pixels; /* RGBA, with the colours multiplied by alpha */
    int width;       /* of the image */
    upk_irect clip;  /* the pixels that may be painted */
    upk_vec2 origin; /* where (0, 0) is, in pixels */
    double scale;    /* pixels in a world unit */

    double rim;    /* the width of a shape's darker edge */
    double relief; /* how much lighter its top left is than its middle */
} brush;

void brush_oval(const brush *b, double x, double y, double radius_x, double radius_y, paint color);
void brush_line(const brush *b, double x0, double y0, double x1, double y1, double radius,
                paint color);
void brush_box(const brush *b, double left, double top, double right, double bottom, paint color);
void brush_polygon(const brush *b, paint color, const upk_vec2 *points, size_t count);

#define BRUSH_POLYGON(b, color, ...)                                                               \
    brush_polygon(b, color, (upk_vec2[]){__VA_ARGS__},                                             \
                  sizeof((upk_vec2[]){__VA_ARGS__}) / sizeof(upk_vec2))

/* A soft oval, less than half opaque even in its middle. */
void brush_shadow(const brush *b, double x, double y, double radius_x, double radius_y);

/* The same brush with no rim and no relief, for details. */
brush brush_flat(const brush *b);

/* `share` is held within 0 to 1. */
paint paint_mix(paint from, paint to, double share);
paint paint_lit(paint color, double light);

double distance_to_segment(upk_vec2 at, upk_vec2 from, upk_vec2 to);

static inline double clamp(double value, double low, double high)
{
    return value < low ? low : value > high ? high : value;
}

#endif
