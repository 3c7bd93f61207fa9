/* What a hover costs the page's thread behind a heavy frame, beside one blocking glReadPixels. */
#include <underpick/gl.h>

#include "common/program.h"
#include "common/webgl.h"

#include <emscripten/emscripten.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SIDE = 512,
    STRIPE = 64, /* pixels across each thing */
    WARM_UP = 8,
    FRAMES = 40
};

typedef struct reader {
    const char *name;
    upk_gl_method method;
    bool resets_state, blocks;
} reader;

static const reader readers[] = {{"blocking", .blocks = true},
                                 {"read-web-saving"},
                                 {"read-web", UPK_GL_PASS, true},
                                 {"read-web-capture-saving", UPK_GL_CAPTURE},
                                 {"read-web-capture", UPK_GL_CAPTURE, true}};

static const char vertex_shader[] =
    "flat out uint id;\n"
    "void main() {\n"
    "    id = uint(gl_InstanceID + 1);\n"
    "    vec2 at = vec2(float(gl_InstanceID + gl_VertexID % 2) / 8.0, gl_VertexID / 2);\n"
    "    gl_Position = vec4(2.0 * at - 1.0, 0.0, 1.0);\n"
    "}\n";

/* The sum only takes time. */
static const char frame_shader[] =
    "flat in uint id;\n"
    "out uvec4 pixel;\n"
    "void main() {\n"
    "    float sum = gl_FragCoord.x;\n"
    "    for (int i = 0; i < 40; i++) sum = sin(sum) + gl_FragCoord.y;\n"
    "    pixel = uvec4(id, 0u, 0u, floatBitsToUint(sum));\n"
    "}\n";

static const char pass_shader[] = "flat in uint id;\n"
                                  "void main() { upk_write(uvec2(id, 0u)); }\n";

static const upk_view view = {.width = SIDE, .height = SIDE};
static upk_gl_source source = {.revision = 1};
static GLuint frame_program, pass_program;
static GLsync frame_fence;
static upk_gl *picker;
static upk_result *result;
static const reader *current = readers;
static int frame;
static bool hovering;
static double costs[WARM_UP + FRAMES], peer;

static void require(bool holds, const char *failure)
{
    if (!holds) {
        printf("done: %s\n", failure);
        abort();
    }
}

static int pointer_x(int number)
{
    return number * 37 % SIDE;
}

static void check_answer(int number, upk_id id)
{
    require(id == (upk_id)(pointer_x(number) / STRIPE) + 1, "a wrong answer");
}

static void draw_things(GLuint program)
{
    glUseProgram(program);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, SIDE / STRIPE);
}

static void open_reader(void)
{
    upk_gl_destroy(picker);
    upk_gl_desc desc = {webgl_get_proc_address, current->method,
                        .resets_state = current->resets_state};
    require(upk_gl_create(&desc, &picker) == UPK_OK, "no picker");
    glDeleteProgram(pass_program);
    pass_program = program_create(&(program_desc){
        .preamble = upk_gl_glsl(picker), .vertex = vertex_shader, .fragment = pass_shader});
    frame = 0;
    hovering = false;
}

static void ask(void)
{
    if (current->blocks) {
        GLuint pixel[4];
        glReadPixels(pointer_x(frame), SIDE / 2, 1, 1, GL_RGBA_INTEGER, GL_UNSIGNED_INT, pixel);
        check_answer(frame, pixel[0]);
        return;
    }
    upk_query query = {.at = {pointer_x(frame) + 0.5, SIDE / 2.0}};
    hovering = upk_queue_hover(upk_gl_queue(picker), &query, NULL) == UPK_OK;
    require(hovering, "a refused hover");
    if (current->method == UPK_GL_CAPTURE)
        upk_gl_capture(picker, &view, &source);
    else
        while (upk_gl_next_pass(picker, &view))
            draw_things(pass_program);
}

static void collect(void)
{
    if (upk_queue_poll(upk_gl_queue(picker), result) != UPK_OK)
        return;
    const upk_hit *hit = upk_result_hit(result, 0);
    check_answer(frame - 1, hit ? hit->id : UPK_NONE);
    hovering = false;
}

static int by_size(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void report(void)
{
    qsort(costs + WARM_UP, FRAMES, sizeof *costs, by_size);
    double cost = costs[WARM_UP + FRAMES * 95 / 100 - 1];
    if (current->blocks)
        peer = cost;
    else /* a browser's clock counts in tenths of a millisecond */
        printf("row: %s %.1f %.1f\n", current->name, cost < 0.1 ? 0.1 : cost, peer);
}

/* Frames are paced: each begins when the last has finished, as with vsync. */
static bool is_frame_finished(void)
{
    GLint state = GL_SIGNALED;
    if (frame_fence)
        glGetSynciv(frame_fence, GL_SYNC_STATUS, 1, NULL, &state);
    return state == GL_SIGNALED;
}

static void tick(void)
{
    if (!is_frame_finished())
        return;
    glBindFramebuffer(GL_FRAMEBUFFER, source.framebuffer);
    glViewport(0, 0, SIDE, SIDE);
    draw_things(frame_program);
    glFlush();

    /* The last answer is fetched behind the heavy frame too. */
    double start = emscripten_get_now();
    if (hovering)
        collect();
    require(!hovering, "an answer was late");
    ask();
    costs[frame++] = emscripten_get_now() - start;
    glDeleteSync(frame_fence);
    frame_fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    if (frame < WARM_UP + FRAMES)
        return;

    report();
    if (++current < readers + sizeof readers / sizeof *readers) {
        open_reader();
    } else {
        printf("done: ok\n");
        emscripten_cancel_main_loop();
    }
}

int main(void)
{
    require(webgl_open() && upk_result_create(NULL, &result) == UPK_OK, "no WebGL 2");
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA32UI, SIDE, SIDE);
    glGenFramebuffers(1, &source.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, source.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    frame_program =
        program_create(&(program_desc){.vertex = vertex_shader, .fragment = frame_shader});
    open_reader();
    emscripten_set_main_loop(tick, 0, false);
    return 0;
}
