/* Rays in the queue, against a back end that lists fragments at chosen distances along them. */
#include "tests/support/check.h"

#include <underpick/backend.h>

static struct {
    double distances[3]; /* of ids 1 to 3, which are absent where it is 0 */
    upk_status fate;
    upk_fragment fragments[3];
} fake;

static upk_queue *queue;
static upk_result *result;
static matrix projection;
static upk_view world_view;
static const upk_view flat_view = {100, 80};
static const upk_query shot = {UPK_SHAPE_RAY, .ray = {{3, 4, 5}, {2, 0, 0}}};

static upk_status list_fragments(void *user, const upk_read *read, bool wait, upk_patch *patch)
{
    (void)user;
    (void)wait;
    patch->fragments = fake.fragments;
    for (uint32_t i = 0; i < 3 && fake.distances[i] != 0; i++) {
        upk_vec3 at = shot.ray.origin, place;
        at.x += fake.distances[i];
        assert_ok(upk_view_project_many(read->view, &at, 1, 0, &place));
        fake.fragments[patch->fragment_count++] =
            (upk_fragment){{i + 1}, 0.1F * (float)(i + 1), .slope = {(float)(1 / place.z)}};
    }
    return fake.fate;
}

static int set_up(void **state)
{
    (void)state;
    memset(&fake, 0, sizeof fake);
    projection = perspective(60, 1.25, 0.1, 100, UPK_CLIP_D3D, false);
    world_view = (upk_view){100, 80, .projection = projection.m, UPK_CLIP_D3D};
    upk_backend backend = {list_fragments, .through = true, .rays = true};
    return upk_queue_create(NULL, &backend, &queue) || upk_result_create(NULL, &result);
}

static int tear_down(void **state)
{
    (void)state;
    upk_queue_destroy(queue);
    upk_result_destroy(result);
    return 0;
}

static upk_status next_cause(void)
{
    assert_ok(upk_queue_poll(queue, result));
    return upk_result_ending(result)->cause;
}

static const upk_read *draw(upk_query query)
{
    assert_ok(upk_queue_request(queue, &query, NULL));
    return upk_queue_next_read(queue, &world_view);
}

TEST(a_screen_query_is_drawn_with_a_copy_of_the_view_that_took_it)
{
    matrix before = projection;
    const upk_read *read = draw((upk_query){.at = {5, 5}});
    projection = (matrix){0};
    assert_memory_equal(read->view->projection, before.m, sizeof before.m);
    assert_null(read->view->view_matrix);
}

TEST(the_frustum_of_a_ray_holds_the_ray_and_little_else)
{
    upk_query query = shot;
    query.ray.range = 10;
    const float spheres[][4] = {{2.9F, 4, 5, 0.01F}, {3.1F, 4, 5, 0.01F},  {8, 4.1F, 5, 0.01F},
                                {8, 4, 4.9F, 0.01F}, {12.9F, 4, 5, 0.01F}, {13.1F, 4, 5, 0.01F}};
    uint32_t kept[COUNT_OF(spheres)];
    assert_int_equal(
        upk_cull_spheres(&draw(query)->frustum, spheres[0], COUNT_OF(spheres), 0, kept), 2);
    assert_true(kept[0] == 1 && kept[1] == 4);
}

TEST(a_ray_goes_to_the_first_3d_view_and_is_lost_if_there_is_none)
{
    fake.distances[0] = 7;
    assert_ok(upk_queue_request(queue, &shot, NULL));
    assert_null(upk_queue_next_read(queue, &flat_view));
    world_view.viewport = (upk_irect){500, 0, 10, 10}; /* off screen, which is nothing to a ray */
    assert_non_null(upk_queue_next_read(queue, &world_view));
    assert_null(upk_queue_next_read(queue, &world_view));
    assert_ok(next_cause());
    assert_vec3(hit_at(result, 0)->position, 10, 4, 5, 1e-4);

    assert_ok(upk_queue_request(queue, &shot, NULL));
    assert_null(upk_queue_next_read(queue, &flat_view));
    assert_status(next_cause(), UPK_NO_CAMERA);
}

TEST(a_ray_is_drawn_again_even_after_a_resize)
{
    fake.distances[0] = 7;
    fake.fate = UPK_DRAW_AGAIN;
    draw(shot);
    assert_status(upk_queue_poll(queue, result), UPK_NOT_YET);
    fake.fate = UPK_OK;
    world_view.width = 33;
    assert_non_null(upk_queue_next_read(queue, &world_view));
    assert_ok(next_cause());
    assert_near(hit_at(result, 0)->distance, 7, 1e-4);
}

