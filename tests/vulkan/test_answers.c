/* Answers under what only Vulkan has: its memory, formats, and ways of flipping y. */
#include "tests/conformance/reference.h"
#include "tests/vulkan/app.h"

static const upk_result *pick_for_reference(void *user, upk_query query)
{
    (void)user;
    return app_ask(query);
}

static void check_random_queries(uint64_t seed, int count)
{
    drawing before = app.drawing;
    drawing_scatter(&app.drawing, seed);
    app.drawing.projection = orthographic(18, 14, -5, 60, app.drawing.view.clip, false);
    app.cull = false;
    EACH_METHOD (method) {
        app_start(method);
        reference_check(&(reference_trial){&app.drawing, pick_for_reference, NULL, seed, count,
                                           .fields = UPK_FIELD_POSITION});
    }
    app.drawing = before;
    app.cull = true;
}

TEST(non_coherent_memory_is_invalidated_before_it_is_read)
{
    driver.non_coherent = true;
    check_random_queries(2, 24);
    assert_true(driver.invalidations > 0);
}

/* A quad on the plane z = -10 + y / 2, from near the top right of a perspective view. */
static void assert_on_tilted_quad(double tolerance)
{
    app.quads[0] = (quad){5, {1, 1, -9.5F}, {5}, {0, 3, 1.5F}};
    app.drawing.count = 1;
    upk_ray ray;
    assert_ok(upk_view_ray(&app.drawing.view, (upk_vec2){110.5, 30.5}, &ray));
    double t = (-10 + ray.origin.y / 2 - ray.origin.z) / (ray.direction.z - ray.direction.y / 2);
    const upk_hit *hit = hit_at(app_ask(point(110, 30)), 0);
    assert_int_equal(hit->id, 5);
    assert_vec3(hit->position, ray.origin.x + t * ray.direction.x,
                ray.origin.y + t * ray.direction.y, ray.origin.z + t * ray.direction.z, tolerance);
    assert_vec3(hit->normal, 0, -0.5 / sqrt(1.25), 1 / sqrt(1.25), 20 * tolerance);
}

static void use_perspective(upk_clip clip, double far_plane, bool reversed)
{
    app.drawing.projection = perspective(60, (double)WIDTH / HEIGHT, 4, far_plane, clip, reversed);
    app.drawing.view.clip = clip;
    app.drawing.view.reversed_z = reversed;
}

/* Aims a ray from elsewhere at what a click finds. Back faces are culled, so it needs the winding.
 */
static void assert_ray_meets_the_same(upk_query click)
{
    upk_hit seen = *hit_at(app_ask(click), 0);
    upk_vec3 from = {0.5, -0.25, 1}, to = seen.position;
    upk_query shot = {UPK_SHAPE_RAY, .ray = {from, {to.x - from.x, to.y - from.y, to.z - from.z}}};
    const upk_hit *hit = hit_at(app_ask(shot), 0);
    assert_vec3(hit->position, to.x, to.y, to.z, 2e-3);
    assert_vec3(hit->normal, seen.normal.x, seen.normal.y, seen.normal.z, 0.01);
}

TEST(each_way_of_flipping_y_gives_the_same_pixels_and_normals)
{
    static const struct {
        upk_clip clip;
        upk_vulkan_flip flip;
        bool bottom_up;
    } ways[] = {{UPK_CLIP_VULKAN},
                {UPK_CLIP_D3D, UPK_VULKAN_FLIP_VIEWPORT},
                {UPK_CLIP_D3D, UPK_VULKAN_FLIP_SHADER},
                {UPK_CLIP_D3D, .bottom_up = true},
                {UPK_CLIP_VULKAN, UPK_VULKAN_FLIP_VIEWPORT, true},
                {UPK_CLIP_VULKAN, UPK_VULKAN_FLIP_SHADER, true}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        app.desc.flip = ways[i].flip;
        app.desc.bottom_up = ways[i].bottom_up;
        app.drawing.view.flipped_y = ways[i].flip;
        app.drawing.view.viewport = (upk_irect){0};
        app.drawing.view.clip = ways[i].clip;
        check_random_queries(10 + i, 12);

        use_perspective(ways[i].clip, 50, false);
        app.drawing.view.viewport = (upk_irect){10, 4, 140, 80};
        EACH_METHOD (method) {
            app_start(method);
            assert_on_tilted_quad(1e-3);
        }
        app.desc.rays = true;
        app_start(UPK_VULKAN_PASS);
        assert_ray_meets_the_same(point(110, 30));
        app.desc.rays = false;
    }
}

