/* Every shape is a rounded box, turned some way, and every shape and glyph is one instance. */
#include "common/shell/canvas.h"

#include "common/program.h"
#include "common/shell/attribute.h"
#include "common/shell/font.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "canvas_fragment.glsl.h"
#include "canvas_vertex.glsl.h"

enum {
    BATCH_SIZE = 2048,
    LINE_SIZE = 256, /* bytes */
    LEADING = 4      /* between the lines of a paragraph */
};

/* In pixels. The vertex shader takes it as four vec4. */
typedef struct canvas_shape {
    float center[2], half_size[2];
    float axis[2], radius, thickness; /* a thickness of 0 fills it */
    float color[4];
    float glyph[4]; /* two corners in the atlas, or zeros */
} canvas_shape;

struct canvas_2d {
    GLuint program, vertex_array, buffer;
    font_atlas font;
    const app_frame *frame;
    double scale; /* pixels for each window unit */
    int count;
    canvas_shape batch[BATCH_SIZE];
};

canvas_2d *canvas_create(void)
{
    canvas_2d *canvas = calloc(1, sizeof *canvas);
    if (!canvas) {
        fprintf(stderr, "canvas: out of memory\n");
        return NULL;
    }
    canvas->scale = 1;
    font_open(&canvas->font);
    glGenVertexArrays(1, &canvas->vertex_array);
    glGenBuffers(1, &canvas->buffer);
    glBindVertexArray(canvas->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
    for (GLuint i = 0; i < 4; i++)
        attribute_set(i, 4, GL_FLOAT, sizeof(canvas_shape), i * sizeof(float[4]), 1);
    glBindVertexArray(0);

    canvas->program = program_create(
        &(program_desc){.vertex = canvas_vertex_glsl, .fragment = canvas_fragment_glsl});
    if (canvas->program)
        return canvas;
    canvas_destroy(canvas);
    return NULL;
}

void canvas_destroy(canvas_2d *canvas)
{
    if (!canvas)
        return;
    font_close(&canvas->font);
    glDeleteProgram(canvas->program);
    glDeleteVertexArrays(1, &canvas->vertex_array);
    glDeleteBuffers(1, &canvas->buffer);
    free(canvas);
}

void canvas_begin(canvas_2d *canvas, const app_frame *frame)
{
    canvas->frame = frame;
    canvas->scale = frame->width / frame->window.x;
    glBindFramebuffer(GL_FRAMEBUFFER, frame->framebuffer);
    glViewport(0, 0, frame->width, frame->height);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glUseProgram(canvas->program);
    glUniform2f(glGetUniformLocation(canvas->program, "screen"), (float)frame->width,
                (float)frame->height);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, canvas->font.texture);
    glBindVertexArray(canvas->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
}

static void flush(canvas_2d *canvas)
{
    if (!canvas->count)
        return;
    glBufferData(GL_ARRAY_BUFFER, canvas->count * (GLsizeiptr)sizeof(canvas_shape), canvas->batch,
                 GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, canvas->count);
    canvas->count = 0;
}

void canvas_end(canvas_2d *canvas)
{
    flush(canvas);
    glBindVertexArray(0);
    glDisable(GL_BLEND);
}

/* The box is in pixels. */
static canvas_shape *add_shape(canvas_2d *canvas, canvas_box box, canvas_color color)
{
    if (canvas->count == BATCH_SIZE)
        flush(canvas);
    canvas_shape *shape = &canvas->batch[canvas->count++];
    *shape = (canvas_shape){
        .center = {(float)(box.x + box.width / 2), (float)(box.y + box.height / 2)},
        .half_size = {(float)fabs(box.width / 2), (float)fabs(box.height / 2)},
        .axis = {1, 0},
    };
    for (int i = 0; i < 4; i++)
        shape->color[i] = (float)(color >> (24 - 8 * i) & 255) / 255;
    return shape;
}

static canvas_shape *add_box(canvas_2d *canvas, canvas_box box, double radius, canvas_color color)
{
    double scale = canvas->scale;
    canvas_box pixels = {box.x * scale, box.y * scale, box.width * scale, box.height * scale};
    canvas_shape *shape = add_shape(canvas, pixels, color);
    shape->radius = fminf((float)(radius * scale), fminf(shape->half_size[0], shape->half_size[1]));
    return shape;
}

void canvas_rect(canvas_2d *canvas, canvas_box box, double radius, canvas_color color)
{
    add_box(canvas, box, radius, color);
}

void canvas_outline(canvas_2d *canvas, canvas_box box, double radius, double thickness,
                    canvas_color color)
{
    add_box(canvas, box, radius, color)->thickness = (float)(thickness * canvas->scale);
}

static canvas_box box_around(upk_vec2 center, double width, double height)
{
    return (canvas_box){center.x - width / 2, center.y - height / 2, width, height};
}

void canvas_disc(canvas_2d *canvas, upk_vec2 center, double radius, canvas_color color)
{
    canvas_rect(canvas, box_around(center, 2 * radius, 2 * radius), radius, color);
}

void canvas_ring(canvas_2d *canvas, upk_vec2 center, double radius, double thickness,
                 canvas_color color)
{
    canvas_outline(canvas, box_around(center, 2 * radius, 2 * radius), radius, thickness, color);
}

void canvas_line(canvas_2d *canvas, upk_vec2 from, upk_vec2 to, double thickness,
                 canvas_color color)
{
    upk_vec2 middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};
    double length = hypot(to.x - from.x, to.y - from.y);
    canvas_shape *shape =
        add_box(canvas, box_around(middle, length + thickness, thickness), thickness / 2, color);
    if (length > 0) {
        shape->axis[0] = (float)((to.x - from.x) / length);
        shape->axis[1] = (float)((to.y - from.y) / length);
    }
}

