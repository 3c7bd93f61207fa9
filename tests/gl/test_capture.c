#include "tests/gl/world.h"

static const upk_query middle = {.at = {SCREEN_WIDTH / 2.0, SCREEN_HEIGHT / 2.0}};
static const upk_gl_desc capture = {.method = UPK_GL_CAPTURE};
static const char whole_ids[] = "#define SOURCE uvec4(id, 0u, 0u)";

TEST(every_shape_agrees_with_the_geometry_from_textures_and_renderbuffers_by_each_route)
{
    const GLenum depths[] = {GL_DEPTH_COMPONENT24, GL_DEPTH24_STENCIL8, GL_DEPTH_COMPONENT32F,
                             GL_DEPTH32F_STENCIL8};
    bool primitives = driver_has_primitives();
    for (int i = 0; i < 6; i++) {
        world w;
        upk_gl_desc desc = {.method = UPK_GL_CAPTURE,
                            .route =
                                i % 2 && driver->storage ? UPK_GL_ROUTE_STORAGE : UPK_GL_ROUTE_PBO};
        world_open(&w, desc,
                   primitives ? "#define SOURCE uvec4(id, gl_PrimitiveID, 0u)" : whole_ids);
        drawing_scatter(&w.drawing, (uint64_t)i);
        w.source.primitives = primitives;
        world_make_source(&w, GL_RGBA32UI, depths[i % 4], 0, i >= 4);
        /* What would spoil the library's own triangle. */
        glEnable(GL_CULL_FACE);
        glCullFace(GL_FRONT_AND_BACK);
        if (!driver->gles_version)
            glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
        world_check_random_queries(&w, (uint64_t)i, 24, false,
                                   UPK_FIELD_POSITION | (primitives ? UPK_FIELD_PRIMITIVE : 0));
        glDisable(GL_CULL_FACE);
        if (!driver->gles_version)
            glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
        world_close(&w);
    }
}

TEST(the_pair_of_zeros_is_a_hit_over_another_background_and_one_word_ids_need_no_depth)
{
    for (int i = 0; i < 4; i++) {
        world w;
        bool pair = i % 2;
        world_open(&w, capture, whole_ids);
        w.drawing.quads = (quad[]){quad_facing(pair ? 0 : 70000, 1, -5)};
        w.drawing.count = 1;
        w.source = (upk_gl_source){.encoding = pair ? UPK_ENCODING_PAIR : UPK_ENCODING_32,
                                   {0xFFFF, 0xFFFF}};
        world_make_source(&w, pair ? GL_RG16UI : GL_R32UI, pair ? GL_DEPTH_COMPONENT16 : 0, 0,
                          i / 2);
        world_pick(&w, middle);
        assert_ids(result, pair ? upk_id_pair(0, 0) : 70000);
        assert_int_equal(hit_at(result, 0)->exact,
                         UPK_FIELD_PIXEL | (pair ? UPK_FIELD_POSITION | UPK_FIELD_DISTANCE : 0));
        assert_int_equal(hit_at(result, 0)->estimated, pair ? UPK_FIELD_NORMAL : 0);
        world_pick(&w, (upk_query){.at = {1, 1}});
        assert_miss(result);
        world_close(&w);
    }
}

TEST(a_multisampled_edge_gives_one_of_its_two_ids_and_that_ones_depth)
{
    for (int textures = 0; textures < 2 && driver->multisampled_ids; textures++) {
        world w;
        world_open(&w, capture, whole_ids);
        w.drawing.quads = (quad[]){quad_facing(10, 99, -20), {30, {-1, -9, -5}, {9}, {2, 18}}};
        w.drawing.count = 2;
        world_make_source(&w, GL_RG32UI, GL_DEPTH_COMPONENT24, 4, textures);
        world_pick(&w, (upk_query){UPK_SHAPE_RECT, {0, 0}, {SCREEN_WIDTH, SCREEN_HEIGHT}});
        if (driver->gles_version && !textures) {
            assert_status(upk_result_ending(result)->cause, UPK_SOURCE_MULTISAMPLED);
        } else {
            assert_ids(result, 10, 30);
            for (int y = 25; y < 45; y++) {
                world_pick(&w, (upk_query){.at = {middle.at.x, y}});
                const upk_hit *hit = hit_at(result, 0);
                assert_true(hit->estimated & UPK_FIELD_POSITION);
                assert_true(!textures || fabs(hit->position.z - (hit->id == 10 ? -20 : -5)) < 0.01);
            }
        }
        world_close(&w);
    }
}

static void assert_refused(world *w, upk_gl_source source, upk_status cause)
{
    upk_gl_source good = w->source;
    w->source = source;
    world_pick(w, middle);
    assert_status(upk_result_ending(result)->cause, cause);
    w->source = good;
}

TEST(a_wrong_source_loses_the_ticket_with_its_cause)
{
    for (int textures = 0; textures < 2; textures++) {
        world w;
        world_open(&w, capture, whole_ids);
        w.drawing.quads = (quad[]){quad_facing(1, 1, -5)};
        w.drawing.count = 1;
        world_make_source(&w, GL_RG16UI, 0, 0, textures);
        GLuint name = w.source.framebuffer;
        assert_refused(&w, (upk_gl_source){0, 1}, UPK_BAD_SOURCE);
        assert_refused(&w, (upk_gl_source){name, 2}, UPK_BAD_SOURCE);
        assert_refused(&w, (upk_gl_source){name, 999}, UPK_BAD_SOURCE);
        assert_refused(&w, (upk_gl_source){name, 0, UPK_ENCODING_32}, UPK_SOURCE_FORMAT);
        assert_refused(&w, (upk_gl_source){name, 1, UPK_ENCODING_PAIR, .primitives = true},
                       UPK_SOURCE_FORMAT);
        assert_refused(&w, (upk_gl_source){name, 1, UPK_ENCODING_64}, UPK_TOO_FEW_BITS);
        assert_refused(&w, (upk_gl_source){name, 1, UPK_ENCODING_PAIR, {0, ~0U}}, UPK_TOO_FEW_BITS);
        w.drawing.view.height++;
        assert_refused(&w, (upk_gl_source){name, 1, UPK_ENCODING_PAIR}, UPK_SOURCE_SIZE);
        assert_status(upk_queue_request(w.queue, &(upk_query){.through = true}, NULL),
                      UPK_UNSUPPORTED);
        world_close(&w);
    }
}

TEST(the_picker_says_where_a_capture_has_to_wait)
{
    world w;
    world_open(&w, capture, whole_ids);
    assert_int_equal(upk_gl_get_info(w.gl)->points_wait, strstr(driver->renderer, "pipe") != NULL);
    world_close(&w);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            every_shape_agrees_with_the_geometry_from_textures_and_renderbuffers_by_each_route,
            driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(
            the_pair_of_zeros_is_a_hit_over_another_background_and_one_word_ids_need_no_depth,
            driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(
            a_multisampled_edge_gives_one_of_its_two_ids_and_that_ones_depth, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(a_wrong_source_loses_the_ticket_with_its_cause,
                                        driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(the_picker_says_where_a_capture_has_to_wait, driver_set_up,
                                        driver_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
