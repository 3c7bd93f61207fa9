#include "tests/conformance/suite.h"

#include <stdio.h>

rig_facts rig;
drawing screen;
upk_result *answer;
const upk_query middle = {.at = {SCREEN_WIDTH / 2.0, SCREEN_HEIGHT / 2.0}};
const upk_query everything = {UPK_SHAPE_RECT, {-9, -9}, {9999, 9999}};

bool open_way(const rig_desc *desc)
{
    if (!rig_open(desc, &rig)) {
        assert_true(desc->way > 0);
        return false;
    }
    drawing_init(&screen, rig.clip);
    return true;
}

void show(const quad *quads, size_t count)
{
    static quad shown[32];
    assert_true(count <= COUNT_OF(shown));
    screen.quads = memcpy(shown, quads, count * sizeof *quads);
    screen.count = count;
}

void look_straight(void)
{
    screen.projection = orthographic(screen.view.width, screen.view.height, -100, 100, rig.clip,
                                     screen.view.reversed_z);
}

quad pixel(upk_id id, int x, int y)
{
    return quad_on_pixels(&screen, id, (upk_irect){x, y, 1, 1}, -5);
}

upk_ticket launch(upk_query query)
{
    upk_ticket ticket;
    assert_ok(upk_queue_request(rig.queue, &query, &ticket));
    rig_run(&screen);
    return ticket;
}

const upk_result *land(void)
{
    upk_status status;
    for (rig_finish(); (status = upk_queue_poll(rig.queue, answer)) == UPK_NOT_YET; rig_finish())
        rig_run(&screen);
    assert_ok(status);
    return answer;
}

const upk_result *ask(upk_query query)
{
    launch(query);
    return land();
}

const upk_result *click(double x, double y)
{
    return ask((upk_query){.at = {x, y}});
}

void assert_z(double z, double tolerance)
{
    const upk_hit *hit = hit_at(answer, 0);
    assert_int_equal(!!(hit->exact & UPK_FIELD_POSITION), rig.positions);
    if (rig.positions)
        assert_near(hit->position.z, z, tolerance);
}

int main(void)
{
    if (upk_result_create(NULL, &answer))
        return 1;
    int failures = run_shape_tests() + run_depth_tests() + run_state_tests() + run_frame_tests() +
                   run_ray_tests() + run_large_tests();
    upk_result_destroy(answer);
    printf("failures: %d\n", failures);
    return failures != 0;
}
