#include "tests/gl/world.h"

typedef enum mistake {
    NO_MISTAKE,
    DRAWS_NOTHING,
    FLIPS_Y,
    CLEARS_WITH_FLOATS,
    BLENDS
} mistake;

static world app;

static void draw_probes(void *user, const upk_gl_probe *probes, size_t count)
{
    mistake made = *(const mistake *)user;
    static quad quads[8];
    app.drawing.quads = quads;
    app.drawing.count = made == DRAWS_NOTHING ? 0 : count;
    app.drawing.to_eye = app.drawing.projection = (matrix){{[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    app.drawing.projection.m[5] = made == FLIPS_Y ? -1 : 1;
    for (size_t i = 0; i < count; i++) {
        const upk_gl_probe *p = &probes[i];
        quads[i] = (quad){
            p->id, {p->left, p->bottom, p->z}, {p->right - p->left}, {0, p->top - p->bottom}};
    }
    if (app.desc.method == UPK_GL_PASS) {
        world_draw(&app);
    } else if (app.desc.method == UPK_GL_CAPTURE) {
        world sloppy = app;
        sloppy.source.background[0] = made == CLEARS_WITH_FLOATS ? 0x3F000000 : 0;
        world_draw_source(&sloppy);
    } else {
        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE, made == BLENDS ? GL_ONE : GL_ZERO);
        for (size_t i = 0; i < count; i++) {
            app.drawing.quads = &quads[i];
            app.drawing.count = 1;
            app.color = probes[i].color;
            world_draw(&app);
        }
    }
}

static upk_status self_test(mistake made, bool flipped_y)
{
    upk_gl_test test = {draw_probes,  &made,         &app.source,
                        SCREEN_WIDTH, SCREEN_HEIGHT, .flipped_y = flipped_y};
    hostile_set();
    snapshot before = snapshot_take();
    upk_status status = upk_gl_self_test_wait(&app.desc, &test);
    /* For the other methods draw_probes changes state itself. */
    if (app.desc.method == UPK_GL_PASS)
        snapshot_assert_unchanged(&before);
    hostile_relax();
    return status;
}

TEST(the_driver_passes_by_every_method_and_route_and_its_state_is_left_alone)
{
    hostile_set();
    snapshot before = snapshot_take();
    for (int i = 0; i < 9; i++) {
        upk_gl_desc desc = {driver_loader, (upk_gl_method)(i / 3), (upk_gl_route)(i % 3)};
        bool possible =
            desc.route != UPK_GL_ROUTE_STORAGE || (driver->storage && desc.method != UPK_GL_COLOR);
        assert_status(upk_gl_self_test_wait(&desc, NULL), possible ? UPK_OK : UPK_NO_STORAGE);
        snapshot_assert_unchanged(&before);
    }
}

TEST(mistakes_in_a_small_pass_are_named)
{
    world_open(&app, (upk_gl_desc){0}, NULL);
    assert_ok(self_test(NO_MISTAKE, false));
    assert_status(self_test(DRAWS_NOTHING, false), UPK_NOTHING_DRAWN);
    world_close(&app);
    world_open(&app, (upk_gl_desc){0}, "#define WRITE upk_write(id & 0xFFFFu)");
    assert_status(self_test(NO_MISTAKE, false), UPK_TOO_FEW_BITS);
    world_close(&app);
    world_open(&app, (upk_gl_desc){0}, "#define WRITE upk_write(id.yx)");
    assert_status(self_test(NO_MISTAKE, false), UPK_WRONG_ID);
    world_close(&app);
}

TEST(mistakes_in_a_source_are_named)
{
    world_open(&app, (upk_gl_desc){.method = UPK_GL_CAPTURE}, "#define SOURCE uvec4(id, 0u, 0u)");
    app.source.encoding = UPK_ENCODING_32;
    world_make_source(&app, GL_R32UI, GL_DEPTH_COMPONENT24, 0, true);
    assert_ok(self_test(NO_MISTAKE, false));
    assert_status(self_test(CLEARS_WITH_FLOATS, false), UPK_WRONG_CLEAR);
    assert_status(self_test(FLIPS_Y, false), UPK_FLIPPED_Y);
    assert_ok(self_test(FLIPS_Y, true));
    app.drawing.count = 0;
    world_make_source(&app, GL_R16UI, GL_DEPTH_COMPONENT24, 0, true);
    assert_status(self_test(NO_MISTAKE, false), UPK_TOO_FEW_BITS);
    world_close(&app);
}

TEST(blended_colours_are_named)
{
    world_open(&app, (upk_gl_desc){.method = UPK_GL_COLOR}, NULL);
    assert_ok(self_test(NO_MISTAKE, false));
    assert_status(self_test(BLENDS, false), UPK_BLENDED);
    world_close(&app);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            the_driver_passes_by_every_method_and_route_and_its_state_is_left_alone, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(mistakes_in_a_small_pass_are_named, driver_set_up,
                                        driver_tear_down),
        cmocka_unit_test_setup_teardown(mistakes_in_a_source_are_named, driver_set_up,
                                        driver_tear_down),
        cmocka_unit_test_setup_teardown(blended_colours_are_named, driver_set_up, driver_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
