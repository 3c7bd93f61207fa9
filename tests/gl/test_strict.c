/* What the specifications do not promise and Mesa gives anyway, taken away by a wrapping loader;
 * and state of the application's that only some drivers have. */
#include "tests/gl/world.h"

enum {
    CAPTURE = 2 /* among the ways */
};

static const upk_query middle = {.at = {SCREEN_WIDTH / 2.0, SCREEN_HEIGHT / 2.0}};
static world w;

/* Opens a way as world_open_way does, with one thing in the middle. */
static bool open_way(int way)
{
    static quad thing;
    if (!world_open_way(&w, way, NULL))
        return false;
    thing = quad_facing(0x500000007, 1, -5);
    w.drawing.quads = &thing;
    w.drawing.count = 1;
    if (w.desc.method == UPK_GL_CAPTURE)
        world_draw_source(&w);
    return true;
}

static void assert_picked(void)
{
    assert_ids(result, 0x500000007);
    if (upk_gl_get_info(w.gl)->positions)
        assert_near(hit_at(result, 0)->position.z, -5, 1e-3);
}

/* Without the usual hostile state, which would replace a test's own. */
static void pick_as_things_stand(void)
{
    snapshot before = snapshot_take();
    assert_ok(upk_queue_request(w.queue, &middle, NULL));
    if (w.desc.method == UPK_GL_CAPTURE)
        upk_gl_capture(w.gl, &w.drawing.view, &w.source);
    else
        while (upk_gl_next_pass(w.gl, &w.drawing.view))
            world_draw(&w);
    assert_ok(upk_queue_wait(w.queue, result));
    snapshot_assert_unchanged(&before);
}

static void GLAPIENTRY draw_strictly(GLenum mode, GLint first, GLsizei count)
{
    GLint has_vertices = 0;
    glGetVertexAttribiv(0, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &has_vertices);
    bool clips = glIsEnabled(GL_CLIP_DISTANCE0);
    if (has_vertices && !clips)
        glDrawArrays(mode, first, count);
}

TEST(the_librarys_own_triangles_have_attribute_0_and_no_clip_distance_that_they_do_not_write)
{
    driver_replace("glDrawArrays", (upk_gl_function)draw_strictly);
    for (int way = 0; open_way(way); world_close(&w), way++) {
        glEnable(GL_CLIP_DISTANCE0);
        assert_ok(upk_gl_self_test_wait(&w.desc, NULL));
        glDisable(GL_CLIP_DISTANCE0);
    }
}

static void GLAPIENTRY read_strictly(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format,
                                     GLenum type, void *pixels)
{
    bool promised = (format == GL_RGBA && type == GL_UNSIGNED_BYTE) ||
                    (format == GL_RGBA_INTEGER && type == GL_UNSIGNED_INT);
    assert_true(promised || !driver->gles_version);
    assert_true(x >= 0 && y >= 0);
    glReadPixels(x, y, width, height, format, type, pixels);
}

static bool unbarriered;

static GLenum GLAPIENTRY wait_strictly(GLsync fence, GLbitfield flags, GLuint64 timeout)
{
    assert_true(flags & GL_SYNC_FLUSH_COMMANDS_BIT);
    return glClientWaitSync(fence, flags, timeout);
}

static void GLAPIENTRY bind_strictly(GLenum target, GLuint index, GLuint buffer, GLintptr offset,
                                     GLsizeiptr size)
{
    assert_true(size <= 1 << 24);
    unbarriered |= offset == 0; /* the hostile state's own range starts later */
    glBindBufferRange(target, index, buffer, offset, size);
}

static void GLAPIENTRY barrier_strictly(GLbitfield barriers)
{
    unbarriered &= !(barriers & GL_BUFFER_UPDATE_BARRIER_BIT);
    glMemoryBarrier(barriers);
}