TEST(d16_d24_and_d32_give_positions_with_or_without_stencil)
{
    static const VkFormat formats[] = {VK_FORMAT_D16_UNORM, VK_FORMAT_X8_D24_UNORM_PACK32,
                                       VK_FORMAT_D24_UNORM_S8_UINT, VK_FORMAT_D32_SFLOAT,
                                       VK_FORMAT_D32_SFLOAT_S8_UINT};
    use_perspective(UPK_CLIP_VULKAN, 50, false);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (!app_has_depth_format(formats[i]))
            continue;
        app.formats[1] = formats[i];
        app_start(UPK_VULKAN_CAPTURE);
        assert_on_tilted_quad(i ? 1e-3 : 2e-3);
    }
    app.source.depths = (upk_vulkan_image){0};
    const upk_hit *hit = hit_at(app_ask(point(110, 30)), 0);
    assert_false((hit->exact | hit->estimated) & UPK_FIELD_POSITION);
}

TEST(a_pass_has_a_stencil_only_if_asked_and_falls_back_on_d24)
{
    static const VkFormat formats[] = {VK_FORMAT_D32_SFLOAT, VK_FORMAT_D32_SFLOAT_S8_UINT,
                                       VK_FORMAT_X8_D24_UNORM_PACK32, VK_FORMAT_D24_UNORM_S8_UINT};
    use_perspective(UPK_CLIP_VULKAN, 50, false);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (!app_has_depth_format(formats[i]))
            continue;
        app.desc.stencil = i % 2;
        driver.no_float_depth = i / 2;
        app_start(UPK_VULKAN_PASS);
        assert_int_equal(driver.depth_format, formats[i]);
        assert_on_tilted_quad(1e-3);
    }
}

static void assert_moved(const upk_vulkan_pass *pass, VkRect2D scissor, VkRect2D wanted)
{
    VkRect2D moved = upk_vulkan_move_scissor(pass, scissor);
    assert_memory_equal(&moved, &wanted, sizeof moved);
}

TEST(the_offset_counts_rows_as_images_do_and_any_scissor_is_cut_to_the_pass)
{
    app.desc.bottom_up = true;
    app.drawing.view.clip = UPK_CLIP_D3D;
    app.drawing.projection = orthographic(WIDTH, HEIGHT, 1, 100, UPK_CLIP_D3D, false);
    app_start(UPK_VULKAN_PASS);
    app_request((upk_query){UPK_SHAPE_RECT, {10, 20}, {40, 30}});
    upk_vulkan_frame frame = gpu_begin(&app.gpu);
    const upk_vulkan_pass *pass = upk_vulkan_next_pass(app.picker, &frame, &app.drawing.view);
    assert_int_equal(pass->offset.x, 10);
    assert_int_equal(pass->offset.y, HEIGHT - 30);
    assert_moved(pass, (VkRect2D){{15, 60}, {99, 12}}, (VkRect2D){{5, 0}, {25, 2}});
    assert_moved(pass, (VkRect2D){{0, 0}, {UINT32_MAX, INT32_MAX}}, pass->scissor);
    assert_moved(pass, (VkRect2D){{INT32_MAX, 0}, {9, 9}}, (VkRect2D){{30, 0}});
    assert_moved(NULL, pass->scissor, (VkRect2D){0});
    assert_null(upk_vulkan_next_pass(app.picker, &frame, &app.drawing.view));
    gpu_submit(&app.gpu, frame, VK_NULL_HANDLE);
}

TEST(large_ids_come_back_whole_in_each_format)
{
    static const upk_id ids[] = {70000, 0x800001, 0x1000001, 0x80000005, 0xFEDCBA9876543210};
    static const VkFormat formats[] = {VK_FORMAT_R32_UINT, VK_FORMAT_R32G32_UINT,
                                       VK_FORMAT_R32G32B32A32_UINT, VK_FORMAT_UNDEFINED};
    for (int i = 0; i < 5; i++)
        app_add(ids[i], (upk_irect){9 * i, 0, 9, 9}, 5);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        app.formats[0] = formats[i];
        app_start(formats[i] ? UPK_VULKAN_CAPTURE : UPK_VULKAN_PASS);
        assert_ids(app_ask((upk_query){UPK_SHAPE_RECT, .to = {36, 9}}), ids[0], ids[1], ids[2],
                   ids[3]);
        assert_ids(app_ask(point(40, 4)), i ? ids[4] : (uint32_t)ids[4]);
    }
}

