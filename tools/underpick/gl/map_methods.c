/* The methods `ids` and `color` for maps. Each draw is a block of whole pixels whose shader looks
 * up the nearest texel, so no driver's rounding of corners can move an edge. */
#include "gl/picker.h"

#include "common/program.h"
#include "map_fragment.glsl.h"
#include "map_vertex.glsl.h"

#include <stdlib.h>

#define BATCH 1024

/* See map_vertex.glsl. */
typedef struct instance {
    float block[4], start[4], spans[4], source[4], name[4];
} instance;

typedef struct map_picker {
    gl_picker picker;
    const tool_map *map;
    bool colored;
    double cutoff;
    GLuint program, array, buffer, *textures;
    uint32_t image; /* that of the waiting instances */
    int waiting;
    instance instances[BATCH];
} map_picker;

/* A pass, in pixels of the framebuffer. */
typedef struct pass_space {
    upk_vec2 origin, scale; /* of the map */
    upk_irect viewport, rect;
} pass_space;

static pass_space space_of(const upk_view *view, const upk_gl_pass *pass)
{
    upk_vec2 zero = {0}, one = {1, 1};
    upk_view_project(view, (upk_vec3){0}, &zero);
    upk_view_project(view, (upk_vec3){1, 1}, &one);
    upk_vec2 density = {view->window.x > 0 ? view->width / view->window.x : 1,
                        view->window.y > 0 ? view->height / view->window.y : 1};
    return (pass_space){{zero.x * density.x, zero.y * density.y},
                        {(one.x - zero.x) * density.x, (one.y - zero.y) * density.y},
                        view->viewport.width ? view->viewport
                                             : (upk_irect){0, 0, view->width, view->height},
                        pass->rect};
}

/* False if the draw covers no pixel of the pass. */
static bool find_block(const tool_map *map, const map_draw *draw, const pass_space *space,
                       upk_vec2 *from, upk_vec2 *to)
{
    upk_irect rect = space->rect;
    map_draw_bounds(map, draw, from, to);
    *from = (upk_vec2){fmax(floor(space->origin.x + from->x * space->scale.x), rect.x),
                       fmax(floor(space->origin.y + from->y * space->scale.y), rect.y)};
    *to = (upk_vec2){fmin(ceil(space->origin.x + to->x * space->scale.x), rect.x + rect.width),
                     fmin(ceil(space->origin.y + to->y * space->scale.y), rect.y + rect.height)};
    return from->x < to->x && from->y < to->y;
}

static void to_clip(const pass_space *space, upk_vec2 pixel, float clip[2])
{
    clip[0] = (float)(2 * (pixel.x - space->viewport.x) / space->viewport.width - 1);
    clip[1] = (float)(1 - 2 * (pixel.y - space->viewport.y) / space->viewport.height);
}

/* Undoes a draw's turn and scale, for a step in the map. */
static void to_texels(const map_draw *draw, double x, double y, float texels[2])
{
    const float *t = draw->transform;
    double determinant = (double)t[0] * t[3] - (double)t[1] * t[2];
    texels[0] = (float)((t[3] * x - t[2] * y) / determinant);
    texels[1] = (float)((t[0] * y - t[1] * x) / determinant);
}

static void flush(map_picker *self)
{
    if (!self->waiting)
        return;
    glBindTexture(GL_TEXTURE_2D, self->textures[self->image]);
    glBufferData(GL_ARRAY_BUFFER, self->waiting * (GLsizeiptr)sizeof(instance), self->instances,
                 GL_STREAM_DRAW);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, self->waiting);
    self->waiting = 0;
}

static void add_instance(map_picker *self, const map_draw *draw, const pass_space *space,
                         upk_vec2 from, upk_vec2 to)
{
    const map_picture *picture = &self->map->pictures[draw->picture];
    if (picture->image != self->image || self->waiting == BATCH)
        flush(self);
    self->image = picture->image;

    upk_id id = map_id(self->map, draw);
    upk_irect frame = picture->frame;
    upk_vec2 origin = space->origin, scale = space->scale;
    instance *added = &self->instances[self->waiting++];
    *added = (instance){
        .start = {[2] = map_depth(id), map_draw_cutoff(draw, self->cutoff)},
        .source = {(float)frame.x, (float)frame.y, (float)frame.width, (float)frame.height},
        .name[3] = (float)id};
    to_clip(space, from, added->block);
    to_clip(space, to, added->block + 2);
    to_texels(draw, (from.x - origin.x) / scale.x - draw->transform[4],
              (from.y - origin.y) / scale.y - draw->transform[5], added->start);
    to_texels(draw, (to.x - from.x) / scale.x, 0, added->spans);
    to_texels(draw, 0, (to.y - from.y) / scale.y, added->spans + 2);
    /* Running out of colours ends the ticket, which is where it is reported. */
    if (self->colored)
        upk_gl_color(self->picker.gl, id, added->name);
}

