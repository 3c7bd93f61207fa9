/* The GPU draws the same scenes from textures, and must give the same answers. */
#include "common/program.h"
#include "sprite.frag.glsl.h"
#include "sprite.vert.glsl.h"
#include "tests/gl/hostile.h"
#include "tests/sprites/scene.h"

typedef struct renderer {
    upk_gl_desc desc;
    upk_gl *gl;
    GLuint program, vertex_array, textures[1 + SCENE_PICTURES];
} renderer;

static void upload_pictures(const renderer *r, const scene *s)
{
    static const picture opaque = {1, 1, {255}};
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    for (int i = 0; i <= SCENE_PICTURES; i++) {
        const picture *p = i ? &s->pictures[i - 1] : &opaque;
        glBindTexture(GL_TEXTURE_2D, r->textures[i]);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, p->width, p->height, 0, GL_RED, GL_UNSIGNED_BYTE,
                     p->alpha);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
}

static GLint uniform(const renderer *r, const char *name)
{
    return glGetUniformLocation(r->program, name);
}

static void draw_sprite(const renderer *r, const upk_sprite *sprite, float z)
{
    static const float identity[6] = {1, 0, 0, 1};
    float color[3] = {0};
    if (r->desc.method == UPK_GL_COLOR)
        assert_ok(upk_gl_color(r->gl, sprite->id, color));
    upk_rect rect = sprite->rect;
    glUniform3fv(uniform(r, "color"), 1, color);
    glUniform2ui(uniform(r, "id"), (GLuint)sprite->id, (GLuint)(sprite->id >> 32));
    glUniform4f(uniform(r, "rect"), rect.x, rect.y, rect.width, rect.height);
    glUniformMatrix3x2fv(uniform(r, "transform"), 1, false,
                         sprite->transform ? sprite->transform : identity);
    glUniform1i(uniform(r, "flips"), (GLint)sprite->flips);
    glUniform1f(uniform(r, "z"), z);
    glBindTexture(GL_TEXTURE_2D, r->textures[sprite->mask]);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static void pick_on_gpu(const renderer *r, const scene *s, const upk_view *view,
                        const upk_query *query)
{
    assert_ok(upk_queue_request(upk_gl_queue(r->gl), query, NULL));
    glUseProgram(r->program);
    glBindVertexArray(r->vertex_array);
    hostile_set();
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, 0);
    snapshot before = snapshot_take();
    do {
        while (upk_gl_next_pass(r->gl, view)) {
            glUniformMatrix4fv(uniform(r, "projection"), 1, false, view->projection);
            for (int i = 0; i < s->count; i++) {
                const upk_sprite *sprite = &s->things[s->back_to_front[i]].sprite;
                if (sprite->id != UPK_NONE)
                    draw_sprite(r, sprite, (float)i / (float)s->count);
            }
            glBindTexture(GL_TEXTURE_2D, 0);
        }
        glFinish();
    } while (upk_queue_poll(upk_gl_queue(r->gl), result) == UPK_NOT_YET);
    snapshot_assert_unchanged(&before);
    hostile_relax();
}

static void compare_in_scene(const renderer *r, uint64_t seed, double zoom)
{
    scene *s = scene_create((scene_desc){seed, 30, .zoom = zoom, .for_gpu = true});
    upk_sprite_array array = scene_array(s);
    upload_pictures(r, s);
    /* The scene's 2D view, as a matrix: y runs down from the top left corner. */
    matrix lens = orthographic(SCENE_WIDTH / zoom, -SCENE_HEIGHT / zoom, -2, 2, UPK_CLIP_GL, false);
    lens.m[12] = -1;
    lens.m[13] = 1;
    upk_view view = {SCENE_WIDTH, SCENE_HEIGHT, .projection = lens.m, UPK_CLIP_GL};

    size_t hits = 0;
    for (int i = 0; i < 64; i++) {
        upk_vec2 points[8];
        upk_query query = random_query(&seed, i, SCENE_WIDTH, SCENE_HEIGHT, points);
        query.through = r->desc.through && i / 4 % 2;
        pick_on_gpu(r, s, &view, &query);
        hits += scene_check(s, &query, result, false);
        assert_ok(upk_sprite_array_pick(&array, &view, &query, result));
        scene_check(s, &query, result, true);
    }
    assert_true(hits > 64);
    scene_destroy(s);
}

static void compare_with(upk_gl_desc desc)
{
    renderer r = {desc};
    assert_ok(upk_gl_create(&desc, &r.gl));
    r.program = program_create(
        &(program_desc){.defines = desc.method == UPK_GL_COLOR ? "#define COLOR" : NULL,
                        .preamble = upk_gl_glsl(r.gl),
                        .vertex = sprite_vert_glsl,
                        .fragment = sprite_frag_glsl});
    assert_true(r.program);
    glGenVertexArrays(1, &r.vertex_array);
    glGenTextures(COUNT_OF(r.textures), r.textures);
    compare_in_scene(&r, 1, 1);
    compare_in_scene(&r, 2, 0.37);
    compare_in_scene(&r, 3, 2.9);
    upk_gl_destroy(r.gl);
}

TEST(the_id_pass_the_pixel_test_and_the_painter_agree)
{
    compare_with((upk_gl_desc){driver_loader, UPK_GL_PASS, .through = driver->storage});
}

TEST(colour_picking_the_pixel_test_and_the_painter_agree)
{
    compare_with((upk_gl_desc){driver_loader, UPK_GL_COLOR});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_id_pass_the_pixel_test_and_the_painter_agree,
                                        driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(colour_picking_the_pixel_test_and_the_painter_agree,
                                        driver_set_up, driver_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
