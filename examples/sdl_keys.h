/* What the examples for SDL2's and SDL3's renderers share: their keys, and the check of their
 * picks. Include it after SDL. */
#ifndef EXAMPLES_SDL_KEYS_H
#define EXAMPLES_SDL_KEYS_H

#include "expect.h"

enum {
    WIDTH = 160,
    HEIGHT = 100,
    KEYS = 5,
    RED_STEP = 40 /* a key's red is this times its id */
};

static const SDL_FRect rects[KEYS] = {{.x = 10, .y = 10, .w = 64, .h = 32},
                                      {.x = 40, .y = 24, .w = 64, .h = 32},
                                      {.x = 84, .y = 30, .w = 64, .h = 32},
                                      {.x = 20, .y = 58, .w = 48, .h = 32},
                                      {.x = 120, .y = 66, .w = 64, .h = 32}};
static const uint32_t flips[KEYS] = {SDL_FLIP_NONE, SDL_FLIP_HORIZONTAL, SDL_FLIP_VERTICAL,
                                     SDL_FLIP_NONE, SDL_FLIP_HORIZONTAL | SDL_FLIP_VERTICAL};
static const double angles[KEYS] = {0, 30, -70, 90, 0};

/* A white key, on a colour that stands for transparent. */
static const Uint32 clear = 0xFF00FF, white = 0xFFFFFF;
static const SDL_Rect parts[] = {{.x = 0, .y = 0, .w = 24, .h = 24},
                                 {.x = 24, .y = 8, .w = 40, .h = 8},
                                 {.x = 44, .y = 16, .w = 6, .h = 10},
                                 {.x = 56, .y = 16, .w = 8, .h = 16}};
static const SDL_Rect hole = {.x = 6, .y = 6, .w = 12, .h = 12};

static inline void require(bool done)
{
    if (!done) {
        fprintf(stderr, "%s\n", SDL_GetError());
        exit(1);
    }
}

/* Drivers round the places of turned pictures, so pixels beside an edge prove nothing. */
static inline bool is_far_from_edges(const SDL_Color *pixel, ptrdiff_t width)
{
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            if (pixel[y * width + x].r != pixel->r)
                return false;
    return true;
}

/* Whether each pick names the key that the window's pixels show, and every key is found. */
static inline bool picks_match(upk_id (*pick)(double x, double y), const SDL_Color *pixels,
                               int width, int height)
{
    int wrong = 0, found = 0;
    for (int y = 1; y < height - 1; y += 2) {
        for (int x = 1; x < width - 1; x += 2) {
            const SDL_Color *pixel = &pixels[y * width + x];
            if (is_far_from_edges(pixel, width)) {
                upk_id id = pick(x, y);
                wrong += id != (upk_id)(pixel->r + RED_STEP / 2) / RED_STEP;
                found |= 1 << id;
            }
        }
    }
    printf("%d x %d: %d wrong picks\n", width, height, wrong);
    return !wrong && found == (2 << KEYS) - 1;
}

#endif
