/* Ways in which GPU pickers are known to go wrong, each by every method and route. */
#include "tests/gl/world.h"

#define EACH_WAY(defines)                                                                          \
    for (int way = 0; world_open_way(&w, way, defines); world_close(&w), way++)

#define SHOW(...) show((const quad[]){__VA_ARGS__}, COUNT_OF(((const quad[]){__VA_ARGS__})))

static world w;
static const upk_query middle = {.at = {WORLD_WIDTH / 2.0, WORLD_HEIGHT / 2.0}};
static const upk_query everything = {UPK_SHAPE_RECT, .to = {WORLD_WIDTH, WORLD_HEIGHT}};

/* Call it after any change to the camera, since a capture's source is drawn here. */
static void show(const quad *quads, size_t count)
{
    static quad shown[8];
    w.quads = memcpy(shown, quads, count * sizeof *quads);
    w.count = count;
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

/* Colours on GLES come without depth. */
static void assert_z(double z, double tolerance)
{
    const upk_hit *hit = hit_at(result, 0);
    assert_int_equal(!!(hit->exact & UPK_FIELD_POSITION), upk_gl_get_info(w.gl)->positions);
    if (hit->exact & UPK_FIELD_POSITION)
        assert_near(hit->position.z, z, tolerance);
}

/* A world unit is a pixel. */
static void look_straight(void)
{
    w.projection = orthographic(WORLD_WIDTH, WORLD_HEIGHT, -100, 100, UPK_CLIP_GL, false);
}

static quad pixel(upk_id id, int x, int y)
{
    return (quad){
        id, {(float)x - WORLD_WIDTH / 2.0F, WORLD_HEIGHT / 2.0F - (float)y - 1, -5}, {1}, {0, 1}};
}

/* Has the ticket's pixels drawn, and leaves them in flight. */
static void launch(upk_query query)
{
    assert_ok(upk_queue_request(w.queue, &query, NULL));
    world_run(&w);
}

/* Cuts each quad into 16 by 16 cells of two triangles. */
static void use_fine_mesh(void)
{
    static const int corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    static float mesh[256][6][2];
    for (int cell = 0; cell < 256; cell++)
        for (int i = 0; i < 12; i++) {
            int line = (i % 2 ? cell / 16 : cell % 16) + corners[i / 2][i % 2];
            mesh[cell][i / 2][i % 2] = (float)line / 16;
        }
    w.mesh = mesh[0][0];
    w.mesh_vertices = 6 * 256;
}

TEST(the_first_and_last_rows_are_exact_and_an_area_is_clipped_before_it_is_flipped)
{
    EACH_WAY(NULL)
    {
        look_straight();
        SHOW(pixel(1, 0, 0), pixel(2, 0, 10), pixel(3, 89, 64), pixel(4, 89, 65), pixel(5, 89, 69));
        assert_ids(click(0, 0), 1);
        assert_ids(click(0.99, 10.5), 2);
        assert_miss(click(0, 11));
        assert_ids(click(89.99, 69.99), 5);
        assert_miss(click(89, 70));
        assert_ids(ask((upk_query){UPK_SHAPE_RECT, {80, 65}, {99, 75}}), 4, 5);
    }
}

TEST(a_scaled_window_and_an_offset_viewport_find_their_pixel)
{
    EACH_WAY(NULL)
    {
        w.view.window = (upk_vec2){WORLD_WIDTH * 1.25, WORLD_HEIGHT * 1.25};
        w.view.viewport = (upk_irect){40, 10, 40, 20};
        w.projection = orthographic(40, 20, 0, 99, UPK_CLIP_GL, false);
        SHOW(quad_facing(1, 99, -9), {2, {0, -1, -5}, {1}, {0, 1}});
        assert_ids(click(75, 25), 2);
        assert_ids(click(74.9, 25), 1);
        assert_ids(click(75, 24.9), 1);
        assert_miss(click(49.9, 25));
        assert_miss(click(75, 37.5));
    }
}

TEST(large_ids_return_whole_over_another_and_the_background_is_none_of_them)
{
    const upk_id ids[] = {1,        128,        255,        70000,      (1 << 23) + 1,     11257039,
                          0xFFFFFF, 0x01000001, 0x80000005, 0xFFFFFFFF, 0xFEDCBA9876543210};
    EACH_WAY(NULL)
    {
        for (size_t i = 0; i < COUNT_OF(ids); i++) {
            SHOW(quad_facing(9, 1, -5), quad_facing(ids[i], 1, -5));
            assert_ids(ask(middle), ids[i]);
        }
        assert_miss(click(1, 1));
    }
}

TEST(every_pixel_of_a_steeply_receding_triangle_has_its_one_id)
{
    EACH_WAY(NULL)
    {
        SHOW({0x00FFFFFF01000001, {-2, -0.5F, -1.01F}, {4}, {0.3F, 2, -95}});
        assert_ids(ask(everything), 0x00FFFFFF01000001);
        assert_ids(ask((upk_query){.at = middle.at, .radius = 60}), 0x00FFFFFF01000001);
    }
}

TEST(a_thing_deleted_in_flight_is_stale_and_never_the_one_that_took_its_id)
{
    EACH_WAY(NULL)
    {
        SHOW(quad_facing(7, 1, -5));
        launch(middle);
        upk_queue_forget(w.queue, 7);
        SHOW(quad_facing(7, 1, -9));
        world_poll(&w);
        assert_miss(result);
        assert_true(upk_result_ending(result)->stale);
        assert_ids(ask(middle), 7);
        assert_false(upk_result_ending(result)->stale);
    }
}

TEST(an_answer_is_that_of_its_frame_after_the_camera_moves_and_the_view_shrinks)
{
    EACH_WAY(NULL)
    {
        SHOW(quad_facing(1, 9, -5));
        launch((upk_query){.at = {88, 68}});
        w.to_eye = look_at((upk_vec3){100, 0, 10}, (upk_vec3){100, 0, 0});
        w.view.width = w.view.height = 32;
        SHOW(quad_facing(2, 999, -20));
        world_poll(&w);
        assert_ids(result, 1);
        assert_int_equal(hit_at(result, 0)->pixel.x, 88);
        assert_z(-5, 1e-3);
    }
}

TEST(a_full_ring_says_busy_and_each_read_in_flight_keeps_its_own_answer)
{
    EACH_WAY(NULL)
    {
        for (upk_id id = 1; id <= 3; id++) {
            SHOW(quad_facing(id, 1, -5));
            launch(middle);
        }
        assert_status(upk_queue_request(w.queue, &middle, NULL), UPK_BUSY);
        for (upk_id id = 1; id <= 3; id++) {
            world_poll(&w);
            assert_ids(result, id);
        }
        assert_status(upk_queue_poll(w.queue, result), UPK_IDLE);
    }
}

TEST(a_context_lost_with_a_read_in_flight_is_a_loss_and_not_a_miss)
{
    EACH_WAY(NULL)
    {
        SHOW(quad_facing(1, 1, -5));
        launch(middle);
        upk_gl_context_lost(w.gl);
        assert_ok(upk_queue_wait(w.queue, result));
        assert_int_equal(upk_result_ending(result)->outcome, UPK_OUTCOME_LOST);
        assert_ids(ask(middle), 1);
    }
}

TEST(each_of_512_triangles_gives_its_own_index_beside_a_varying)
{
    EACH_WAY("#define CUT (position.z > 0.0)")
    {
        look_straight();
        use_fine_mesh();
        SHOW(quad_facing(1, 32, -5));
        upk_query peek = {0};
        assert_ok(upk_queue_hover(w.queue, &(upk_query){.at = middle.at, .radius = 9}, NULL));
        world_poll(&w);
        bool known = upk_gl_get_info(w.gl)->primitives;
        for (int i = 0; i < 512; i++) {
            int column = i / 2 % 16, row = i / 32, inset = i % 2 ? 0 : 3;
            peek.at = (upk_vec2){13 + 4 * column + inset, 63 - 4 * row + inset};
            assert_ok(upk_queue_peek(w.queue, &w.view, &peek, result));
            assert_int_equal(!!(hit_at(result, 0)->exact & UPK_FIELD_PRIMITIVE), known);
            assert_int_equal(hit_at(result, 0)->primitive, known ? i : 0);
        }
    }
}

TEST(the_nearer_wins_and_keeps_its_place_with_a_huge_or_infinite_far_plane_and_reversed_z)
{
    EACH_WAY(NULL)
    {
        for (int i = 0; i < 4; i++) {
            w.view.reversed_z = i & 1;
            w.projection = perspective(60, 1, 1, i & 2 ? INFINITY : 1e8, UPK_CLIP_GL, i & 1);
            SHOW(quad_facing(1, 1, -5), quad_facing(2, 3, -10));
            assert_ids(ask(middle), 1);
            assert_z(-5, 1e-3);
            assert_miss(click(1, 1));
        }
    }
}

TEST(an_orthographic_camera_sees_behind_itself_down_to_its_near_plane)
{
    EACH_WAY(NULL)
    {
        look_straight();
        SHOW(quad_facing(1, 9, 50), quad_facing(2, 9, 101), quad_facing(3, 9, -5));
        assert_ids(ask(middle), 1);
        assert_z(50, 1e-3);
    }
}

static double decode_logarithm(void *user, double depth)
{
    (void)user;
    return pow(1e6, depth);
}

TEST(logarithmic_depth_orders_and_places_far_things)
{
    /* GLES 2 cannot write depth, so there the same scene is drawn with the usual depth. */
    bool writes = driver_is_at_least(0, 30);
    EACH_WAY(writes ? "#define DEPTH (log(-position.z) / log(1e6))" : NULL)
    {
        w.projection = perspective(60, 1, writes ? 0.01 : 500, 1e6, UPK_CLIP_GL, false);
        w.view.decode_depth = writes ? decode_logarithm : NULL;
        SHOW(quad_facing(1, 500, -1000), quad_facing(2, 500, -1001));
        assert_ids(ask(middle), 1);
        assert_z(-1000, 0.5);
    }
}

TEST(the_same_pixels_are_hit_far_from_the_origin_and_at_any_scale)
{
    EACH_WAY(NULL)
    {
        for (int power = -6; power <= 6; power += 3) {
            float scale = powf(10, (float)power);
            w.view.origin = (upk_vec3){300000, 0, power ? 0 : 3e9};
            w.projection = perspective(90, 90.0 / 70, scale, 100 * scale, UPK_CLIP_GL, false);
            SHOW(quad_facing(1, scale, -5 * scale));
            assert_miss(click(37, 35));
            assert_miss(click(52, 35));
            assert_ids(click(38, 35), 1);
            assert_ids(click(51, 35), 1);
            assert_z(w.view.origin.z - 5 * scale, 1e-3 * scale);
        }
    }
}

TEST(a_mirrored_thing_is_culled_as_the_application_culls_it_and_its_normal_faces_the_eye)
{
    glEnable(GL_CULL_FACE);
    EACH_WAY(NULL)
    {
        for (int mirrored = 0; mirrored < 2; mirrored++) {
            glFrontFace(mirrored ? GL_CW : GL_CCW);
            SHOW({1, {-1, 1, -4}, {2}, {0, -2}}, quad_facing(2, 1, -6));
            assert_ids(ask(middle), mirrored ? 1 : 2);
            assert_z(mirrored ? -4 : -6, 1e-3);
            if (upk_gl_get_info(w.gl)->positions)
                assert_vec3(hit_at(result, 0)->normal, 0, 0, 1, 0.01);
        }
    }
}

TEST(nothing_shows_through_the_shared_edges_of_an_oblique_mesh)
{
    EACH_WAY(NULL)
    {
        use_fine_mesh();
        SHOW({1, {-19, -17, -3}, {41, -3, -2.7F}, {1.3F, 37, -3.1F}}, quad_facing(2, 999, -50));
        assert_ids(ask(everything), 1);
        assert_ids(ask((upk_query){.at = middle.at, .radius = 60}), 1);
    }
}

TEST(a_thing_is_picked_where_its_vertex_shader_morphs_and_skins_it)
{
    /* A morph along x, and then a bone's quarter turn about z. */
    EACH_WAY("#define DEFORM position.x += 20.0; position.xy = vec2(-position.y, position.x)")
    {
        look_straight();
        SHOW(quad_facing(1, 3, -5));
        assert_ids(click(45, 15), 1);
        assert_miss(click(65, 35));
        assert_miss(ask(middle));
    }
}

TEST(what_is_behind_a_cut_out_is_picked)
{
    EACH_WAY("#define CUT (position.z > -6.0 && position.x > 0.0)")
    {
        SHOW(quad_facing(1, 1, -5), quad_facing(2, 9, -9));
        assert_ids(click(44, 35), 1);
        assert_ids(click(45, 35), 2);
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
        w.projection = orthographic(9, 7, distances ? 0 : 5, 99, UPK_CLIP_GL, false);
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
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, GL_RGBA8, WORLD_WIDTH, WORLD_HEIGHT);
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

TEST(a_radius_is_round_and_the_nearest_pixel_wins)
{
    EACH_WAY(NULL)
    {
        look_straight();
        SHOW(pixel(2, 23, 23), pixel(1, 24, 20), pixel(3, 25, 25));
        assert_ids(ask((upk_query){.at = {20.5, 20.5}, .radius = 5}), 1, 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            the_first_and_last_rows_are_exact_and_an_area_is_clipped_before_it_is_flipped,
            driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(a_scaled_window_and_an_offset_viewport_find_their_pixel,
                                        driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(
            large_ids_return_whole_over_another_and_the_background_is_none_of_them, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(every_pixel_of_a_steeply_receding_triangle_has_its_one_id,
                                        driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(
            a_thing_deleted_in_flight_is_stale_and_never_the_one_that_took_its_id, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(
            an_answer_is_that_of_its_frame_after_the_camera_moves_and_the_view_shrinks,
            driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(
            a_full_ring_says_busy_and_each_read_in_flight_keeps_its_own_answer, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(
            a_context_lost_with_a_read_in_flight_is_a_loss_and_not_a_miss, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(each_of_512_triangles_gives_its_own_index_beside_a_varying,
                                        driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(
            the_nearer_wins_and_keeps_its_place_with_a_huge_or_infinite_far_plane_and_reversed_z,
            driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(
            an_orthographic_camera_sees_behind_itself_down_to_its_near_plane, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(logarithmic_depth_orders_and_places_far_things,
                                        driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(
            the_same_pixels_are_hit_far_from_the_origin_and_at_any_scale, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(
            a_mirrored_thing_is_culled_as_the_application_culls_it_and_its_normal_faces_the_eye,
            driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(nothing_shows_through_the_shared_edges_of_an_oblique_mesh,
                                        driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(
            a_thing_is_picked_where_its_vertex_shader_morphs_and_skins_it, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(what_is_behind_a_cut_out_is_picked, driver_set_up,
                                        driver_tear_down),
        cmocka_unit_test_setup_teardown(what_is_behind_a_clipped_part_is_picked, driver_set_up,
                                        driver_tear_down),
        cmocka_unit_test_setup_teardown(
            a_slanted_edge_gives_only_its_two_ids_while_multisampled_colours_are_bound,
            driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(a_radius_is_round_and_the_nearest_pixel_wins, driver_set_up,
                                        driver_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
