/* What a picker with `resets_state` asks of GL, counted through its loader. */
#include "tests/gl/world.h"

static const upk_query middle = {.at = {SCREEN_WIDTH / 2.0, SCREEN_HEIGHT / 2.0}, .radius = 2};

/* Every question that the picker loads, but for those about a fence and for the pixels. */
/* clang-format off */
#define QUESTIONS(ASK, RETURN) \
    ASK(glGetBooleanv, (GLenum a, GLboolean *b), (a, b)) \
    ASK(glGetBooleani_v, (GLenum a, GLuint b, GLboolean *c), (a, b, c)) \
    ASK(glGetBufferParameteriv, (GLenum a, GLenum b, GLint *c), (a, b, c)) \
    ASK(glGetFloatv, (GLenum a, float *b), (a, b)) \
    ASK(glGetFramebufferAttachmentParameteriv, (GLenum a, GLenum b, GLenum c, GLint *d), (a, b, c, d)) \
    ASK(glGetIntegerv, (GLenum a, GLint *b), (a, b)) \
    ASK(glGetIntegeri_v, (GLenum a, GLuint b, GLint *c), (a, b, c)) \
    ASK(glGetInteger64i_v, (GLenum a, GLuint b, GLint64 *c), (a, b, c)) \
    ASK(glGetProgramiv, (GLuint a, GLenum b, GLint *c), (a, b, c)) \
    ASK(glGetRenderbufferParameteriv, (GLenum a, GLenum b, GLint *c), (a, b, c)) \
    ASK(glGetTexParameteriv, (GLenum a, GLenum b, GLint *c), (a, b, c)) \
    ASK(glGetVertexAttribiv, (GLuint a, GLenum b, GLint *c), (a, b, c)) \
    ASK(glGetVertexAttribPointerv, (GLuint a, GLenum b, void **c), (a, b, c)) \
    RETURN(GLenum, glCheckFramebufferStatus, (GLenum a), (a)) \
    RETURN(const GLubyte *, glGetString, (GLenum a), (a)) \
    RETURN(const GLubyte *, glGetStringi, (GLenum a, GLuint b), (a, b)) \
    RETURN(GLint, glGetUniformLocation, (GLuint a, const char *b), (a, b)) \
    RETURN(GLboolean, glIsEnabled, (GLenum a), (a)) \
    RETURN(GLboolean, glIsEnabledi, (GLenum a, GLuint b), (a, b)) \
    RETURN(GLboolean, glIsFramebuffer, (GLuint a), (a))

static int questions;

/* NOLINTBEGIN(bugprone-macro-parentheses): they are types and lists of parameters. */
#define COUNT(name, parameters, arguments) \
    static void GLAPIENTRY counted_##name parameters { questions++; name arguments; }
#define COUNT_AND_RETURN(type, name, parameters, arguments) \
    static type GLAPIENTRY counted_##name parameters { questions++; return name arguments; }
QUESTIONS(COUNT, COUNT_AND_RETURN)
/* NOLINTEND(bugprone-macro-parentheses) */

#define ENTRY(name, parameters, arguments) {#name, (upk_gl_function)counted_##name},
#define TYPED_ENTRY(type, name, parameters, arguments) {#name, (upk_gl_function)counted_##name},
static const struct {
    const char *name;
    upk_gl_function function;
} counters[] = {QUESTIONS(ENTRY, TYPED_ENTRY)};
/* clang-format on */

static void count_questions(void)
{
    for (size_t i = 0; i < COUNT_OF(counters); i++)
        if (driver_loader(counters[i].name))
            driver_replace(counters[i].name, counters[i].function);
}

static upk_gl_function load_if_counted(const char *name)
{
    bool asks = !strncmp(name, "glGet", 5) || !strncmp(name, "glIs", 4);
    bool known = strstr(name, "Sync") || !strcmp(name, "glGetBufferSubData");
    for (size_t i = 0; i < COUNT_OF(counters); i++)
        known |= !strcmp(name, counters[i].name);
    if (asks && !known)
        fail_msg("%s is loaded, and not counted", name);
    return driver_loader(name);
}

static void show_quad(world *w, upk_id id)
{
    static quad one;
    one = quad_facing(id, 1, -5);
    w->drawing.quads = &one;
    w->drawing.count = 1;
    if (w->desc.method == UPK_GL_CAPTURE)
        world_draw_source(w);
}

