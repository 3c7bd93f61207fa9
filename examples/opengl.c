/* Picking on OpenGL: a hover and a click by the small pass, a hover that saves no state, a scissor,
 * a split screen, a shot, a locked thing, then a capture and a colour pass. The context is headless
 * here; with GLFW, pass glfwGetProcAddress instead. */
#include <underpick/cull.h>
#include <underpick/gl.h>

#include "common/headless.h"
#include "common/program.h"
#include "expect.h"

enum {
    WIDTH = 800,
    HEIGHT = 600,
    COUNT = 2
};

/* A triangle stands in each of these spheres, and its id is its index + 1. */
static const float spheres[COUNT][4] = {{-2, 0, -5, 1.5F}, {2, 0, -5, 1.5F}};
static const float projection[16] = {0.75F, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1.02F, -1, 0, 0, -2.02F, 0};
static const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
static const upk_view view = {.width = WIDTH,
                              .height = HEIGHT,
                              .view_matrix = identity,
                              .projection = projection,
                              .clip = UPK_CLIP_GL};
static const upk_vec2 mouse = {520, 300};

static const char vertex_shader[] =
    "uniform mat4 projection, view_matrix;\n"
    "uniform vec3 centre;\n"
    "void main() {\n"
    "    vec2 corner = vec2(gl_VertexID - 1, gl_VertexID == 1 ? 1 : -1);\n"
    "    gl_Position = projection * view_matrix * vec4(centre + vec3(corner, 0.0), 1.0);\n"
    "}\n";

static const char id_shader[] = "uniform uvec2 id;\n"
                                "void main() { upk_write(id); }\n";

static void set_camera(GLuint program, const upk_view *camera)
{
    glUniformMatrix4fv(glGetUniformLocation(program, "view_matrix"), 1, GL_FALSE,
                       camera->view_matrix);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE,
                       camera->projection);
}

/* `first` goes straight after the fragment shader's #version line. */
static GLuint use_program(const char *first, const char *fragment)
{
    GLuint program = program_create(
        &(program_desc){.preamble = first, .vertex = vertex_shader, .fragment = fragment});
    glUseProgram(program);
    set_camera(program, &view);
    return program;
}

static void draw_thing(GLuint program, uint32_t index)
{
    glUniform2ui(glGetUniformLocation(program, "id"), index + 1, 0);
    glUniform3fv(glGetUniformLocation(program, "centre"), 1, spheres[index]);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void pick_by_small_pass(upk_result *result)
{
    upk_gl *gl;
    upk_gl_desc desc = {.get_proc_address = headless_get_proc_address};
    check(upk_gl_create(&desc, &gl));
    upk_queue *queue = upk_gl_queue(gl);
    GLuint program = use_program(upk_gl_glsl(gl), id_shader);

    bool clicked = true, answered = false, highlighted = false;
    while (!answered || !highlighted) {
        /* 1. Take the answers to clicks. */
        while (upk_queue_poll(queue, result) == UPK_OK) {
            if (!upk_result_ending(result)->hover) {
                expect("click", result, 2);
                answered = true;
            }
        }

        /* 2. Ask. A click that finds the ring full is asked again next frame. */
        upk_query query = {.at = mouse, .radius = 4};
        if (clicked && upk_queue_request(queue, &query, NULL) != UPK_BUSY)
            clicked = false;
        highlighted = upk_queue_track(queue, &view, &query, result) == UPK_OK;
        if (highlighted)
            expect("hover", result, 2);

        /* 3. Draw what is near each query. */
        for (const upk_gl_pass *pass; (pass = upk_gl_next_pass(gl, &view));) {
            uint32_t kept[COUNT];
            size_t count = upk_cull_spheres(&pass->frustum, spheres[0], COUNT, 0, kept);
            for (size_t i = 0; i < count; i++)
                draw_thing(program, kept[i]);
        }
    }
    upk_gl_destroy(gl);
}

/* A renderer that sets all its state at the start of each frame has no need to have it put back. */
static void hover_without_saving_state(upk_result *result)
{
    upk_gl *gl;
    upk_gl_desc desc = {.get_proc_address = headless_get_proc_address, .resets_state = true};
    check(upk_gl_create(&desc, &gl));
    GLuint program = use_program(upk_gl_glsl(gl), id_shader);

    while (upk_queue_track(upk_gl_queue(gl), &view, &(upk_query){.at = mouse}, result) != UPK_OK) {
        while (upk_gl_next_pass(gl, &view))
            for (uint32_t i = 0; i < COUNT; i++)
                draw_thing(program, i);

        /* The frame begins here, and takes nothing for granted. */
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glViewport(0, 0, WIDTH, HEIGHT);
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_LEQUAL);
    }
    expect("hover, with no glGet", result, 2);
    upk_gl_destroy(gl);
}