static void *GLAPIENTRY map_strictly(GLenum target, GLintptr offset, GLsizeiptr size,
                                     GLbitfield access)
{
    if (access & GL_MAP_PERSISTENT_BIT)
        assert_true(access & GL_MAP_COHERENT_BIT);
    else if (w.desc.route == UPK_GL_ROUTE_STORAGE)
        assert_false(unbarriered && access & GL_MAP_READ_BIT);
    return glMapBufferRange(target, offset, size, access);
}

TEST(reads_use_only_promised_formats_flushed_fences_barriers_and_block_sizes)
{
    driver_replace("glReadPixels", (upk_gl_function)read_strictly);
    driver_replace("glClientWaitSync", (upk_gl_function)wait_strictly);
    driver_replace("glBindBufferRange", (upk_gl_function)bind_strictly);
    driver_replace("glMemoryBarrier", (upk_gl_function)barrier_strictly);
    driver_replace("glMapBufferRange", (upk_gl_function)map_strictly);
    for (int way = 0; open_way(way); world_close(&w), way++) {
        w.drawing.view.width = w.drawing.view.height = 300;
        if (way == CAPTURE)
            world_make_source(&w, GL_RGBA32UI, GL_DEPTH_COMPONENT24, 0, false);
        world_pick(&w, (upk_query){.at = {150, 150}, .radius = 150});
        assert_picked();
    }
}

static GLint buffers_read_into[2];
static int read_count;

static void GLAPIENTRY note_pack_buffer(GLint x, GLint y, GLsizei width, GLsizei height,
                                        GLenum format, GLenum type, void *pixels)
{
    assert_true(read_count < 2);
    assert_null(pixels);
    glGetIntegerv(GL_PIXEL_PACK_BUFFER_BINDING, &buffers_read_into[read_count++]);
    glReadPixels(x, y, width, height, format, type, pixels);
}

TEST(each_plane_is_read_into_a_buffer_of_its_own)
{
    driver_replace("glReadPixels", (upk_gl_function)note_pack_buffer);
    for (int way = 0; way < CAPTURE && open_way(way); world_close(&w), way++) {
        read_count = 0;
        world_pick(&w, middle);
        assert_picked();
        assert_int_equal(read_count, upk_gl_get_info(w.gl)->positions ? 2 : 1);
        assert_int_not_equal(buffers_read_into[0], buffers_read_into[1]);
    }
}

static void GLAPIENTRY get_small_viewports(GLenum name, GLint *values)
{
    glGetIntegerv(name, values);
    if (name == GL_MAX_VIEWPORT_DIMS)
        values[0] = values[1] = SCREEN_WIDTH - 1;
}

TEST(a_viewport_that_the_driver_would_shrink_is_refused)
{
    driver_replace("glGetIntegerv", (upk_gl_function)get_small_viewports);
    for (int way = 0; open_way(way); world_close(&w), way++) {
        world_pick(&w, middle);
        assert_status(upk_result_ending(result)->cause, UPK_NO_TARGET);
    }
}

TEST(smooth_polygons_are_off_within_a_pass_since_they_would_be_a_pixel_fatter)
{
    for (int way = 0; !driver->gles_version && open_way(way); world_close(&w), way++) {
        hostile_set();
        assert_ok(upk_queue_request(w.queue, &middle, NULL));
        while (upk_gl_next_pass(w.gl, &w.drawing.view))
            assert_false(glIsEnabled(GL_POLYGON_SMOOTH));
    }
}

TEST(blending_that_forbids_two_draw_buffers_does_not_stop_a_pass)
{
    for (int way = 0; open_way(way); world_close(&w), way++) {
        glEnable(GL_BLEND);
        glBlendEquation(GL_MULTIPLY_KHR);
        pick_as_things_stand();
        assert_picked();
        glBlendEquation(GL_FUNC_ADD);
        glDisable(GL_BLEND);
        glBlendFuncSeparate(GL_ONE, GL_ZERO, GL_SRC1_ALPHA, GL_ZERO);
        glBlendFunci(2, GL_ONE, GL_DST_COLOR);
        pick_as_things_stand();
        assert_picked();
    }
}