static int questions_of_hovers(world *w, int count)
{
    questions = 0;
    for (int i = 0; i < count; i++) {
        show_quad(w, (upk_id)i + 1);
        assert_ok(upk_queue_hover(w->queue, &middle, NULL));
        world_poll(w);
        assert_ids(result, (upk_id)i + 1);
    }
    return questions;
}

TEST(every_question_that_the_picker_loads_is_counted_here)
{
    upk_gl *gl;
    assert_ok(upk_gl_create(&(upk_gl_desc){.get_proc_address = load_if_counted}, &gl));
    upk_gl_destroy(gl);
}

TEST(a_picker_that_saves_state_asks_dozens_of_questions_for_each_hover)
{
    count_questions();
    world w;
    for (int way = 0; world_open_way(&w, way, NULL); way++) {
        questions_of_hovers(&w, 8);
        assert_true(questions_of_hovers(&w, 1) > 20);
        world_close(&w);
    }
}

TEST(with_resets_state_a_steady_hover_asks_nothing_by_any_method_or_route)
{
    count_questions();
    world_always_reset_state();
    world w;
    for (int way = 0; world_open_way(&w, way, NULL); way++) {
        questions_of_hovers(&w, 8);
        assert_int_equal(questions_of_hovers(&w, 20), 0);
        world_close(&w);
    }
}

TEST(a_source_is_examined_again_when_its_revision_changes_and_always_without_one)
{
    count_questions();
    world_always_reset_state();
    world w;
    world_open(&w, (upk_gl_desc){.method = UPK_GL_CAPTURE}, "#define SOURCE uvec4(id, 0u, 0u)");
    world_make_source(&w, GL_RG32UI, GL_DEPTH_COMPONENT24, 0, false);
    questions_of_hovers(&w, 8);
    assert_int_equal(questions_of_hovers(&w, 4), 0);

    uint32_t revision = w.source.revision;
    w.source.revision = 0;
    questions_of_hovers(&w, 1);
    assert_true(questions_of_hovers(&w, 1) > 0);
    w.source.revision = revision;
    questions_of_hovers(&w, 1);

    glBindFramebuffer(GL_FRAMEBUFFER, w.source.framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_RENDERBUFFER, 0);
    w.source.revision++;
    for (int i = 0; i < 2; i++)
        assert_status(upk_gl_capture(w.gl, &w.drawing.view, &w.source), UPK_BAD_SOURCE);
    world_close(&w);
}

TEST(with_resets_state_passes_are_checked_until_one_is_left_alone)
{
    world_always_reset_state();
    world w;
    world_open(&w, (upk_gl_desc){0}, NULL);
    for (int i = 0; i < 2; i++) {
        assert_ok(upk_queue_request(w.queue, &middle, NULL));
        while (upk_gl_next_pass(w.gl, &w.drawing.view))
            glViewport(0, 0, 1, 1);
        world_poll(&w);
        assert_status(upk_result_ending(result)->cause, UPK_PASS_DISTURBED);
    }
    questions_of_hovers(&w, 1);
    world_close(&w);
}

TEST(the_self_test_passes_with_resets_state)
{
    for (upk_gl_method method = UPK_GL_PASS; method <= UPK_GL_COLOR; method++) {
        upk_gl_desc desc = {driver_loader, method, .resets_state = true};
        hostile_set();
        assert_ok(upk_gl_self_test_wait(&desc, NULL));
    }
}

#define ON_DRIVER(test) cmocka_unit_test_setup_teardown(test, driver_set_up, driver_tear_down)

int main(void)
{
    /* Those without `resets_state` come first. */
    const struct CMUnitTest tests[] = {
        ON_DRIVER(every_question_that_the_picker_loads_is_counted_here),
        ON_DRIVER(a_picker_that_saves_state_asks_dozens_of_questions_for_each_hover),
        ON_DRIVER(with_resets_state_a_steady_hover_asks_nothing_by_any_method_or_route),
        ON_DRIVER(a_source_is_examined_again_when_its_revision_changes_and_always_without_one),
        ON_DRIVER(with_resets_state_passes_are_checked_until_one_is_left_alone),
        ON_DRIVER(the_self_test_passes_with_resets_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
