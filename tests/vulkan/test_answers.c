/* What both methods answer, against what was drawn. */
#include "tests/vulkan/rig.h"

static upk_id painted_at(int x, int y)
{
    float across = (float)x + 0.5F - WIDTH / 2.0F, up = HEIGHT / 2.0F - (float)y - 0.5F;
    const card *front = NULL;
    for (const card *it = rig.cards; it < rig.cards + rig.card_count; it++)
        if (across > it->left && across < it->right && up > it->bottom && up < it->top &&
            (!front || it->z > front->z))
            front = it;
    return front ? front->id : UPK_NONE;
}

static void assert_as_painted(const upk_query *query, const upk_result *result)
{
    uint64_t wanted = 0, found = 0;
    double offset;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            if (query_holds(query, x, y, &offset))
                wanted |= (uint64_t)1 << painted_at(x, y);
    assert_ok(upk_result_ending(result)->cause);
    for (size_t i = 0; i < upk_result_count(result); i++) {
        const upk_hit *hit = hit_at(result, i);
        assert_int_equal(hit->id, painted_at(hit->pixel.x, hit->pixel.y));
        found |= (uint64_t)1 << hit->id;
    }
    assert_int_equal(found, wanted & ~(uint64_t)1);
}

/* Four queries share each frame. */
static void compare_with_painter(uint64_t seed, int frames)
{
    rig.card_count = 0;
    for (int i = 1; i <= 24; i++)
        rig_add((upk_id)i,
                (upk_irect){random_below(&seed, WIDTH) - 9, random_below(&seed, HEIGHT) - 9,
                            1 + random_below(&seed, 50), 1 + random_below(&seed, 40)},
                (float)(2 + i * 7 % 25));
    rig.desc.queue.ring = 4;
    EACH_METHOD (method) {
        rig_start(method);
        for (int frame = 0; frame < frames; frame++) {
            struct {
                upk_query query;
                upk_vec2 points[8];
            } asked[4];
            for (int i = 0; i < 4; i++)
                rig_request(asked[i].query =
                                random_query(&seed, i, WIDTH, HEIGHT, asked[i].points));
            rig_frame();
            rig_finish();
            for (int i = 0; i < 4; i++)
                assert_as_painted(&asked[i].query, rig_poll());
        }
    }
}

TEST(random_queries_agree_with_a_painter)
{
    compare_with_painter(1, 12);
}

TEST(non_coherent_memory_is_invalidated_before_it_is_read)
{
    driver.non_coherent = true;
    compare_with_painter(2, 6);
    assert_true(driver.invalidations > 0);
}

/* A card on the plane z = -10 + y / 2, from near the top right of a perspective view. */
static void assert_on_tilted_card(double tolerance)
{
    rig.cards[0] = (card){1, 1, 6, 4, 5, -10, 0.5F};
    rig.card_count = 1;
    upk_ray ray;
    assert_ok(upk_view_ray(&rig.view, (upk_vec2){110.5, 30.5}, &ray));
    double t = (-10 + ray.origin.y / 2 - ray.origin.z) / (ray.direction.z - ray.direction.y / 2);
    const upk_hit *hit = hit_at(rig_ask(point(110, 30)), 0);
    assert_int_equal(hit->id, 5);
    assert_vec3(hit->position, ray.origin.x + t * ray.direction.x,
                ray.origin.y + t * ray.direction.y, ray.origin.z + t * ray.direction.z, tolerance);
    assert_vec3(hit->normal, 0, -0.5 / sqrt(1.25), 1 / sqrt(1.25), 20 * tolerance);
}

static void use_perspective(upk_clip clip, double far_plane, bool reversed)
{
    rig.projection = perspective(60, (double)WIDTH / HEIGHT, 4, far_plane, clip, reversed);
    rig.view.clip = clip;
    rig.view.reversed_z = reversed;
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
        rig.desc.flip = ways[i].flip;
        rig.desc.bottom_up = ways[i].bottom_up;
        rig.view.flipped_y = ways[i].flip;
        rig.view.viewport = (upk_irect){0};
        rig.view.clip = ways[i].clip;
        rig.projection = orthographic(WIDTH, HEIGHT, 1, 100, ways[i].clip, false);
        compare_with_painter(10 + i, 2);

        use_perspective(ways[i].clip, 50, false);
        rig.view.viewport = (upk_irect){10, 4, 140, 80};
        EACH_METHOD (method) {
            rig_start(method);
            assert_on_tilted_card(1e-3);
        }
    }
}

