/* A picker whose allocations fail, one at a time. */
#include "tests/gl/world.h"

static const upk_vec2 triangle[] = {{5, 5}, {85, 10}, {40, 65}};

/* Returns how many of the calls or tickets ran out of memory. The others must be right. */
static int ask_everything(world *w)
{
    const upk_query queries[] = {
        {.at = {45, 35}, .radius = 3},
        {UPK_SHAPE_LASSO, .points = triangle, 3},
        {UPK_SHAPE_LASSO, .points = triangle, 3, .through = w->desc.through}};
    int failures = 0;
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        upk_status status = upk_queue_request(w->queue, &queries[i], NULL);
        if (!status) {
            do
                world_run(w);
            while (upk_queue_wait(w->queue, result) == UPK_NOT_DRAWN);
            status = upk_result_ending(result)->cause;
        }
        if (status)
            assert_status(status, UPK_NO_MEMORY);
        else if (queries[i].through)
            assert_ids(result, 1, 2);
        else
            assert_ids(result, 2);
        failures += status != UPK_OK;
    }
    return failures;
}

static void fail_each_allocation(upk_gl_desc desc, const char *defines)
{
    ledger books = {0};
    desc.get_proc_address = driver_loader;
    desc.queue.allocator = ledger_allocator(&books);
    upk_gl *gl;
    upk_status status;
    do {
        books = (ledger){.fail_at = books.fail_at + 1};
        status = upk_gl_create(&desc, &gl);
        assert_status(status, books.allocations < books.fail_at ? UPK_OK : UPK_NO_MEMORY);
        assert_true(!gl == (status != UPK_OK));
        upk_gl_destroy(gl);
        assert_int_equal(books.bytes, 0);
    } while (status);

    const quad quads[] = {quad_facing(1, 99, -9), quad_facing(2, 99, -5)};
    for (int failures = 1; failures; books = (ledger){.fail_at = books.fail_at + 1}) {
        world w;
        books.allocations = 0;
        world_open(&w, desc, defines);
        w.drawing.quads = quads;
        w.drawing.count = COUNT_OF(quads);
        if (desc.method == UPK_GL_CAPTURE)
            world_make_source(&w, GL_RGBA32UI, GL_DEPTH_COMPONENT24, 0, true);
        failures = ask_everything(&w);
        assert_int_equal(failures, books.allocations >= books.fail_at);
        books.allocations += books.fail_at;
        assert_int_equal(ask_everything(&w), 0);
        world_close(&w);
        assert_int_equal(books.bytes, 0);
    }
}

TEST(each_allocation_of_a_pass_may_fail_and_the_picker_goes_on_working)
{
    fail_each_allocation((upk_gl_desc){.route = UPK_GL_ROUTE_PBO, .through = driver->storage},
                         NULL);
}

TEST(each_allocation_of_a_capture_may_fail_and_the_picker_goes_on_working)
{
    fail_each_allocation((upk_gl_desc){.method = UPK_GL_CAPTURE},
                         "#define SOURCE uvec4(id, 0u, 0u)");
}

TEST(each_allocation_of_colour_picking_may_fail_and_the_picker_goes_on_working)
{
    fail_each_allocation((upk_gl_desc){.method = UPK_GL_COLOR}, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            each_allocation_of_a_pass_may_fail_and_the_picker_goes_on_working, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(
            each_allocation_of_a_capture_may_fail_and_the_picker_goes_on_working, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(
            each_allocation_of_colour_picking_may_fail_and_the_picker_goes_on_working,
            driver_set_up, driver_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
