#include "tests/support/check.h"

static upk_ray ray_at(const upk_view *view, double x, double y)
{
    upk_ray ray;
    assert_ok(upk_view_ray(view, (upk_vec2){x, y}, &ray));
    return ray;
}

TEST(every_clip_convention_gives_the_same_ray)
{
    for (int i = 0; i < 6; i++) {
        upk_clip clip = (upk_clip)(UPK_CLIP_GL + i / 2);
        matrix projection = perspective(90, 2, 1, 101, clip, i % 2);
        upk_view view = {200, 100, .projection = projection.m, .clip = clip, .reversed_z = i % 2};
        upk_ray ray = ray_at(&view, 200, 0);
        assert_vec3(ray.origin, 2, 1, -1, 1e-5);
        assert_vec3(ray.direction, 2 / sqrt(6), 1 / sqrt(6), -1 / sqrt(6), 1e-6);
        assert_near(ray.range, 100 * sqrt(6), 1e-2);
    }
}

TEST(a_huge_or_infinite_far_plane_does_not_bend_the_ray)
{
    const double far_planes[] = {1e8, INFINITY};
    for (int i = 0; i < 4; i++) {
        matrix projection = perspective(60, 1, 1, far_planes[i / 2], UPK_CLIP_D3D, i % 2);
        upk_view view = {64, 64, .projection = projection.m, .clip = UPK_CLIP_D3D,
                         .reversed_z = i % 2};
        upk_ray ray = ray_at(&view, 32, 32);
        assert_vec3(ray.direction, 0, 0, -1, 1e-12);
        assert_true(ray.range > 9e7);
    }
}

TEST(orthographic_rays_are_parallel_and_may_start_behind_the_camera)
{
    for (int reversed = 0; reversed < 2; reversed++) {
        matrix projection = orthographic(20, 10, -100, 100, UPK_CLIP_GL, reversed);
        upk_view view = {200, 100, .projection = projection.m, .clip = UPK_CLIP_GL,
                         .reversed_z = reversed};
        upk_ray ray = ray_at(&view, 0, 100);
        assert_vec3(ray.origin, -10, -5, 100, 1e-4);
        assert_vec3(ray.direction, 0, 0, -1, 1e-12);
        assert_near(ray.range, 200, 1e-4);
    }
}

TEST(a_point_on_a_ray_projects_back_to_its_place)
{
    uint64_t seed = 1;
    for (int i = 0; i < 200; i++) {
        matrix projection = i % 2 ? perspective(50, 1.3, 0.1, 90, UPK_CLIP_GL, false)
                                  : orthographic(9, 7, 1, 50, UPK_CLIP_GL, false);
        projection.m[8] = random_between(&seed, -0.5F, 0.5F); /* oblique */
        matrix to_eye = look_at((upk_vec3){random_between(&seed, 1, 9), 4, 5}, (upk_vec3){0});
        upk_view view = {640,
                         480,
                         {800, 600},
                         {100, 50, 300, 200},
                         to_eye.m,
                         projection.m,
                         UPK_CLIP_GL,

                         .origin = {3e5, -6e6, 0}};
        upk_vec2 at = {random_between(&seed, 0, 800), random_between(&seed, 0, 600)}, back;
        upk_ray ray = ray_at(&view, at.x, at.y);
        upk_vec3 point = {ray.origin.x + 7 * ray.direction.x, ray.origin.y + 7 * ray.direction.y,
                          ray.origin.z + 7 * ray.direction.z};
        assert_ok(upk_view_project(&view, point, &back));
        assert_near(back.x, at.x, 1e-6);
        assert_near(back.y, at.y, 1e-6);
    }
}

TEST(the_middle_of_an_offset_viewport_looks_straight_ahead)
{
    matrix projection = perspective(60, 1, 1, 10, UPK_CLIP_GL, false);
    upk_view view = {800, 600, .viewport = {400, 0, 400, 600}, .projection = projection.m,
                     .clip = UPK_CLIP_GL};
    assert_vec3(ray_at(&view, 600, 300).direction, 0, 0, -1, 1e-12);
    upk_vec2 at;
    assert_status(upk_view_project(&view, (upk_vec3){0, 0, 1}, &at), UPK_OUTSIDE);
}

TEST(a_2d_view_pans_and_zooms_in_window_units)
{
    upk_view view = {1600, 1200, {800, 600}, {200, 0, 1400, 1200}, .origin = {50, 60}, .zoom = 4};
    upk_vec2 at;
    assert_ok(upk_view_project(&view, (upk_vec3){60, 65}, &at));
    assert_near(at.x, 140, 0);
    assert_near(at.y, 20, 0);
}