TEST(a_capture_follows_the_encoding_and_background_of_its_source)
{
    app_add(0x500000003, (upk_irect){0, 0, 9, 9}, 5);
    app_start(UPK_VULKAN_CAPTURE);
    app.source.encoding = UPK_ENCODING_PAIR;
    assert_ids(app_ask(point(4, 4)), upk_id_pair(3, 5));
    app.source.background[0] = 3;
    app.source.background[1] = 5;
    assert_miss(app_ask(point(4, 4)));
}

TEST(a_capture_reads_the_level_and_layer_that_it_is_given)
{
    upk_vulkan_image ids = {.format = VK_FORMAT_R32_UINT,
                            {WIDTH, HEIGHT},
                            VK_SAMPLE_COUNT_1_BIT,
                            VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                            .level = 1,
                            .layer = 2};
    VkImageCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              .imageType = VK_IMAGE_TYPE_2D,
                              ids.format,
                              {2 * WIDTH, 2 * HEIGHT, 1},
                              .mipLevels = 2,
                              .arrayLayers = 3,
                              ids.samples,
                              .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                       VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    assert_true(GPU_CREATE(&app.gpu, Image, IMAGE, &info, &ids.image));
    gpu_back_image(&app.gpu, ids.image);
    app_start(UPK_VULKAN_CAPTURE);

    upk_vulkan_frame frame = gpu_begin(&app.gpu);
    VkImageMemoryBarrier barrier = {
        VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER, .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .newLayout = ids.layout, .image = ids.image,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, ids.level, 1, ids.layer, 1}};
    vkCmdPipelineBarrier(frame.commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                         VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
    vkCmdClearColorImage(frame.commands, ids.image, ids.layout,
                         &(VkClearColorValue){.uint32 = {77}}, 1, &barrier.subresourceRange);
    gpu_submit(&app.gpu, frame, VK_NULL_HANDLE);
    app.source = (upk_vulkan_source){ids, .encoding = UPK_ENCODING_32};
    assert_ids(app_ask(everything()), 77);
}

TEST(hits_have_no_primitive_if_the_shader_does_without)
{
    app_add(1, (upk_irect){0, 0, 40, 40}, 5);
    app.plain_shader = true;
    app_start(UPK_VULKAN_PASS);
    assert_false(hit_at(app_ask(point(37, 2)), 0)->exact & UPK_FIELD_PRIMITIVE);
}

TEST(picks_pass_through_what_is_ignored)
{
    app_add(1, (upk_irect){0, 0, 30, 9}, 9);
    app_add(UPK_NONE, (upk_irect){0, 0, 10, 9}, 5);
    app_add(2, (upk_irect){20, 0, 10, 9}, 5);
    upk_query ignoring = {.at = {25, 4}, .ignore = 2};
    EACH_METHOD (method) {
        app_start(method);
        assert_ids(app_ask(point(5, 4)), 1);
        if (method == UPK_VULKAN_PASS)
            assert_ids(app_ask(ignoring), 1);
        else
            assert_status(upk_queue_request(app.queue, &ignoring, NULL), UPK_NO_FILTERS);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(non_coherent_memory_is_invalidated_before_it_is_read,
                                        app_set_up, app_tear_down),
        cmocka_unit_test_setup_teardown(each_way_of_flipping_y_gives_the_same_pixels_and_normals,
                                        app_set_up, app_tear_down),
        cmocka_unit_test_setup_teardown(d16_d24_and_d32_give_positions_with_or_without_stencil,
                                        app_set_up, app_tear_down),
        cmocka_unit_test_setup_teardown(a_pass_has_a_stencil_only_if_asked_and_falls_back_on_d24,
                                        app_set_up, app_tear_down),
        cmocka_unit_test_setup_teardown(
            the_offset_counts_rows_as_images_do_and_any_scissor_is_cut_to_the_pass, app_set_up,
            app_tear_down),
        cmocka_unit_test_setup_teardown(large_ids_come_back_whole_in_each_format, app_set_up,
                                        app_tear_down),
        cmocka_unit_test_setup_teardown(a_capture_follows_the_encoding_and_background_of_its_source,
                                        app_set_up, app_tear_down),
        cmocka_unit_test_setup_teardown(a_capture_reads_the_level_and_layer_that_it_is_given,
                                        app_set_up, app_tear_down),
        cmocka_unit_test_setup_teardown(hits_have_no_primitive_if_the_shader_does_without,
                                        app_set_up, app_tear_down),
        cmocka_unit_test_setup_teardown(picks_pass_through_what_is_ignored, app_set_up,
                                        app_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
