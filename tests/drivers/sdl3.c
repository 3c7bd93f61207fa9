#include "tests/drivers/identity.h"

#include "common/sdl3/gpu.h"

int main(void)
{
    if (!drivers_choose_lavapipe())
        return print_absence("lavapipe is not installed");
    sdl_gpu gpu;
    sdl_open(&gpu, false); /* which exits with the cause if there is no device */
    SDL_PropertiesID facts = SDL_GetGPUDeviceProperties(gpu.device);
    print_identity(SDL_GetStringProperty(facts, SDL_PROP_GPU_DEVICE_NAME_STRING, ""),
                   SDL_GetStringProperty(facts, SDL_PROP_GPU_DEVICE_DRIVER_NAME_STRING, ""),
                   SDL_GetStringProperty(facts, SDL_PROP_GPU_DEVICE_DRIVER_INFO_STRING, ""));
    sdl_close(&gpu);
    return 0;
}
