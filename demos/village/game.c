#include "game.h"

#include "hud.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define PAN_SPEED 600.0  /* window units a second */
#define LONGEST_STEP 0.1 /* seconds */
#define CLICK_SLOP 5.0   /* window units, beyond which a press is a drag */

bool game_check(upk_status status)
{
    if (status)
        fprintf(stderr, "village: %s\n", upk_status_text(status));
    return !status;
}

static void hear_answer(void *user, pick_method method, bool hover, const upk_result *result)
{
    game_state *game = user;
    const upk_hit *hit = upk_result_hit(result, 0);
    upk_id id = hit ? hit->id : UPK_NONE;
    game->answered += !hover;
    if (!game_check(upk_result_ending(result)->cause))
        return;
    if (hover) {
        game->hovered = method == game->method ? id : game->hovered;
        return;
    }
    for (int i = 0; i < game->world.count; i++)
        game->world.things[i].selected = id && game->world.things[i].id == id;
    printf("pick: method=%s thing=%s id=%d\n", pick_method_names[method],
           id ? art_sheets[world_find(&game->world, id)->kind].name : "nothing", (int)id);
}

upk_status game_advance(game_state *game, double seconds)
{
    world_step(&game->world, seconds);
    scene_build(&game->scene, &game->world);
    return picking_follow_units(&game->picking);
}

bool game_start(game_state *game, app_shell *app)
{
    world_create(&game->world);
    game->middle = (upk_vec2){LAND_WIDTH / 2.0, LAND_HEIGHT / 2.0};
    game->closeness = 1;
    game->method = PICK_PIXEL;
    game->picking = (picking_state){&game->world, &game->scene, &game->renderer, hear_answer, game};
    if (!art_paint(&game->atlas) || !renderer_create(&game->renderer, &game->atlas)) {
        fprintf(stderr, "village: cannot make the art or its shader\n");
        return false;
    }
    game->canvas = canvas_create();
    return game->canvas && game_check(picking_create(&game->picking, app_loader(app)));
}

void game_stop(game_state *game)
{
    canvas_destroy(game->canvas);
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

static void ask(game_state *game, upk_vec2 at, bool hover)
{
    upk_query query = {.at = at, .radius = game->has_radius ? AIM_RADIUS : 0};
    if (!game_check(picking_ask(&game->picking, game->method, &game->view, query, hover)))
        game->answered += !hover;
}

static void handle_key(game_state *game, app_shell *app, int key)
{
    if (key >= '1' && key < '1' + PICK_METHODS)
        game->method = (pick_method)(key - '1');
    game->shows_buffer ^= key == 'B';
    game->has_radius ^= key == 'R';
    if (key == APP_KEY_ESCAPE)
        app_quit(app, EXIT_SUCCESS);
}

static void handle_pointer(game_state *game, const app_frame *frame, const app_event *event)
{
    if (event->type == APP_PRESS && event->button == APP_LEFT) {
        game->pressing = true;
        game->pressed_at = event->at;
    } else if (event->type == APP_RELEASE && event->button == APP_LEFT) {
        if (game->pressing)
            ask(game, event->at, false);
        game->pressing = false;
    } else if (event->type == APP_MOVE) {
        upk_vec2 from = game->pressed_at;
        game->pressing &= hypot(event->at.x - from.x, event->at.y - from.y) <= CLICK_SLOP;
        if (frame->buttons[APP_MIDDLE])
            pan(game, -event->delta.x, -event->delta.y);
    } else if (event->type == APP_PAN) {
        pan(game, -event->delta.x, -event->delta.y);
    } else if (event->type == APP_SCROLL) {
        game->closeness *= pow(1.15, event->delta.y);
    } else if (event->type == APP_FOCUS_LOST) {
        game->pressing = false;
    }
}

void game_frame(game_state *game, app_shell *app, const app_frame *frame)
{
    if (frame->number == 0)
        game_aim_camera(game, frame);

    /* Picks come before anything moves, so they are about the picture that the player aimed at. */
    for (size_t i = 0; i < frame->event_count; i++) {
        if (frame->events[i].type == APP_KEY_DOWN)
            handle_key(game, app, frame->events[i].key);
        else
            handle_pointer(game, frame, &frame->events[i]);
    }
    if (frame->pointer_inside)
        ask(game, frame->pointer, true);
    picking_run_gpu(&game->picking, &game->view, false);
    if (!frame->pointer_inside)
        game->hovered = UPK_NONE;

    double step = fmin(frame->step, LONGEST_STEP);
    pan_by_keys(game, frame->keys, PAN_SPEED * step);
    game_aim_camera(game, frame);
    if (!game_check(game_advance(game, step)))
        app_quit(app, EXIT_FAILURE);

    if (!game->shows_buffer)
        renderer_draw_scene(&game->renderer, &game->scene, &game->view, game->hovered);
    hud_draw(game, frame);
}