static void bind_attachment(GLenum point)
{
    GLint texture = 0;
    glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, point,
                                          GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &texture);
    glBindTexture(GL_TEXTURE_2D, (GLuint)texture);
}

TEST(a_capture_reads_a_texture_as_it_is_stored_whatever_its_swizzle_and_stencil_mode)
{
    assert_true(open_way(CAPTURE));
    world_make_source(&w, GL_RGBA32UI, GL_DEPTH24_STENCIL8, 0, true);
    bind_attachment(GL_DEPTH_ATTACHMENT);
    glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_STENCIL_TEXTURE_MODE, GL_STENCIL_INDEX);
    bind_attachment(GL_COLOR_ATTACHMENT1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_G, GL_RED);
    pick_as_things_stand();
    assert_picked();
    GLint swizzle = 0;
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_G, &swizzle);
    assert_int_equal(swizzle, GL_RED);
    world_close(&w);
}

TEST(a_layer_of_an_array_is_refused_and_not_mistaken_for_the_texture_that_was_bound)
{
    assert_true(open_way(CAPTURE));
    bind_attachment(GL_COLOR_ATTACHMENT1);
    GLuint array;
    glGenTextures(1, &array);
    glBindTexture(GL_TEXTURE_2D_ARRAY, array);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, GL_RGBA32UI, SCREEN_WIDTH, SCREEN_HEIGHT, 2);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, array, 0, 0);
    assert_ok(upk_queue_request(w.queue, &middle, NULL));
    assert_status(upk_gl_capture(w.gl, &w.drawing.view, &w.source), UPK_BAD_SOURCE);
    assert_int_equal(glGetError(), GL_INVALID_OPERATION);
    assert_ok(upk_queue_wait(w.queue, result));
    assert_status(upk_result_ending(result)->cause, UPK_BAD_SOURCE);
    world_close(&w);
}

/* As a driver that loses gl_PrimitiveID compiles it. */
static void GLAPIENTRY lose_primitives(GLuint shader, GLsizei count, const char *const *parts,
                                       const GLint *lengths)
{
    const char *changed[8] = {parts[0], "#define UPK_PRIMITIVE 0u\n"};
    memcpy((void *)&changed[2], (const void *)&parts[1], (size_t)(count - 1) * sizeof *parts);
    glShaderSource(shader, count + 1, changed, lengths);
}

TEST(the_self_test_notices_a_driver_that_loses_the_primitive)
{
    driver_replace("glShaderSource", (upk_gl_function)lose_primitives);
    for (int way = 1; open_way(way); world_close(&w), way += 2)
        assert_status(upk_gl_self_test_wait(&w.desc, NULL), UPK_WRONG_PRIMITIVE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            the_librarys_own_triangles_have_attribute_0_and_no_clip_distance_that_they_do_not_write,
            driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(
            reads_use_only_promised_formats_flushed_fences_barriers_and_block_sizes, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(each_plane_is_read_into_a_buffer_of_its_own, driver_set_up,
                                        driver_tear_down),
        cmocka_unit_test_setup_teardown(a_viewport_that_the_driver_would_shrink_is_refused,
                                        driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(
            smooth_polygons_are_off_within_a_pass_since_they_would_be_a_pixel_fatter, driver_set_up,
            driver_tear_down),
        cmocka_unit_test_setup_teardown(blending_that_forbids_two_draw_buffers_does_not_stop_a_pass,
                                        driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(
            a_capture_reads_a_texture_as_it_is_stored_whatever_its_swizzle_and_stencil_mode,
            driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(
            a_layer_of_an_array_is_refused_and_not_mistaken_for_the_texture_that_was_bound,
            driver_set_up, driver_tear_down),
        cmocka_unit_test_setup_teardown(the_self_test_notices_a_driver_that_loses_the_primitive,
                                        driver_set_up, driver_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