TEST(the_first_and_last_rows_and_columns_are_exact)
{
    rig_add(1, (upk_irect){0, 0, 1, 1}, 5);
    rig_add(2, (upk_irect){WIDTH - 1, HEIGHT - 1, 1, 1}, 5);
    EACH_METHOD (method) {
        rig_start(method);
        assert_ids(rig_ask(point(0.99, 0.99)), 1);
        assert_miss(rig_ask(point(0, 1)));
        assert_ids(rig_ask(point(WIDTH - 1, HEIGHT - 0.01)), 2);
        assert_miss(rig_ask(point(WIDTH - 1, HEIGHT - 1.01)));
    }
}

TEST(a_query_beyond_the_image_reads_only_what_is_inside)
{
    rig_add(1, (upk_irect){-50, -50, 500, 500}, 5);
    EACH_METHOD (method) {
        rig_start(method);
        assert_miss(rig_ask(point(WIDTH, 5)));
        assert_miss(rig_ask((upk_query){UPK_SHAPE_RECT, {-30, -30}, {-1, 500}}));
        assert_ids(rig_ask(everything()), 1);
        assert_ids(rig_ask((upk_query){.at = {WIDTH - 1, HEIGHT - 1}, .radius = 30}), 1);
    }
}

TEST(a_scaled_window_and_an_offset_viewport_find_their_pixel)
{
    rig.view.window = (upk_vec2){WIDTH * 1.25, HEIGHT * 1.25};
    rig.view.viewport = (upk_irect){WIDTH / 2, 0, WIDTH / 2, HEIGHT};
    rig_add(1, (upk_irect){-50, -50, 500, 500}, 9);
    rig_add(2, (upk_irect){WIDTH / 2, HEIGHT / 2, 2, 1}, 5);
    EACH_METHOD (method) {
        rig_start(method);
        assert_ids(rig_ask(point(150, 62.5)), 2);
        assert_ids(rig_ask(point(149.9, 62.5)), 1);
        assert_miss(rig_ask(point(99.9, 62.5)));
    }
}

TEST(d16_d24_and_d32_give_positions_with_or_without_stencil)
{
    static const VkFormat formats[] = {VK_FORMAT_D16_UNORM, VK_FORMAT_X8_D24_UNORM_PACK32,
                                       VK_FORMAT_D24_UNORM_S8_UINT, VK_FORMAT_D32_SFLOAT,
                                       VK_FORMAT_D32_SFLOAT_S8_UINT};
    use_perspective(UPK_CLIP_VULKAN, 50, false);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        rig.formats[1] = formats[i];
        rig_start(UPK_VULKAN_CAPTURE);
        assert_on_tilted_card(i ? 1e-3 : 2e-3);
    }
    rig.source.depths = (upk_vulkan_image){0};
    const upk_hit *hit = hit_at(rig_ask(point(110, 30)), 0);
    assert_false((hit->exact | hit->estimated) & UPK_FIELD_POSITION);
}

TEST(a_pass_falls_back_on_d24)
{
    driver.no_float_depth = true;
    use_perspective(UPK_CLIP_VULKAN, 50, false);
    rig_start(UPK_VULKAN_PASS);
    assert_int_equal(driver.depth_format, VK_FORMAT_X8_D24_UNORM_PACK32);
    assert_on_tilted_card(1e-3);
}

TEST(reversed_z_with_no_far_plane_keeps_the_nearer)
{
    use_perspective(UPK_CLIP_VULKAN, INFINITY, true);
    EACH_METHOD (method) {
        rig_start(method);
        assert_on_tilted_card(1e-3);
        rig.cards[rig.card_count++] = (card){-99, -99, 99, 99, 6, -20};
        assert_ids(rig_ask(point(110, 30)), 5);
        assert_ids(rig_ask(point(10, 90)), 6);
    }
}

TEST(large_ids_come_back_whole_in_each_format)
{
    static const upk_id ids[] = {70000, 0x800001, 0x1000001, 0x80000005, 0xFEDCBA9876543210};
    static const VkFormat formats[] = {VK_FORMAT_R32_UINT, VK_FORMAT_R32G32_UINT,
                                       VK_FORMAT_R32G32B32A32_UINT, VK_FORMAT_UNDEFINED};
    for (int i = 0; i < 5; i++)
        rig_add(ids[i], (upk_irect){9 * i, 0, 9, 9}, 5);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        rig.formats[0] = formats[i];
        rig_start(formats[i] ? UPK_VULKAN_CAPTURE : UPK_VULKAN_PASS);
        assert_ids(rig_ask((upk_query){UPK_SHAPE_RECT, .to = {36, 9}}), ids[0], ids[1], ids[2],
                   ids[3]);
        assert_ids(rig_ask(point(40, 4)), i ? ids[4] : (uint32_t)ids[4]);
    }
}

