#include "tests/support/check.h"

enum {
    COUNT = 5003,
    FLOATS = 9
};

/* How far inside the frustum's least friendly plane a bound reaches, in double precision. */
static double least_reach(const upk_frustum *frustum, const float *bound, bool rect)
{
    double least = INFINITY;
    for (int i = 0; i < 6; i++) {
        const float *plane = frustum->planes[i];
        double reach = rect ? plane[3] : (double)plane[3] + bound[3];
        for (int axis = 0; axis < 3; axis++)
            reach += fmax((double)plane[axis] * bound[axis],
                          (double)plane[axis] * bound[rect ? axis + 3 : axis]);
        least = fmin(least, reach);
    }
    return least;
}

static upk_view side_view(void)
{
    static matrix projection, to_eye;
    projection = perspective(60, 1, 1, 60, UPK_CLIP_GL, false);
    to_eye = look_at((upk_vec3){30, 10, -20}, (upk_vec3){0});
    return (upk_view){256, 256, .view_matrix = to_eye.m, .projection = projection.m,
                      .clip = UPK_CLIP_GL};
}

TEST(culling_keeps_just_the_bounds_that_touch_the_frustum_at_any_stride)
{
    static float bounds[COUNT * FLOATS];
    static uint32_t kept[COUNT];
    uint64_t seed = 2;
    upk_view view = side_view();
    for (int round = 0; round < 20; round++) {
        bool rect = round % 2;
        size_t packed = rect ? 6 : 4, floats = round % 4 < 2 ? packed : FLOATS;
        for (size_t i = 0; i < COUNT * floats; i++)
            bounds[i] = i % floats < 3 ? random_between(&seed, -30, 30)
                                       : random_between(&seed, 0, 3) + (rect ? bounds[i - 3] : 0);
        upk_frustum frustum;
        assert_ok(
            upk_view_frustum(&view, (upk_irect){100 + round, 90, 1 + round * 3, 9}, &frustum));
        size_t count = (rect ? upk_cull_boxes : upk_cull_spheres)(
            &frustum, bounds, COUNT, floats == packed ? 0 : floats * sizeof(float), kept);

        size_t next = 0;
        for (uint32_t i = 0; i < COUNT; i++) {
            bool was_kept = next < count && kept[next] == i;
            double reach = least_reach(&frustum, bounds + i * floats, rect);
            assert_true(was_kept ? reach > -1e-4 : reach < 1e-4);
            next += was_kept;
        }
        assert_int_equal(next, count);
        assert_in_range(count, 1, COUNT / 8);
    }
}

TEST(a_pixels_frustum_keeps_what_the_pixel_shows_and_bounds_that_are_not_numbers)
{
    upk_view view = side_view();
    upk_frustum frustum;
    assert_ok(upk_view_frustum(&view, (upk_irect){40, 200, 1, 1}, &frustum));
    float spheres[9][4] = {[8] = {NAN, NAN, NAN, NAN}};
    for (int i = 0; i < 8; i++) {
        upk_ray ray;
        assert_ok(upk_view_ray(&view, (upk_vec2){37.5 + i, 200.5}, &ray));
        spheres[i][0] = (float)(ray.origin.x + 20 * ray.direction.x);
        spheres[i][1] = (float)(ray.origin.y + 20 * ray.direction.y);
        spheres[i][2] = (float)(ray.origin.z + 20 * ray.direction.z);
    }
    uint32_t kept[9];
    assert_int_equal(upk_cull_spheres(&frustum, spheres[0], 9, 0, kept), 2);
    assert_int_equal(kept[0], 3);
    assert_int_equal(kept[1], 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(culling_keeps_just_the_bounds_that_touch_the_frustum_at_any_stride),
        cmocka_unit_test(
            a_pixels_frustum_keeps_what_the_pixel_shows_and_bounds_that_are_not_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
