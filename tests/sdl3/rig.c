/* The conformance suite's rig for SDL3. */
#include "tests/conformance/rig.h"

#include "tests/sdl3/app.h"

enum {
    PASS_IN_HLSL,
    CAPTURE,
    PASS_IN_GLSL
};

int rig_set_up(void **state)
{
    return app_set_up(state);
}

int rig_tear_down(void **state)
{
    return app_tear_down(state);
}

bool rig_open(const rig_desc *desc, rig_facts *facts)
{
    if (desc->way > PASS_IN_GLSL)
        return false;
    bool draws = desc->way != CAPTURE;
    app.effect = desc->effect;
    app.cull = desc->cull;
    app.glsl = desc->way == PASS_IN_GLSL;
    app.desc.rays = app.desc.roles = desc->rays;
    app.desc.stencil = desc->effect == WITH_STATE;
    app.formats[1] = app.desc.stencil ? SDL_GPU_TEXTUREFORMAT_D32_FLOAT_S8_UINT
                                      : SDL_GPU_TEXTUREFORMAT_D32_FLOAT;
    if (desc->allocator.allocate)
        app.desc.queue.allocator = desc->allocator;
    app_start(draws ? UPK_SDL3_PASS : UPK_SDL3_CAPTURE);
    *facts = (rig_facts){
        app.queue,          UPK_CLIP_D3D,         .positions = draws || !app.desc.stencil,
        .primitives = true, .writes_depth = true, .rays = desc->rays && draws};
    return true;
}

void rig_close(void)
{
    app_stop();
}

static void take_drawing(const drawing *it)
{
    app.drawing = *it;
    if ((int)app.ids.info.width != it->view.width || (int)app.ids.info.height != it->view.height)
        app_make_target();
}

void rig_run(const drawing *it)
{
    take_drawing(it);
    app_frame();
}

void rig_read_screen(const drawing *it, uint8_t ids[SCREEN_HEIGHT][SCREEN_WIDTH])
{
    enum {
        TEXEL = 16
    };
    take_drawing(it);
    SDL_GPUDevice *device = app.gpu.device;
    SDL_GPUTransferBuffer *buffer = SDL_CreateGPUTransferBuffer(
        device, &(SDL_GPUTransferBufferCreateInfo){SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD,
                                                   TEXEL * SCREEN_WIDTH * SCREEN_HEIGHT});
    upk_sdl3_frame frame = sdl_begin(&app.gpu);
    app_draw_frame(frame.commands);
    SDL_GPUCopyPass *copy = SDL_BeginGPUCopyPass(frame.commands);
    SDL_GPUTextureRegion all = {app.ids.texture, .w = SCREEN_WIDTH, .h = SCREEN_HEIGHT, .d = 1};
    SDL_DownloadFromGPUTexture(copy, &all, &(SDL_GPUTextureTransferInfo){buffer});
    SDL_EndGPUCopyPass(copy);
    assert_true(sdl_submit(&app.gpu, frame));
    app_finish();

    const uint8_t *mapped = SDL_MapGPUTransferBuffer(device, buffer, false);
    for (size_t i = 0; i < (size_t)SCREEN_WIDTH * SCREEN_HEIGHT; i++)
        ids[i / SCREEN_WIDTH][i % SCREEN_WIDTH] = mapped[i * TEXEL];
    SDL_UnmapGPUTransferBuffer(device, buffer);
    SDL_ReleaseGPUTransferBuffer(device, buffer);
}

void rig_finish(void)
{
    app_finish();
}

size_t rig_memory(void)
{
    return driver.memory;
}

void rig_lose_frame(const drawing *it)
{
    take_drawing(it);
    app_drop_frame();
}

void rig_lose_device(void)
{
    upk_sdl3_device_lost(app.picker);
}