TEST(a_capture_follows_the_encoding_and_background_of_its_source)
{
    rig_add(0x500000003, (upk_irect){0, 0, 9, 9}, 5);
    rig_start(UPK_VULKAN_CAPTURE);
    rig.source.encoding = UPK_ENCODING_PAIR;
    assert_ids(rig_ask(point(4, 4)), upk_id_pair(3, 5));
    rig.source.background[0] = 3;
    rig.source.background[1] = 5;
    assert_miss(rig_ask(point(4, 4)));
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
    assert_true(GPU_CREATE(&rig.gpu, Image, IMAGE, &info, &ids.image));
    gpu_back_image(&rig.gpu, ids.image);
    rig_start(UPK_VULKAN_CAPTURE);

    upk_vulkan_frame frame = gpu_begin(&rig.gpu);
    VkImageMemoryBarrier barrier = {
        VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER, .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .newLayout = ids.layout, .image = ids.image,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, ids.level, 1, ids.layer, 1}};
    vkCmdPipelineBarrier(frame.commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                         VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
    vkCmdClearColorImage(frame.commands, ids.image, ids.layout,
                         &(VkClearColorValue){.uint32 = {77}}, 1, &barrier.subresourceRange);
    gpu_submit(&rig.gpu, frame, VK_NULL_HANDLE);
    rig.source = (upk_vulkan_source){ids, .encoding = UPK_ENCODING_32};
    assert_ids(rig_ask(everything()), 77);
}

TEST(hits_have_a_primitive_unless_the_shader_does_without)
{
    rig_add(1, (upk_irect){0, 0, 40, 40}, 5);
    EACH_METHOD (method) {
        rig_start(method);
        assert_int_equal(hit_at(rig_ask(point(2, 37)), 0)->primitive, 0);
        assert_int_equal(hit_at(rig_ask(point(37, 2)), 0)->primitive, 1);
    }
    rig.plain_shader = true;
    rig_start(UPK_VULKAN_PASS);
    assert_false(hit_at(rig_ask(point(37, 2)), 0)->exact & UPK_FIELD_PRIMITIVE);
}

TEST(picks_pass_through_what_is_ignored_and_stop_at_a_blocker)
{
    rig_add(1, (upk_irect){0, 0, 30, 9}, 9);
    rig_add(UPK_NONE, (upk_irect){0, 0, 10, 9}, 5);
    rig_add(UPK_BLOCKER, (upk_irect){10, 0, 10, 9}, 5);
    rig_add(2, (upk_irect){20, 0, 10, 9}, 5);
    upk_query ignoring = {.at = {25, 4}, .ignore = 2}, through = {.through = true};
    EACH_METHOD (method) {
        rig_start(method);
        assert_ids(rig_ask(point(5, 4)), 1);
        assert_miss(rig_ask(point(15, 4)));
        assert_non_null(upk_result_blocker(rig.result));
        assert_status(upk_queue_request(rig.queue, &through, NULL), UPK_UNSUPPORTED);
        if (method == UPK_VULKAN_PASS)
            assert_ids(rig_ask(ignoring), 1);
        else
            assert_status(upk_queue_request(rig.queue, &ignoring, NULL), UPK_NO_FILTERS);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(random_queries_agree_with_a_painter, rig_set_up,
                                        rig_tear_down),
        cmocka_unit_test_setup_teardown(non_coherent_memory_is_invalidated_before_it_is_read,
                                        rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(each_way_of_flipping_y_gives_the_same_pixels_and_normals,
                                        rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(the_first_and_last_rows_and_columns_are_exact, rig_set_up,
                                        rig_tear_down),
        cmocka_unit_test_setup_teardown(a_query_beyond_the_image_reads_only_what_is_inside,
                                        rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(a_scaled_window_and_an_offset_viewport_find_their_pixel,
                                        rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(d16_d24_and_d32_give_positions_with_or_without_stencil,
                                        rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(a_pass_falls_back_on_d24, rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(reversed_z_with_no_far_plane_keeps_the_nearer, rig_set_up,
                                        rig_tear_down),
        cmocka_unit_test_setup_teardown(large_ids_come_back_whole_in_each_format, rig_set_up,
                                        rig_tear_down),
        cmocka_unit_test_setup_teardown(a_capture_follows_the_encoding_and_background_of_its_source,
                                        rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(a_capture_reads_the_level_and_layer_that_it_is_given,
                                        rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(hits_have_a_primitive_unless_the_shader_does_without,
                                        rig_set_up, rig_tear_down),
        cmocka_unit_test_setup_teardown(picks_pass_through_what_is_ignored_and_stop_at_a_blocker,
                                        rig_set_up, rig_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