static const font_face *find_face(canvas_2d *canvas, canvas_style style)
{
    int pixels = (int)lround(fmax(style.size * canvas->scale, 1));
    const font_face *face = font_find(&canvas->font, pixels, style.bold);
    if (face)
        return face;
    flush(canvas);
    font_clear(&canvas->font);
    return font_find(&canvas->font, pixels, style.bold);
}

double canvas_text_width(canvas_2d *canvas, canvas_style style, const char *text)
{
    const font_face *face = find_face(canvas, style);
    float pen[2] = {0};
    while (face && *text)
        font_next_glyph(face, &text, pen);
    return pen[0] / canvas->scale;
}

double canvas_text(canvas_2d *canvas, upk_vec2 at, canvas_style style, const char *format, ...)
{
    char line[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): version 14 misses va_start */
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);

    const double ascent = 0.8; /* DejaVu's, as a share of the line */
    double width = canvas_text_width(canvas, style, line);
    at.x -= width * (int)style.align / 2;
    app_list(canvas->frame, "text", (canvas_box){at.x, at.y, width, style.size}, line);
    float pen[2] = {(float)round(at.x * canvas->scale),
                    (float)round((at.y + ascent * style.size) * canvas->scale)};
    const font_face *face = find_face(canvas, style);
    for (const char *text = line; face && *text;) {
        stbtt_aligned_quad quad = font_next_glyph(face, &text, pen);
        canvas_box box = {quad.x0, quad.y0, quad.x1 - quad.x0, quad.y1 - quad.y0};
        if (box.width == 0)
            continue;
        float *glyph = add_shape(canvas, box, style.color)->glyph;
        glyph[0] = quad.s0, glyph[1] = quad.t0, glyph[2] = quad.s1, glyph[3] = quad.t1;
    }
    return width;
}

/* Moves as many words as fit, and at least one, from the text to the line. */
static void take_line(canvas_2d *canvas, double width, canvas_style style, const char **text,
                      char line[LINE_SIZE])
{
    int length = (int)strcspn(*text, " \n");
    while ((*text)[length] == ' ') {
        int longer = length + 1 + (int)strcspn(*text + length + 1, " \n");
        snprintf(line, LINE_SIZE, "%.*s", longer, *text);
        if (longer >= LINE_SIZE || canvas_text_width(canvas, style, line) > width)
            break;
        length = longer;
    }
    snprintf(line, LINE_SIZE, "%.*s", length, *text);
    *text += length + ((*text)[length] != 0);
}

void canvas_paragraph(canvas_2d *canvas, upk_vec2 at, double width, canvas_style style,
                      const char *text)
{
    while (*text) {
        char line[LINE_SIZE];
        take_line(canvas, width, style, &text, line);
        canvas_text(canvas, at, style, "%s", line);
        at.y += style.size + LEADING;
    }
}

upk_vec2 canvas_paragraph_size(canvas_2d *canvas, double width, canvas_style style,
                               const char *text)
{
    upk_vec2 size = {0, 0};
    while (*text) {
        char line[LINE_SIZE];
        take_line(canvas, width, style, &text, line);
        size.x = fmax(size.x, canvas_text_width(canvas, style, line));
        size.y += style.size + LEADING;
    }
    return size;
}