/* The things are in a panel that shows only this part of the window, counted as glScissor does. */
static const upk_irect panel = {.width = 540, .height = HEIGHT};

static void pick_in_a_panel(upk_result *result)
{
    upk_gl *gl;
    upk_gl_desc desc = {.get_proc_address = headless_get_proc_address};
    check(upk_gl_create(&desc, &gl));
    GLuint program = use_program(upk_gl_glsl(gl), id_shader);
    check(upk_queue_request(upk_gl_queue(gl), &(upk_query){.at = mouse}, NULL));
    check(upk_queue_request(upk_gl_queue(gl), &(upk_query){.at = {540, 340}}, NULL));

    for (const upk_gl_pass *pass; (pass = upk_gl_next_pass(gl, &view));) {
        glScissor(panel.x - pass->offset.x, panel.y - pass->offset.y, panel.width, panel.height);
        for (uint32_t i = 0; i < COUNT; i++)
            draw_thing(program, i);
    }

    check(upk_queue_wait(upk_gl_queue(gl), result));
    expect("in the panel", result, 2);
    check(upk_queue_wait(upk_gl_queue(gl), result));
    expect("beyond its edge", result, UPK_NONE);
    upk_gl_destroy(gl);
}

static void pick_in_a_split_screen(upk_result *result)
{
    upk_gl *gl;
    upk_gl_desc desc = {.get_proc_address = headless_get_proc_address};
    check(upk_gl_create(&desc, &gl));
    GLuint program = use_program(upk_gl_glsl(gl), id_shader);
    upk_view views[2] = {view, view};
    views[0].viewport = (upk_irect){.width = WIDTH / 2, .height = HEIGHT};
    views[1].viewport = (upk_irect){.x = WIDTH / 2, .width = WIDTH / 2, .height = HEIGHT};
    check(upk_queue_request(upk_gl_queue(gl), &(upk_query){.at = {540, 300}}, NULL));

    for (int player = 0; player < 2; player++)
        while (upk_gl_next_pass(gl, &views[player]))
            for (uint32_t i = 0; i < COUNT; i++)
                draw_thing(program, i);

    check(upk_queue_wait(upk_gl_queue(gl), result));
    expect("in the right half", result, 1);
    upk_gl_destroy(gl);
}

static void pick_along_a_ray(upk_result *result)
{
    upk_gl *gl;
    upk_gl_desc desc = {.get_proc_address = headless_get_proc_address, .rays = true};
    check(upk_gl_create(&desc, &gl));
    GLuint program = use_program(upk_gl_glsl(gl), id_shader);

    upk_ray aim = {.origin = {4, 0, -11}, .direction = {-1, 0, 1}, .range = 50};
    upk_query query = {.shape = UPK_SHAPE_RAY, .ray = aim};
    check(upk_queue_request(upk_gl_queue(gl), &query, NULL));

    for (const upk_gl_pass *pass; (pass = upk_gl_next_pass(gl, &view));) {
        set_camera(program, pass->view);
        for (uint32_t i = 0; i < COUNT; i++)
            draw_thing(program, i);
    }

    check(upk_queue_wait(upk_gl_queue(gl), result));
    expect("shot from behind", result, 1);
    upk_gl_destroy(gl);
}

