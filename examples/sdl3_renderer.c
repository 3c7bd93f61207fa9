/* Hover picking in a game that draws with SDL3's renderer, at a logical size. With --play it lights
 * the key under the pointer. Without, it holds its picks to what SDL draws.
 */
#include <underpick/underpick.h>

#include "expect.h"

#include <SDL3/SDL.h>

enum {
    WIDTH = 160,
    HEIGHT = 100,
    KEYS = 5
};

static const SDL_FRect rects[KEYS] = {
    {10, 10, 64, 32}, {40, 24, 64, 32}, {84, 30, 64, 32}, {20, 58, 48, 32}, {120, 66, 64, 32}};
static const SDL_FlipMode flips[KEYS] = {SDL_FLIP_NONE, SDL_FLIP_HORIZONTAL, SDL_FLIP_VERTICAL,
                                         SDL_FLIP_NONE, SDL_FLIP_HORIZONTAL | SDL_FLIP_VERTICAL};
static const double angles[KEYS] = {0, 30, -70, 90, 0};

static SDL_Window *window;
static SDL_Renderer *renderer;
static SDL_Texture *texture;

static upk_masks *masks;
static upk_mask mask;
static upk_sprites *sprites;
static upk_result *result;

static void start_picking(SDL_Surface *surface)
{
    check(upk_result_create(NULL, &result));
    check(upk_masks_create(NULL, &masks));
    upk_sprites_desc desc = {.masks = masks};
    check(upk_sprites_create(&desc, &sprites));
    SDL_Surface *rgba = SDL_ConvertSurface(surface, SDL_PIXELFORMAT_RGBA32);
    upk_mask_desc picture = {
        .pixels = rgba->pixels, .width = rgba->w, .height = rgba->h, .pitch = rgba->pitch};
    check(upk_masks_add(masks, &picture, &mask));
    SDL_DestroySurface(rgba);
}

static upk_id pick(double x, double y)
{
    upk_view view = {.logical = {WIDTH, HEIGHT}};
    SDL_GetWindowSize(window, &view.width, &view.height);
    upk_sprites_clear(sprites);
    for (upk_id i = 0; i < KEYS; i++) {
        upk_rect r = {rects[i].x, rects[i].y, rects[i].w, rects[i].h};
        upk_sprite key = {.id = i + 1,
                          .rect = r,
                          .mask = mask,
                          .flips = (uint32_t)flips[i],
                          .degrees = angles[i]};
        check(upk_sprites_add(sprites, &key));
    }
    upk_query hover = {.at = {x, y}};
    check(upk_sprites_pick(sprites, &view, &hover, result));
    return upk_result_id(result);
}

static void require(bool done)
{
    if (!done) {
        fprintf(stderr, "%s\n", SDL_GetError());
        exit(1);
    }
}

/* A white key, on a colour that stands for transparent. */
static SDL_Surface *paint_key(void)
{
    const Uint32 clear = 0xFF00FF, white = 0xFFFFFF;
    const SDL_Rect parts[] = {{0, 0, 24, 24}, {24, 8, 40, 8}, {44, 16, 6, 10}, {56, 16, 8, 16}};
    SDL_Surface *surface = SDL_CreateSurface(64, 32, SDL_PIXELFORMAT_XRGB8888);
    require(surface);
    SDL_FillSurfaceRect(surface, NULL, clear);
    SDL_FillSurfaceRects(surface, parts, SDL_arraysize(parts), white);
    SDL_FillSurfaceRect(surface, &(SDL_Rect){6, 6, 12, 12}, clear);
    SDL_SetSurfaceColorKey(surface, true, clear);
    return surface;
}

enum {
    RED_STEP = 40 /* a key's red is this times its id */
};

static void draw(upk_id hovered)
{
    SDL_RenderClear(renderer);
    for (upk_id i = 0; i < KEYS; i++) {
        SDL_SetTextureColorMod(texture, (Uint8)(RED_STEP * (i + 1)), i + 1 == hovered ? 255 : 90,
                               160);
        SDL_RenderTextureRotated(renderer, texture, NULL, &rects[i], angles[i], NULL, flips[i]);
    }
}

/* Drivers round the places of turned pictures, so pixels beside an edge prove nothing. */
enum {
    MARGIN = 1
};

static bool is_far_from_edges(const SDL_Color *pixel, ptrdiff_t width)
{
    for (int y = -MARGIN; y <= MARGIN; y++)
        for (int x = -MARGIN; x <= MARGIN; x++)
            if (pixel[y * width + x].r != pixel->r)
                return false;
    return true;
}

static bool picks_match_picture(int width, int height)
{
    SDL_SetWindowSize(window, width, height);
    SDL_SyncWindow(window);
    SDL_PumpEvents();
    draw(UPK_NONE);
    /* SDL reads only within its viewport, and the bars beside that are to be checked too. */
    SDL_SetRenderLogicalPresentation(renderer, 0, 0, SDL_LOGICAL_PRESENTATION_DISABLED);
    SDL_Surface *read = SDL_RenderReadPixels(renderer, NULL);
    SDL_Surface *rgba = SDL_ConvertSurface(read, SDL_PIXELFORMAT_RGBA32);
    require(rgba && rgba->pitch == 4 * width && rgba->h == height);
    SDL_DestroySurface(read);
    SDL_SetRenderLogicalPresentation(renderer, WIDTH, HEIGHT, SDL_LOGICAL_PRESENTATION_LETTERBOX);

    int wrong = 0, found = 0;
    for (int y = MARGIN; y < height - MARGIN; y += 2) {
        for (int x = MARGIN; x < width - MARGIN; x += 2) {
            const SDL_Color *pixel = (const SDL_Color *)rgba->pixels + (ptrdiff_t)y * width + x;
            if (is_far_from_edges(pixel, width)) {
                upk_id id = pick(x, y);
                wrong += id != (upk_id)(pixel->r + RED_STEP / 2) / RED_STEP;
                found |= 1 << id;
            }
        }
    }
    SDL_DestroySurface(rgba);
    printf("%d x %d: %d wrong picks\n", width, height, wrong);
    return !wrong && found == (2 << KEYS) - 1;
}

static void play(void)
{
    for (SDL_Event event; SDL_WaitEvent(&event) && event.type != SDL_EVENT_QUIT;) {
        float x, y;
        SDL_GetMouseState(&x, &y);
        draw(pick(x, y));
        SDL_RenderPresent(renderer);
    }
}

int main(int argc, char **argv)
{
    require(
        SDL_Init(SDL_INIT_VIDEO) &&
        SDL_CreateWindowAndRenderer("Keys", 640, 400, SDL_WINDOW_RESIZABLE, &window, &renderer));
    SDL_SetRenderLogicalPresentation(renderer, WIDTH, HEIGHT, SDL_LOGICAL_PRESENTATION_LETTERBOX);
    SDL_Surface *surface = paint_key();
    texture = SDL_CreateTextureFromSurface(renderer, surface);
    require(texture);
    SDL_SetTextureScaleMode(texture, SDL_SCALEMODE_NEAREST);
    start_picking(surface);
    SDL_DestroySurface(surface);

    bool right = true;
    if (argc > 1 && !SDL_strcmp(argv[1], "--play"))
        play();
    else
        right = picks_match_picture(640, 300) && picks_match_picture(400, 390);

    upk_sprites_destroy(sprites);
    upk_masks_destroy(masks);
    upk_result_destroy(result);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return right ? 0 : 1;
}
