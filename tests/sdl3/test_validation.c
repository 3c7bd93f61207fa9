/* The other tests pass only if the validation layer is silent, so this one makes it speak. */
#include "tests/sdl3/app.h"

TEST(two_downloads_to_the_same_bytes_are_reported_as_a_hazard)
{
    app_make_target();
    SDL_GPUTransferBuffer *buffer = SDL_CreateGPUTransferBuffer(
        app.gpu.device,
        &(SDL_GPUTransferBufferCreateInfo){SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD, 16});
    assert_non_null(buffer);
    upk_sdl3_frame frame = sdl_begin(&app.gpu);
    SDL_GPUCopyPass *copy = SDL_BeginGPUCopyPass(frame.commands);
    SDL_GPUTextureRegion corner = {app.ids.texture, .w = 1, .h = 1, .d = 1};
    for (int i = 0; i < 2; i++)
        SDL_DownloadFromGPUTexture(copy, &corner, &(SDL_GPUTextureTransferInfo){buffer});
    SDL_EndGPUCopyPass(copy);
    assert_true(sdl_submit(&app.gpu, frame));
    SDL_ReleaseGPUTransferBuffer(app.gpu.device, buffer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        APP_TEST(two_downloads_to_the_same_bytes_are_reported_as_a_hazard)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
