/* Dragging, and the view's sizes and projections that gizmos use. */
#include "tests/support/check.h"

static matrix to_eye, projection;
static const upk_vec3 pivot = {7e6 + 1, 2, -3e6};

/* From an eye that is so far from the pivot. */
static upk_view view_from(upk_vec3 offset, bool flat)
{
    to_eye = look_at((upk_vec3){0}, (upk_vec3){-offset.x, -offset.y, -offset.z});
    projection = flat ? orthographic(16, 12, 0.1, 100, UPK_CLIP_GL, false)
                      : perspective(60, 4 / 3.0, 0.1, 100, UPK_CLIP_GL, false);
    return (upk_view){1600,
                      1200,
                      {800, 600},
                      .view_matrix = to_eye.m,
                      projection.m,
                      UPK_CLIP_GL,
                      .origin = {pivot.x + offset.x, pivot.y + offset.y, pivot.z + offset.z}};
}

static upk_vec2 place_of(const upk_view *view, double x, double y, double z)
{
    upk_vec2 at;
    assert_ok(upk_view_project(view, (upk_vec3){pivot.x + x, pivot.y + y, pivot.z + z}, &at));
    return at;
}

TEST(what_was_grabbed_stays_under_the_pointer_along_an_axis_in_a_plane_and_about_an_axis)
{
    for (int i = 0; i < 4; i++) {
        upk_view view = view_from((upk_vec3){5, i & 2 ? -6 : 6, 8}, i & 1);
        double distance, degrees = 0;
        upk_vec3 movement;
        upk_drag drag = {pivot, {0, 0, -3}, place_of(&view, 0, 0, 1), place_of(&view, 0, 0, -6)};
        assert_ok(upk_drag_along(&view, &drag, &distance));
        assert_near(distance, 7, 1e-6);

        drag = (upk_drag){pivot, {0, 2, 0}, place_of(&view, 1, 0, 1), place_of(&view, -3, 0, -9)};
        assert_ok(upk_drag_in_plane(&view, &drag, &movement));
        assert_vec3(movement, -4, 0, -10, 1e-6);

        drag.from = place_of(&view, 0, 0, 2);
        for (int step = 0; step <= 800; step += 50) {
            double angle = step * acos(-1) / 180;
            drag.to = place_of(&view, 3 * sin(angle), 0, 3 * cos(angle));
            assert_ok(upk_drag_about(&view, &drag, &degrees));
            assert_near(degrees, step, 1e-5);
        }
        drag.to = place_of(&view, 0, 0, 0);
        assert_ok(upk_drag_about(&view, &drag, &degrees));
        assert_near(degrees, 800, 1e-5);
    }
}

static double distance_between(upk_vec3 a, upk_vec3 b)
{
    return hypot(hypot(a.x - b.x, a.y - b.y), a.z - b.z);
}

TEST(a_drag_stays_bounded_and_never_turns_back_however_the_axis_lies_and_past_the_horizon)
{
    static const double rises[] = {0, 1e-9, 1e-3, 0.05, 0.2, 0.45, 0.55, 0.95, 1.05, 2.5};
    for (size_t i = 0; i < 2 * COUNT_OF(rises); i++) {
        upk_view view = view_from((upk_vec3){0, rises[i / 2], 10}, i % 2);
        double last = -INFINITY, distance;
        upk_vec3 movement, last_movement = {0, 0, INFINITY};
        for (int y = 900; y >= -300; y--) {
            upk_drag drag = {pivot, {0, 0, -1}, {400, 302}, {430, y}};
            assert_ok(upk_drag_along(&view, &drag, &distance));
            assert_true(distance >= last && fabs(distance) < 700);
            assert_true(y != 302 || fabs(distance) < 1e-6);
            last = distance;

            drag.axis = (upk_vec3){0, 1, 0};
            assert_ok(upk_drag_in_plane(&view, &drag, &movement));
            assert_true(movement.z <= last_movement.z + 1e-6 && fabs(movement.y) < 1e-6);
            assert_true(movement.x > 0 && distance_between(movement, (upk_vec3){0}) < 700);
            last_movement = movement;
        }
        assert_true(last > 5);
    }
}

TEST(a_ring_that_is_seen_edge_on_turns_with_its_near_side)
{
    upk_view view = view_from((upk_vec3){0, 0.3, 10}, false);
    double degrees = 0;
    assert_ok(
        upk_drag_about(&view, &(upk_drag){pivot, {0, 1, 0}, {380, 300}, {460, 290}}, &degrees));
    assert_near(degrees, 40, 1e-6);
}

