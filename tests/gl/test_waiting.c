/* Holds a real frame unfinished for as long as the test likes. A software driver's buffers are
 * ordinary memory, so a shader that reads a protected page stops in the fault handler. A call that
 * waited for that frame would never return, and CTest would end the test. */
#include "tests/gl/world.h"

#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    GATE_SIZE = 1 << 18,
    FRAMES = 2
};

static atomic_bool gate_closed, shader_stopped;

static void stop_at_gate(int signal)
{
    (void)signal;
    shader_stopped = true;
    while (gate_closed)
        poll(NULL, 0, 1);
}

/* Returns the page in the middle of a new buffer, which is bound for the shader to read. */
static void *make_gate(size_t page_size)
{
    GLuint buffer;
    GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 5, buffer);
    glBufferStorage(GL_SHADER_STORAGE_BUFFER, GATE_SIZE, NULL, access);
    char *middle =
        memset(glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, GATE_SIZE, access), 0, GATE_SIZE);
    middle += GATE_SIZE / 2;
    return middle - (uintptr_t)middle % page_size;
}

static void close_gate(void *page, size_t page_size)
{
    glFinish();
    gate_closed = true;
    shader_stopped = false;
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = stop_at_gate}, NULL);
    assert_int_equal(mprotect(page, page_size, PROT_NONE), 0);
}

/* Later versions of lavapipe make an image view under a lock that a running frame holds, and zink
 * makes one when a target is first drawn to. So there the slots are used once beforehand. */
static bool new_targets_wait(void)
{
    return !strcmp(driver->renderer, "zink") &&
           !strstr((const char *)glGetString(GL_VERSION), "Mesa 22.");
}

static void use_slots(world *w, const upk_query *query)
{
    for (int frame = 0; frame < FRAMES; frame++) {
        assert_ok(upk_queue_request(w->queue, query, NULL));
        world_run(w);
    }
    for (int frame = 0; frame < FRAMES; frame++)
        assert_ok(upk_queue_wait(w->queue, result));
}

TEST(polling_says_not_yet_while_the_frame_is_unfinished_and_answers_once_it_is)
{
    world w;
    upk_gl_desc desc = {.through = true};
    if (!strcmp(driver->renderer, "llvmpipe"))
        desc.route = UPK_GL_ROUTE_STORAGE;
    world_open(&w, desc, "#define GATE");
    assert_false(upk_gl_get_info(w.gl)->points_wait);
    quad shown = quad_facing(6, 1, -5);
    w.drawing.quads = &shown;
    w.drawing.count = 1;
    size_t page_size = (size_t)sysconf(_SC_PAGESIZE);
    void *page = make_gate(page_size);
    upk_query query = {.at = {SCREEN_WIDTH / 2.0, SCREEN_HEIGHT / 2.0}};
    if (new_targets_wait())
        use_slots(&w, &query);

    shown.id = 7;
    close_gate(page, page_size);
    for (int frame = 0; frame < FRAMES; frame++) {
        assert_ok(upk_queue_request(w.queue, &query, NULL));
        world_run(&w);
        do
            assert_status(upk_queue_poll(w.queue, result), UPK_NOT_YET);
        while (!shader_stopped);
    }

    assert_int_equal(mprotect(page, page_size, PROT_READ | PROT_WRITE), 0);
    gate_closed = false;
    glFinish();
    for (int frame = 0; frame < FRAMES; frame++) {
        assert_ok(upk_queue_poll(w.queue, result));
        assert_ids(result, 7);
    }
    world_close(&w);
}

int main(void)
{
    setenv("LP_NUM_THREADS", "2", 1); /* with one core, the caller's thread would rasterise */
    /* Zink's default writes descriptors in each frame, for which lavapipe takes that lock too. */
    setenv("ZINK_DESCRIPTORS", "lazy", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            polling_says_not_yet_while_the_frame_is_unfinished_and_answers_once_it_is,
            driver_set_up, driver_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