static void draw_pass(gl_picker *picker, const upk_view *view, const upk_gl_pass *pass)
{
    map_picker *self = (map_picker *)picker;
    pass_space space = space_of(view, pass);
    glUseProgram(self->program);
    glBindVertexArray(self->array);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    glActiveTexture(GL_TEXTURE0);
    glDisable(GL_CULL_FACE);
    for (size_t i = 0; i < self->map->draw_count; i++) {
        const map_draw *draw = &self->map->draws[i];
        upk_vec2 from, to;
        if (find_block(self->map, draw, &space, &from, &to) &&
            map_draw_cutoff(draw, self->cutoff) < 1)
            add_instance(self, draw, &space, from, to);
    }
    flush(self);
}

static void upload(map_picker *self)
{
    glGenVertexArrays(1, &self->array);
    glGenBuffers(1, &self->buffer);
    glBindVertexArray(self->array);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    for (GLuint i = 0; i < sizeof(instance) / sizeof(float[4]); i++) {
        glVertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, sizeof(instance),
                              buffer_offset(i * sizeof(float[4])));
        glVertexAttribDivisor(i, 1);
        glEnableVertexAttribArray(i);
    }
    glGenTextures((GLsizei)self->map->image_count, self->textures);
    for (size_t i = 0; i < self->map->image_count; i++) {
        const rgba_image *image = &self->map->images[i];
        glBindTexture(GL_TEXTURE_2D, self->textures[i]);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->width, image->height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, image->pixels);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    }
}

static bool prepare(map_picker *self, double cutoff, failure *why)
{
    self->program =
        program_create(&(program_desc){.defines = self->colored ? "#define COLORED\n" : "",
                                       .preamble = upk_gl_glsl(self->picker.gl),
                                       .vertex = map_vertex_glsl,
                                       .fragment = map_fragment_glsl});
    if (!self->program)
        return FAIL(why, BAD_FILE, "the driver cannot compile the map's shaders");
    const tool_map *map = self->map;
    self->textures = allocate(map->image_count, sizeof *self->textures);
    self->cutoff = cutoff;
    upload(self);
    return glGetError() == GL_NO_ERROR ||
           FAIL(why, BAD_FILE, "the map's images are too large for the driver");
}

static void close_picker(void *state)
{
    map_picker *self = state;
    if (self->program) {
        glDeleteTextures((GLsizei)self->map->image_count, self->textures);
        glDeleteBuffers(1, &self->buffer);
        glDeleteVertexArrays(1, &self->array);
        glDeleteProgram(self->program);
    }
    gl_picker_close(&self->picker);
    free(self->textures);
    free(self);
}

static void *open_picker(const method_desc *desc, upk_gl_method method, failure *why)
{
    map_picker *self = allocate(1, sizeof *self);
    self->map = &desc->document->map;
    self->colored = method == UPK_GL_COLOR;
    if (map_has_art(self->map, why) &&
        gl_picker_open(&self->picker, desc, method, draw_pass, why) &&
        prepare(self, method_cutoff(desc), why))
        return self;
    close_picker(self);
    return NULL;
}

static void *open_ids(const method_desc *desc, failure *why)
{
    return open_picker(desc, UPK_GL_PASS, why);
}

static void *open_color(const method_desc *desc, failure *why)
{
    return open_picker(desc, UPK_GL_COLOR, why);
}

const tool_method map_ids_method = {.name = "ids",
                                    .kind = DOCUMENT_MAP,
                                    .sees_through = true,
                                    .open = open_ids,
                                    .close = close_picker,
                                    .answer = gl_picker_answer,
                                    .scan = gl_picker_scan};

const tool_method map_color_method = {.name = "color",
                                      .kind = DOCUMENT_MAP,
                                      .open = open_color,
                                      .close = close_picker,
                                      .answer = gl_picker_answer,
                                      .scan = gl_picker_scan};
