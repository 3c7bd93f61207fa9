/* The rig: a small application through which the conformance suite drives the back end. */
#include "tests/conformance/rig.h"

#include "picker.h"

static device gpu;
static picker backend;
static rig_desc settings;

int rig_set_up(void **state)
{
    (void)state;
    gpu = (device){0};
    return 0;
}

int rig_tear_down(void **state)
{
    (void)state;
    free(gpu.image);
    assert_int_equal(gpu.memory, 0);
    return 0;
}

bool rig_open(const rig_desc *desc, rig_facts *facts)
{
    if (desc->way > 0)
        return false;
    settings = *desc;
    upk_queue_desc queue = {.allocator = desc->allocator};
    assert_ok(picker_open(&backend, &gpu, &queue));
    *facts = (rig_facts){
        .queue = backend.queue, .clip = UPK_CLIP_D3D, .positions = true, .writes_depth = true};
    return true;
}

void rig_close(void)
{
    picker_close(&backend);
}

void rig_run(const drawing *it)
{
    device_draw(&gpu, it, settings.effect, settings.cull);
    picker_capture(&backend, &it->view);
    gpu.submitted++;
}

void rig_read_screen(const drawing *it, uint8_t ids[SCREEN_HEIGHT][SCREEN_WIDTH])
{
    device_draw(&gpu, it, settings.effect, settings.cull);
    for (int y = 0; y < SCREEN_HEIGHT; y++)
        for (int x = 0; x < SCREEN_WIDTH; x++)
            ids[y][x] = (uint8_t)gpu.image[y * SCREEN_WIDTH + x].id;
}

void rig_finish(void)
{
    device_wait(&gpu);
}

size_t rig_memory(void)
{
    return gpu.memory;
}

void rig_lose_frame(const drawing *it)
{
    gpu.drops_work = true;
    rig_run(it);
    gpu.drops_work = false;
}

void rig_lose_device(void)
{
    upk_queue_lose(backend.queue, NULL, UPK_CONTEXT_LOST);
}
