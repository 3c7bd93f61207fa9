/* Ways in which only OpenGL lets a picker go wrong, each by every method and route. */
#include "tests/gl/world.h"

#define EACH_WAY(defines)                                                                          \
    for (int way = 0; world_open_way(&w, way, defines); world_close(&w), way++)

#define SHOW(...) show((const quad[]){__VA_ARGS__}, COUNT_OF(((const quad[]){__VA_ARGS__})))

static world w;
static const upk_query middle = {.at = {SCREEN_WIDTH / 2.0, SCREEN_HEIGHT / 2.0}};
static const upk_query everything = {UPK_SHAPE_RECT, .to = {SCREEN_WIDTH, SCREEN_HEIGHT}};

/* Call it after any change to the camera, since a capture's source is drawn here. */
static void show(const quad *quads, size_t count)
{
    static quad shown[8];
    w.drawing.quads = memcpy(shown, quads, count * sizeof *quads);
    w.drawing.count = count;
    if (w.desc.method == UPK_GL_CAPTURE)
        world_draw_source(&w);
}

static const upk_result *click(double x, double y)
{
    world_pick(&w, (upk_query){.at = {x, y}});
    return result;
}

static const upk_result *ask(upk_query query)
{
    world_pick(&w, query);
    return result;
}

TEST(a_picker_goes_on_after_its_context_is_lost_with_a_read_in_flight)
{
    EACH_WAY(NULL)
    {
        SHOW(quad_facing(1, 1, -5));
        assert_ok(upk_queue_request(w.queue, &middle, NULL));
        world_run(&w);
        upk_gl_context_lost(w.gl);
        assert_ok(upk_queue_wait(w.queue, result));
        assert_int_equal(upk_result_ending(result)->outcome, UPK_OUTCOME_LOST);
        assert_ids(ask(middle), 1);
    }
}

TEST(what_is_behind_a_clipped_part_is_picked)
{
    /* Where GLSL has no clip distances, the near plane does the clipping. */
    bool distances = driver_is_at_least(33, 99);
    if (distances)
        glEnable(GL_CLIP_DISTANCE0);
    EACH_WAY(distances ? "#define DEFORM gl_ClipDistance[0] = -5.0 - position.z" : NULL)
    {
        w.drawing.projection = orthographic(9, 7, distances ? 0 : 5, 99, UPK_CLIP_GL, false);
        SHOW({1, {-1, -1, -6}, {2, 0, 2}, {0, 2}}, quad_facing(2, 9, -9));
        assert_ids(click(44, 35), 1);
        assert_ids(click(45, 35), 2);
    }
}

static void bind_multisampled_colors(void)
{
    GLuint framebuffer, colors;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(1, &colors);
    glBindRenderbuffer(GL_RENDERBUFFER, colors);
    GLint samples = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &samples);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, GL_RGBA8, SCREEN_WIDTH,
                                     SCREEN_HEIGHT);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colors);
}

TEST(a_slanted_edge_gives_only_its_two_ids_while_multisampled_colours_are_bound)
{
    EACH_WAY(NULL)
    {
        SHOW(quad_facing(20, 1, 5), quad_facing(10, 99, -20), {30, {-1, -9, -5}, {9}, {2, 18}});
        if (driver_is_at_least(30, 30))
            bind_multisampled_colors();
        assert_ids(ask(everything), 10, 30);
        assert_int_equal(upk_result_count(ask((upk_query){.at = middle.at, .radius = 20})), 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            a_picker_goes_on_after_its_context_is_lost_with_a_read_in_flight, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(what_is_behind_a_clipped_part_is_picked, driver_set_up,
                                        driver_tear_down),
        cmocka_unit_test_setup_teardown(
            a_slanted_edge_gives_only_its_two_ids_while_multisampled_colours_are_bound,
            driver_set_up, driver_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