TEST(each_bad_view_has_its_own_status)
{
    matrix good = perspective(60, 1, 1, 10, UPK_CLIP_GL, false), flat = good, no_depth = good,
           nan = good;
    flat.m[0] = 0;
    no_depth.m[14] = 0;
    nan.m[3] = NAN;
    const struct {
        upk_view view;
        upk_status status;
    } cases[] = {
        {{0, 8}, UPK_BAD_VIEW_SIZE},
        {{8, 40000}, UPK_BAD_VIEW_SIZE},
        {{8, 8, {NAN, 8}}, UPK_BAD_VIEW_SIZE},
        {{8, 8, .viewport = {0, 0, -1, 8}}, UPK_BAD_VIEW_SIZE},
        {{8, 8, .zoom = -1}, UPK_BAD_ZOOM},
        {{8, 8, .origin = {INFINITY}}, UPK_BAD_COORDINATE},
        {{8, 8}, UPK_NO_CAMERA},
        {{8, 8, .projection = good.m}, UPK_NO_CLIP},
        {{8, 8, .projection = good.m, .clip = (upk_clip)9}, UPK_BAD_ENUM},
        {{8, 8, .projection = nan.m, .clip = UPK_CLIP_GL}, UPK_BAD_MATRIX},
        {{8, 8, .projection = flat.m, .clip = UPK_CLIP_GL}, UPK_SINGULAR_MATRIX},
        {{8, 8, .projection = no_depth.m, .clip = UPK_CLIP_GL}, UPK_SINGULAR_MATRIX},
        {{8, 8, .projection = good.m, .clip = UPK_CLIP_GL, .reversed_z = true},
         UPK_WRONG_REVERSED_Z},
    };
    upk_ray ray;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_status(upk_view_ray(&cases[i].view, (upk_vec2){1, 1}, &ray), cases[i].status);
    upk_view view = {8, 8, .projection = good.m, .clip = UPK_CLIP_GL};
    assert_status(upk_view_ray(&view, (upk_vec2){NAN, 1}, &ray), UPK_BAD_COORDINATE);
    assert_status(upk_view_ray(NULL, (upk_vec2){1, 1}, &ray), UPK_NULL_ARGUMENT);
}

TEST(a_view_matrix_stored_by_rows_is_refused)
{
    const float by_rows[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, -5, 0, 0, 0, 1};
    matrix projection = perspective(90, 1, 1, 101, UPK_CLIP_GL, false);
    upk_view view = {64, 64, .view_matrix = by_rows, projection.m, UPK_CLIP_GL};
    assert_status(upk_view_ray(&view, (upk_vec2){0}, &(upk_ray){0}), UPK_TRANSPOSED_VIEW);
}

TEST(no_two_statuses_share_a_sentence)
{
    const char *unknown = upk_status_text((upk_status)9999), *seen[2000];
    size_t count = 0;
    for (int status = 0; status < 2000; status++) {
        const char *text = upk_status_text((upk_status)status);
        for (size_t i = 0; text != unknown && i < count; i++)
            assert_string_not_equal(text, seen[i]);
        if (text != unknown)
            seen[count++] = text;
    }
    assert_true(count > 40);
}

TEST(the_pair_of_zeros_is_a_thing)
{
    assert_true(upk_id_pair(0, 0) != UPK_NONE);
    upk_id id = upk_id_pair(7, UINT32_MAX);
    assert_int_equal(upk_id_model(id), 7);
    assert_int_equal(upk_id_instance(id), UINT32_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_clip_convention_gives_the_same_ray),
        cmocka_unit_test(a_huge_or_infinite_far_plane_does_not_bend_the_ray),
        cmocka_unit_test(orthographic_rays_are_parallel_and_may_start_behind_the_camera),
        cmocka_unit_test(a_point_on_a_ray_projects_back_to_its_place),
        cmocka_unit_test(the_middle_of_an_offset_viewport_looks_straight_ahead),
        cmocka_unit_test(a_2d_view_pans_and_zooms_in_window_units),
        cmocka_unit_test(each_bad_view_has_its_own_status),
        cmocka_unit_test(a_view_matrix_stored_by_rows_is_refused),
        cmocka_unit_test(no_two_statuses_share_a_sentence),
        cmocka_unit_test(the_pair_of_zeros_is_a_thing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
