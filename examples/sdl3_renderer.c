/* Hover picking in a game that draws with SDL3's renderer, at a logical size. With --play it lights
 * the key under the pointer. Without, it holds its picks to what SDL draws.
 */
#include <underpick/underpick.h>

#include <SDL3/SDL.h>

#include "sdl_keys.h"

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

static SDL_Surface *paint_key(void)
{
    SDL_Surface *surface = SDL_CreateSurface(64, 32, SDL_PIXELFORMAT_XRGB8888);
    require(surface);
    SDL_FillSurfaceRect(surface, NULL, clear);
    SDL_FillSurfaceRects(surface, parts, SDL_arraysize(parts), white);
    SDL_FillSurfaceRect(surface, &hole, clear);
    SDL_SetSurfaceColorKey(surface, true, clear);
    return surface;
}

static void draw(upk_id hovered)
{
    SDL_RenderClear(renderer);
    for (upk_id i = 0; i < KEYS; i++) {
        SDL_SetTextureColorMod(texture, (Uint8)(RED_STEP * (i + 1)), i + 1 == hovered ? 255 : 90,
                               160);
        SDL_RenderTextureRotated(renderer, texture, NULL, &rects[i], angles[i], NULL,
                                 (SDL_FlipMode)flips[i]);
    }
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

    bool right = picks_match(pick, rgba->pixels, width, height);
    SDL_DestroySurface(rgba);
    return right;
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