/* The query says which things only hide and which are left out, and the drawing obeys. */
static void pick_with_roles(upk_result *result)
{
    enum {
        EDITABLE = 1 << 0,
        LOCKED = 1 << 1
    };
    static const uint32_t layers[COUNT] = {EDITABLE, LOCKED};
    upk_gl *gl;
    upk_gl_desc desc = {.get_proc_address = headless_get_proc_address, .roles = true};
    check(upk_gl_create(&desc, &gl));
    GLuint program = use_program(upk_gl_glsl(gl), id_shader);
    upk_query query = {.at = mouse, .blocker_layers = LOCKED};
    check(upk_queue_request(upk_gl_queue(gl), &query, NULL));

    for (const upk_gl_pass *pass; (pass = upk_gl_next_pass(gl, &view));) {
        for (uint32_t i = 0; i < COUNT; i++) {
            upk_id id = upk_query_role(pass->query, i + 1, layers[i]);
            if (id == UPK_NONE)
                continue;
            glUniform2ui(glGetUniformLocation(program, "id"), (GLuint)id, (GLuint)(id >> 32));
            glUniform3fv(glGetUniformLocation(program, "centre"), 1, spheres[i]);
            glDrawArrays(GL_TRIANGLES, 0, 3);
        }
    }

    check(upk_queue_wait(upk_gl_queue(gl), result));
    expect("on a locked thing", result, UPK_NONE);
    if (!upk_result_blocker(result))
        exit(1);
    upk_gl_destroy(gl);
}

/* The program's own geometry pass, with (model, instance) pairs in attachment 0. */
static GLuint draw_id_attachment(void)
{
    GLuint framebuffer, texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RG32UI, WIDTH, HEIGHT, 0, GL_RG_INTEGER, GL_UNSIGNED_INT,
                 NULL);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    glViewport(0, 0, WIDTH, HEIGHT);
    glClearBufferuiv(GL_COLOR, 0, (const GLuint[4]){~0U, ~0U});
    GLuint program =
        use_program(NULL, "uniform uvec2 id;\nout uvec2 pair;\nvoid main() { pair = id; }\n");
    for (uint32_t i = 0; i < COUNT; i++)
        draw_thing(program, i);
    return framebuffer;
}

static void pick_by_capture(upk_result *result)
{
    upk_gl *gl;
    upk_gl_desc desc = {.get_proc_address = headless_get_proc_address, .method = UPK_GL_CAPTURE};
    check(upk_gl_create(&desc, &gl));
    check(upk_queue_request(upk_gl_queue(gl), &(upk_query){.at = mouse}, NULL));

    upk_gl_source source = {.framebuffer = draw_id_attachment(),
                            .attachment = 0,
                            .encoding = UPK_ENCODING_PAIR,
                            .background = {~0U, ~0U}};
    check(upk_gl_capture(gl, &view, &source));

    check(upk_queue_wait(upk_gl_queue(gl), result));
    expect("capture", result, upk_id_pair(2, 0));
    upk_gl_destroy(gl);
}

static void pick_by_color(upk_result *result)
{
    upk_gl *gl;
    upk_gl_desc desc = {.get_proc_address = headless_get_proc_address, .method = UPK_GL_COLOR};
    check(upk_gl_self_test_wait(&desc, NULL));
    check(upk_gl_create(&desc, &gl));
    GLuint program =
        use_program(upk_gl_glsl(gl), "uniform vec3 color;\n"
                                     "void main() { upk_write_color(color, 1.0, 0.9); }\n");
    check(upk_queue_request(upk_gl_queue(gl), &(upk_query){.at = mouse}, NULL));

    while (upk_gl_next_pass(gl, &view)) {
        for (uint32_t i = 0; i < COUNT; i++) {
            float color[3];
            check(upk_gl_color(gl, i + 1, color));
            glUniform3fv(glGetUniformLocation(program, "color"), 1, color);
            draw_thing(program, i);
        }
    }

    check(upk_queue_wait(upk_gl_queue(gl), result));
    expect("colour", result, 2);
    upk_gl_destroy(gl);
}

int main(void)
{
    headless context;
    const char *failure = headless_open(&context, HEADLESS_GL_CORE);
    if (failure)
        return fprintf(stderr, "%s\n", failure), 1;
    GLuint vertex_array;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);

    upk_result *result;
    check(upk_result_create(NULL, &result));
    pick_by_small_pass(result);
    hover_without_saving_state(result);
    pick_in_a_panel(result);
    pick_in_a_split_screen(result);
    pick_along_a_ray(result);
    pick_with_roles(result);
    pick_by_capture(result);
    pick_by_color(result);
    upk_result_destroy(result);
    headless_close(&context);
    return 0;
}