TEST(a_hovering_ray_is_one_pixel_that_a_poll_answers_and_no_peek_does)
{
    fake.distances[0] = 7;
    assert_ok(upk_queue_hover(queue, &shot, NULL));
    upk_irect rect = upk_queue_next_read(queue, &world_view)->rect;
    assert_true(rect.width == 1 && rect.height == 1);
    assert_ok(next_cause());
    assert_ids(result, 1);
    upk_query point = {.at = {rect.x + 0.5, rect.y + 0.5}};
    assert_status(upk_queue_peek(queue, &world_view, &point, result), UPK_NOT_YET);
    assert_status(upk_queue_peek(queue, &world_view, &shot, result), UPK_UNSUPPORTED);
    assert_status(upk_queue_track(queue, &world_view, &shot, result), UPK_UNSUPPORTED);
}

static int farther_first(void *user, upk_id id)
{
    (void)user;
    return (int)id;
}

TEST(what_is_drawn_beyond_the_range_neither_ranks_nor_hides)
{
    memcpy(fake.distances, (const double[]){2, 4, 6}, sizeof fake.distances);
    upk_query query = shot;
    query.through = query.top_priority = true;
    query.priority = farther_first;
    query.ray.range = 5;
    draw(query);
    assert_ok(next_cause());
    assert_ids(result, 2);

    upk_result *behind = result;
    assert_ok(upk_result_create(NULL, &result));
    query = shot;
    query.ray.range = 1;
    draw(query);
    assert_ok(next_cause());
    assert_miss(result);
    assert_ok(upk_result_merge(result, &query, behind));
    assert_ids(result, 2);
    upk_result_destroy(behind);
}

TEST(what_is_drawn_behind_the_origin_loses_the_ticket)
{
    fake.distances[0] = -1;
    draw(shot);
    assert_status(next_cause(), UPK_BEHIND_RAY);
    assert_int_equal(upk_result_count(result), 0);
}

static double decode_linear(void *user, double depth)
{
    (void)user;
    return 100 * depth;
}

TEST(a_shader_with_its_own_depth_keeps_both_planes_and_needs_perspective)
{
    world_view.decode_depth = decode_linear;
    const float *drawn = draw(shot)->view->projection;
    for (int column = 0; column < 4; column++)
        for (int row = 2; row < 4; row++)
            assert_near(drawn[4 * column + row], projection.m[4 * column + row], 1e-6);
    assert_ok(next_cause());

    projection = orthographic(10, 8, 1, 100, UPK_CLIP_D3D, false);
    assert_null(draw(shot));
    assert_status(next_cause(), UPK_UNSUPPORTED);
}

TEST(a_bad_ray_and_what_pixels_cannot_tell_of_one_are_refused)
{
    upk_query query = shot;
    query.find = UPK_FIND_CROSSINGS;
    assert_status(upk_queue_request(queue, &query, NULL), UPK_UNSUPPORTED);
    assert_status(upk_queue_request(queue, &(upk_query){UPK_SHAPE_RAY}, NULL), UPK_BAD_RAY);
    assert_status(upk_patch_pick(&(upk_patch){0}, &world_view, &shot, result), UPK_UNSUPPORTED);
}

#define QUEUE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        QUEUE_TEST(a_screen_query_is_drawn_with_a_copy_of_the_view_that_took_it),
        QUEUE_TEST(the_frustum_of_a_ray_holds_the_ray_and_little_else),
        QUEUE_TEST(a_ray_goes_to_the_first_3d_view_and_is_lost_if_there_is_none),
        QUEUE_TEST(a_ray_is_drawn_again_even_after_a_resize),
        QUEUE_TEST(a_hovering_ray_is_one_pixel_that_a_poll_answers_and_no_peek_does),
        QUEUE_TEST(what_is_drawn_beyond_the_range_neither_ranks_nor_hides),
        QUEUE_TEST(what_is_drawn_behind_the_origin_loses_the_ticket),
        QUEUE_TEST(a_shader_with_its_own_depth_keeps_both_planes_and_needs_perspective),
        QUEUE_TEST(a_bad_ray_and_what_pixels_cannot_tell_of_one_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
