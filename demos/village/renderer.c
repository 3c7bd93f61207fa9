#include "renderer.h"

#include "common/program.h"
#include "common/shell/attribute.h"

#include <stdlib.h>

#include "art_fragment.glsl.h"
#include "sprite_vertex.glsl.h"

static const float plain[3] = {1, 1, 1}, bright[3] = {1.3F, 1.28F, 1.15F};

static GLuint create_texture(int width, int height, const uint8_t *pixels)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

GLuint renderer_create_program(const char *preamble, const char *fragment)
{
    return program_create(
        &(program_desc){.preamble = preamble, .vertex = sprite_vertex_glsl, .fragment = fragment});
}

bool renderer_create(quad_renderer *renderer, const art_atlas *atlas)
{
    uint8_t *land = land_paint();
    if (!land)
        return false;
    renderer->land_texture = create_texture(LAND_WIDTH, LAND_HEIGHT, land);
    free(land);
    renderer->atlas = atlas;
    renderer->atlas_texture = create_texture(ATLAS_WIDTH, ATLAS_HEIGHT, atlas->pixels);

    glGenVertexArrays(1, &renderer->vertex_array);
    glGenBuffers(1, &renderer->buffer);
    glBindVertexArray(renderer->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->buffer);
    attribute_set(0, 4, GL_FLOAT, sizeof(quad_vertex), offsetof(quad_vertex, x), 0);
    attribute_set(1, 3, GL_FLOAT, sizeof(quad_vertex), offsetof(quad_vertex, color), 0);
    renderer->art_program = renderer_create_program(NULL, art_fragment_glsl);
    return renderer->art_program;
}

void renderer_destroy(quad_renderer *renderer)
{
    glDeleteProgram(renderer->art_program);
    glDeleteTextures(1, &renderer->atlas_texture);
    glDeleteTextures(1, &renderer->land_texture);
    glDeleteBuffers(1, &renderer->buffer);
    glDeleteVertexArrays(1, &renderer->vertex_array);
}

static void add_quad(quad_renderer *renderer, const upk_vec2 corners[4], const upk_vec2 texels[4],
                     const float color[3])
{
    static const int triangles[6] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 6; i++) {
        upk_vec2 at = corners[triangles[i]], texel = texels[triangles[i]];
        renderer->vertices[renderer->vertex_count++] =
            (quad_vertex){(float)at.x,
                          (float)at.y,
                          (float)texel.x,
                          (float)texel.y,
                          {color[0], color[1], color[2]}};
    }
}

static void corners_of(double x, double y, double width, double height, upk_vec2 corners[4])
{
    for (int i = 0; i < 4; i++)
        corners[i] = (upk_vec2){i == 1 || i == 2 ? x + width : x, i >= 2 ? y + height : y};
}

void renderer_add(quad_renderer *renderer, const scene_sprite *sprite, const float color[3])
{
    upk_irect frame = renderer->atlas->frames[sprite->kind][sprite->frame];
    if (sprite->flipped)
        frame = (upk_irect){frame.x + frame.width, frame.y, -frame.width, frame.height};
    upk_vec2 corners[4], texels[4];
    corners_of(sprite->rect.x, sprite->rect.y, sprite->rect.width, sprite->rect.height, corners);
    corners_of(frame.x, frame.y, frame.width, frame.height, texels);
    add_quad(renderer, corners, texels, color);
}

void renderer_add_tile(quad_renderer *renderer, const upk_vec2 corners[4], const float color[3])
{
    upk_irect house = renderer->atlas->frames[ART_HOUSE][0];
    upk_vec2 solid = {house.x + house.width / 2.0, house.y + house.height / 2.0};
    add_quad(renderer, corners, (upk_vec2[]){solid, solid, solid, solid}, color);
}

static void draw_quads(quad_renderer *renderer, GLuint program, GLuint texture,
                       const upk_view *view)
{
    glUseProgram(program);
    glUniform4f(glGetUniformLocation(program, "seen"), (float)view->origin.x, (float)view->origin.y,
                (float)(view->window.x / view->zoom), (float)(view->window.y / view->zoom));
    glBindTexture(GL_TEXTURE_2D, texture);
    glBindVertexArray(renderer->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(renderer->vertex_count * sizeof(quad_vertex)),
                 renderer->vertices, GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)renderer->vertex_count);
    renderer->vertex_count = 0;
}

void renderer_flush(quad_renderer *renderer, GLuint program, const upk_view *view)
{
    draw_quads(renderer, program, renderer->atlas_texture, view);
}

static void draw_land(quad_renderer *renderer, const upk_view *view)
{
    for (int y = 0; y < LAND_HEIGHT; y += TILE) {
        for (int x = 0; x < LAND_WIDTH; x += TILE) {
            upk_vec2 flat[4], lifted[4];
            corners_of(x, y, TILE, TILE, flat);
            for (int i = 0; i < 4; i++)
                lifted[i] = land_lift(flat[i]);
            add_quad(renderer, lifted, flat, plain);
        }
    }
    draw_quads(renderer, renderer->art_program, renderer->land_texture, view);
}

void renderer_draw_scene(quad_renderer *renderer, const scene_list *scene, const upk_view *view,
                         upk_id lit)
{
    draw_land(renderer, view);
    for (size_t i = 0; i < scene->count; i++)
        renderer_add(renderer, &scene->sprites[i],
                     lit && scene->sprites[i].id == lit ? bright : plain);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    renderer_flush(renderer, renderer->art_program, view);
    glDisable(GL_BLEND);
}
