#include "game.h"

#include "hud.h"
#include "orders.h"
#include "paths.h"

#include "common/shell/feed.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define PAN_SPEED 600.0  /* window units a second */
#define LONGEST_STEP 0.1 /* seconds */

bool game_check(upk_status status)
{
    if (status)
        fprintf(stderr, "village: %s\n", upk_status_text(status));
    return !status;
}

const upk_cursor *game_mouse(const game_state *game)
{
    return upk_pointer_cursor(game->picking.pointer, 0);
}

upk_status game_advance(game_state *game, double seconds)
{
    world_step(&game->world, seconds);
    paths_follow(&game->world);
    scene_build(&game->scene, &game->world, game->selection);
    return picking_follow_things(&game->picking);
}

bool game_start(game_state *game, app_shell *app)
{
    world_create(&game->world);
    game->middle = (upk_vec2){LAND_WIDTH / 2.0, LAND_HEIGHT / 2.0};
    game->closeness = 1;
    game->method = PICK_PIXEL;
    game->picking = (picking_state){&game->world, &game->scene, &game->renderer};
    if (!art_paint(&game->atlas) || !renderer_create(&game->renderer, &game->atlas)) {
        fprintf(stderr, "village: cannot make the art or its shader\n");
        return false;
    }
    game->canvas = canvas_create();
    return game->canvas && game_check(upk_selection_create(NULL, &game->selection)) &&
           game_check(picking_create(&game->picking, app_loader(app)));
}

void game_stop(game_state *game)
{
    canvas_destroy(game->canvas);
    upk_selection_destroy(game->selection);
    picking_destroy(&game->picking);
    renderer_destroy(&game->renderer);
    free(game->atlas.pixels);
}

upk_vec2 game_to_window(const game_state *game, upk_vec2 world)
{
    const upk_view *view = &game->view;
    return (upk_vec2){(world.x - view->origin.x) * view->zoom,
                      (world.y - view->origin.y) * view->zoom};
}

upk_vec2 game_to_world(const game_state *game, upk_vec2 window)
{
    const upk_view *view = &game->view;
    return (upk_vec2){view->origin.x + window.x / view->zoom,
                      view->origin.y + window.y / view->zoom};
}

void game_aim_camera(game_state *game, const app_frame *frame)
{
    upk_vec2 window = frame->window;
    double home = fmax(window.x / HOME_WIDTH, window.y / HOME_HEIGHT);
    /* A finger needs larger units than a phone on its side would show. */
    if (!game->view.width && frame->touch)
        game->closeness = fmax(game->closeness, 0.9 / home);
    double farthest = fmax(window.x / LAND_WIDTH, window.y / LAND_HEIGHT);
    game->closeness = clamp(game->closeness, farthest / home, 3);
    double zoom = home * game->closeness;
    upk_vec2 half = {window.x / zoom / 2, window.y / zoom / 2};
    game->middle = (upk_vec2){clamp(game->middle.x, half.x, LAND_WIDTH - half.x),
                              clamp(game->middle.y, half.y, LAND_HEIGHT - half.y)};
    game->view = (upk_view){.width = frame->width,
                            .height = frame->height,
                            .window = window,
                            .origin = {game->middle.x - half.x, game->middle.y - half.y, 0},
                            .zoom = zoom};
}

static void pan(game_state *game, double x, double y)
{
    game->middle.x += x / game->view.zoom;
    game->middle.y += y / game->view.zoom;
}

static void pan_by_keys(game_state *game, const bool *keys, double distance)
{
    int x = (keys['D'] || keys[APP_ARROW_RIGHT]) - (keys['A'] || keys[APP_ARROW_LEFT]);
    int y = (keys['S'] || keys[APP_ARROW_DOWN]) - (keys['W'] || keys[APP_ARROW_UP]);
    pan(game, x * distance, y * distance);
}

static void handle_key(game_state *game, const app_frame *frame, int key)
{
    if (key != APP_KEY_ESCAPE || !app_give_up_press(game->picking.pointer, frame))
        orders_obey_key(game, key);
}

static void handle_input(game_state *game, const app_frame *frame, const app_event *event)
{
    game_check(app_feed(game->picking.pointer, event));
    if (event->type == APP_KEY_DOWN)
        handle_key(game, frame, event->key);
    else if (event->button == APP_MIDDLE || event->type == APP_FOCUS_LOST)
        game->panning = event->type == APP_PRESS;
    else if (event->type == APP_PAN || (event->type == APP_MOVE && game->panning))
        pan(game, -event->delta.x, -event->delta.y);
    else if (event->type == APP_SCROLL)
        game->closeness *= pow(1.15, event->delta.y);
}

void game_frame(game_state *game, app_shell *app, const app_frame *frame)
{
    if (frame->number == 0)
        game_aim_camera(game, frame);

    /* Picks come before anything moves, so they are about the picture that the player aimed at. */
    for (size_t i = 0; i < frame->event_count; i++)
        handle_input(game, frame, &frame->events[i]);
    upk_input tick = {.type = UPK_INPUT_TICK, .time = frame->time};
    game_check(upk_pointer_feed(game->picking.pointer, &tick));
    picking_answer(&game->picking, game->method, &game->view, game->has_radius ? AIM_RADIUS : 0);
    orders_obey(game, frame->touch);

    double step = fmin(frame->step, LONGEST_STEP);
    pan_by_keys(game, frame->keys, PAN_SPEED * step);
    game_aim_camera(game, frame);
    if (!game_check(game_advance(game, step)))
        app_quit(app, EXIT_FAILURE);

    if (!game->shows_buffer)
        renderer_draw_scene(&game->renderer, &game->scene, &game->view, game_mouse(game)->hover.id);
    hud_draw(game, frame);
    if (frame->number == 0)
        printf("ready: things=%d\n", game->world.count);
}
