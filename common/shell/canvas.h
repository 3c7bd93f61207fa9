/* A canvas for 2D overlays. Everything is in window units from the top left, has smooth edges, and
 * is drawn in the order given. */
#ifndef COMMON_SHELL_CANVAS_H
#define COMMON_SHELL_CANVAS_H

#include "common/shell/app.h"

typedef uint32_t canvas_color; /* 0xRRGGBBAA */

typedef app_box canvas_box;

typedef enum canvas_align {
    CANVAS_LEFT,
    CANVAS_CENTER,
    CANVAS_RIGHT
} canvas_align;

typedef struct canvas_style {
    double size; /* the height of a line of text */
    canvas_color color;
    canvas_align align;
    bool bold;
} canvas_style;

typedef struct canvas_2d canvas_2d;

/* Returns NULL, having said why on standard error. Without its font it warns, and draws no text. */
canvas_2d *canvas_create(void);
void canvas_destroy(canvas_2d *canvas);

/* Draw between these two, with no GL calls of your own. The first binds the frame's framebuffer.
 * They leave depth testing, face culling and blending off. */
void canvas_begin(canvas_2d *canvas, const app_frame *frame);
void canvas_end(canvas_2d *canvas);

/* `radius` rounds the corners. An outline lies inside its box. */
void canvas_rect(canvas_2d *canvas, canvas_box box, double radius, canvas_color color);
void canvas_outline(canvas_2d *canvas, canvas_box box, double radius, double thickness,
                    canvas_color color);
void canvas_disc(canvas_2d *canvas, upk_vec2 center, double radius, canvas_color color);
void canvas_ring(canvas_2d *canvas, upk_vec2 center, double radius, double thickness,
                 canvas_color color);
void canvas_line(canvas_2d *canvas, upk_vec2 from, upk_vec2 to, double thickness,
                 canvas_color color);

/* One line of up to 255 bytes, formatted as by printf, with its top at `at`. The text is UTF-8, and
 * what is beyond Latin-1 shows as '?'. A web page has fewer glyphs: see CMakeLists.txt. Returns its
 * width. */
double canvas_text(canvas_2d *canvas, upk_vec2 at, canvas_style style, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
double canvas_text_width(canvas_2d *canvas, canvas_style style, const char *text);

/* Lines that end at each '\n', and between words where they would be wider than `width`. */
void canvas_paragraph(canvas_2d *canvas, upk_vec2 at, double width, canvas_style style,
                      const char *text);
upk_vec2 canvas_paragraph_size(canvas_2d *canvas, double width, canvas_style style,
                               const char *text);

#endif