TEST(a_2d_view_drags_too)
{
    upk_view view = {200, 100, .zoom = 4};
    upk_drag drag = {{10, 10, 0}, {0, 0, 1}, {80, 40}, {40, 80}};
    double value = 0;
    upk_vec3 movement;
    assert_ok(upk_drag_in_plane(&view, &drag, &movement));
    assert_vec3(movement, -10, 10, 0, 1e-9);
    assert_ok(upk_drag_about(&view, &drag, &value));
    assert_near(value, 90, 1e-9);
    drag.axis = (upk_vec3){1, 0, 0};
    assert_ok(upk_drag_along(&view, &drag, &value));
    assert_near(value, -10, 1e-9);
    assert_ok(upk_view_unit_size(&view, drag.pivot, &value));
    assert_near(value, 0.25, 1e-12);
}

TEST(many_points_project_with_their_depth_and_a_unit_has_its_size_there)
{
    upk_view view = view_from((upk_vec3){0, 0, 10}, false);
    struct {
        upk_vec3 at;
        double other;
    } things[] = {{pivot}, {{pivot.x, pivot.y, pivot.z + 12}}, {{pivot.x, pivot.y, pivot.z - 10}}};
    double size;
    assert_ok(upk_view_unit_size(&view, things[2].at, &size));
    things[2].at.x += 50 * size;
    upk_vec3 places[3];
    assert_ok(upk_view_project_many(&view, &things->at, 3, sizeof *things, places));
    assert_vec3(places[0], 400, 300, 10, 1e-5);
    assert_true(isnan(places[1].x) && isnan(places[1].y));
    assert_near(places[1].z, -2, 1e-5);
    assert_vec3(places[2], 450, 300, 20, 1e-4);

    assert_status(upk_view_unit_size(&view, things[1].at, &size), UPK_OUTSIDE);
    assert_status(upk_view_project_many(&view, &things->at, 3, 8, places), UPK_BAD_STRIDE);
    things[2].at.y = NAN;
    assert_status(upk_view_project_many(&view, &things->at, 3, sizeof *things, places),
                  UPK_BAD_COORDINATE);
}

TEST(a_zero_axis_a_nan_and_a_pivot_behind_the_eye_are_refused_and_leave_the_answer)
{
    upk_view view = view_from((upk_vec3){0, 0, 10}, false);
    const struct {
        upk_drag drag;
        upk_status cause;
    } refusals[] = {{{pivot}, UPK_BAD_AXIS},
                    {{pivot, {NAN, 1, 0}}, UPK_BAD_AXIS},
                    {{pivot, {0, 1, 0}, .to.x = NAN}, UPK_BAD_COORDINATE},
                    {{{INFINITY}, {0, 1, 0}}, UPK_BAD_COORDINATE},
                    {{{pivot.x, pivot.y, pivot.z + 11}, {0, 1, 0}}, UPK_OUTSIDE}};
    double value = 5;
    upk_vec3 movement = {5};
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        assert_status(upk_drag_along(&view, &refusals[i].drag, &value), refusals[i].cause);
        assert_status(upk_drag_in_plane(&view, &refusals[i].drag, &movement), refusals[i].cause);
        assert_status(upk_drag_about(&view, &refusals[i].drag, &value), refusals[i].cause);
    }
    assert_true(value == 5 && movement.x == 5);
    value = NAN;
    assert_status(upk_drag_about(&view, &(upk_drag){pivot, {0, 0, 1}}, &value), UPK_BAD_COORDINATE);
    assert_status(upk_drag_along(&view, NULL, &value), UPK_NULL_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            what_was_grabbed_stays_under_the_pointer_along_an_axis_in_a_plane_and_about_an_axis),
        cmocka_unit_test(
            a_drag_stays_bounded_and_never_turns_back_however_the_axis_lies_and_past_the_horizon),
        cmocka_unit_test(a_ring_that_is_seen_edge_on_turns_with_its_near_side),
        cmocka_unit_test(a_2d_view_drags_too),
        cmocka_unit_test(many_points_project_with_their_depth_and_a_unit_has_its_size_there),
        cmocka_unit_test(
            a_zero_axis_a_nan_and_a_pivot_behind_the_eye_are_refused_and_leave_the_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
