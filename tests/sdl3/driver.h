/* SDL's functions as a picker gets them in the tests: watched, and failing on request. */
#ifndef TESTS_SDL3_DRIVER_H
#define TESTS_SDL3_DRIVER_H

#include <underpick/sdl3.h>

typedef struct driver_state {
    size_t memory;               /* in the picker's textures and buffers */
    int mapped;                  /* maps less unmaps */
    int fallible_calls, fail_at; /* from 1 */
    bool maps_fail;
    const char *name;                 /* in place of SDL's */
    SDL_GPUTextureFormat unsupported; /* is denied */
} driver_state;

extern driver_state driver;

upk_sdl3_functions driver_functions(void);

#endif
