#include "view/art.h"

#include "common/program.h"
#include "common/shell/attribute.h"
#include "map_art_fragment.glsl.h"
#include "map_art_vertex.glsl.h"

#include <stdlib.h>

#define BATCH 1024

/* See map_art_vertex.glsl. */
typedef struct quad {
    float axes[4], start[4], source[4], paint[4];
} quad;

typedef struct map_painter {
    const tool_map *map;
    double cutoff;
    GLuint program, array, buffer;
    uint32_t image; /* that of the waiting quads */
    GLsizei waiting;
    quad quads[BATCH];
    GLuint textures[];
} map_painter;

static void close_painter(void *state)
{
    map_painter *self = state;
    glDeleteProgram(self->program);
    glDeleteVertexArrays(1, &self->array);
    glDeleteBuffers(1, &self->buffer);
    glDeleteTextures((GLsizei)self->map->image_count, self->textures);
    free(self);
}

static GLuint upload_image(const rgba_image *image)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image->pixels);
    return texture;
}

static void *open_painter(const method_desc *desc, const char *outputs, failure *why)
{
    const tool_map *map = &desc->document->map;
    map_painter *self = allocate(1, sizeof *self + map->image_count * sizeof(GLuint));
    self->map = map;
    self->cutoff = method_cutoff(desc);
    self->program = program_create(&(program_desc){
        .preamble = outputs, .vertex = map_art_vertex_glsl, .fragment = map_art_fragment_glsl});
    for (size_t i = 0; i < map->image_count; i++)
        self->textures[i] = upload_image(&map->images[i]);
    glGenBuffers(1, &self->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    glGenVertexArrays(1, &self->array);
    glBindVertexArray(self->array);
    for (GLuint i = 0; i < sizeof(quad) / sizeof(float[4]); i++)
        attribute_set(i, 4, GL_FLOAT, sizeof(quad), i * sizeof(float[4]), 1);
    if (self->program && glGetError() == GL_NO_ERROR)
        return self;
    failure_set(why, BAD_FILE, "the driver cannot draw the map; its images may be too large");
    close_painter(self);
    return NULL;
}

static void flush(map_painter *self)
{
    if (!self->waiting)
        return;
    glBindTexture(GL_TEXTURE_2D, self->textures[self->image]);
    glBufferData(GL_ARRAY_BUFFER, self->waiting * (GLsizeiptr)sizeof(quad), self->quads,
                 GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, self->waiting);
    self->waiting = 0;
}

static bool is_in_sight(const tool_map *map, const map_draw *draw, const upk_view *view)
{
    upk_vec2 least, most;
    map_draw_bounds(map, draw, &least, &most);
    return most.x > view->origin.x && least.x < view->origin.x + view->window.x / view->zoom &&
           most.y > view->origin.y && least.y < view->origin.y + view->window.y / view->zoom;
}

static void add_quad(map_painter *self, const map_draw *draw, const upk_view *view, float cutoff)
{
    const map_picture *picture = &self->map->pictures[draw->picture];
    const map_layer *layer = &self->map->layers[draw->layer];
    if (picture->image != self->image || self->waiting == BATCH)
        flush(self);
    self->image = picture->image;

    const float *t = draw->transform;
    float x = (float)(2 * view->zoom / view->window.x),
          y = (float)(-2 * view->zoom / view->window.y);
    upk_irect frame = picture->frame;
    self->quads[self->waiting++] =
        (quad){{t[0] * x, t[1] * y, t[2] * x, t[3] * y},
               {(float)((t[4] - view->origin.x) * x - 1), (float)((t[5] - view->origin.y) * y + 1),
                cutoff, (float)map_id(self->map, draw)},
               {(float)frame.x, (float)frame.y, (float)frame.width, (float)frame.height},
               {layer->tint[0], layer->tint[1], layer->tint[2], (float)draw->opacity}};
}

static void draw_map(void *state, const upk_view *view, const upk_selection *only)
{
    map_painter *self = state;
    const tool_map *map = self->map;
    glUseProgram(self->program);
    glBindVertexArray(self->array);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    for (size_t i = 0; i < map->draw_count; i++) {
        const map_draw *draw = &map->draws[i];
        /* What `tile` selects has to show, however faint its art is. */
        if (is_in_sight(map, draw, view) && (!only || upk_selection_has(only, map_id(map, draw))))
            add_quad(self, draw, view, fminf(map_draw_cutoff(draw, self->cutoff), only ? 0.9F : 2));
    }
    flush(self);
}

const document_art map_art = {open_painter, close_painter, draw_map};
