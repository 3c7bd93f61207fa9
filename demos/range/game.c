#include "game.h"

#include "hills.h"
#include "hud.h"

#include "common/clock.h"

#include <stdio.h>

#define PULSE_SECONDS 0.1

bool game_start(game_state *game, app_shell *app)
{
    world_create(&game->world);
    game->player = player_default();
    game->canvas = canvas_create();
    if (!scene_create(&game->scene, &game->world) || !game->canvas)
        return false;
    upk_status status = picking_create(&game->picking, &game->scene, app_loader(app));
    if (!status)
        status = panel_create(&game->panel);
    if (status)
        fprintf(stderr, "range: %s\n", upk_status_text(status));
    return !status;
}

void game_stop(game_state *game)
{
    picking_destroy(&game->picking);
    scene_destroy(&game->scene);
    panel_destroy(&game->panel);
    canvas_destroy(game->canvas);
}

static void reshape_hills(game_state *game, upk_irect region)
{
    scene_reshape_hills(&game->scene, region);
    upk_status status = picking_reshape_hills(&game->picking, region);
    if (status)
        fprintf(stderr, "range: %s\n", upk_status_text(status));
}

static void handle_key(game_state *game, app_shell *app, const app_frame *frame, int key)
{
    if (key == APP_KEY_TAB) {
        game->picking.method = game->picking.method == PICK_IDS ? PICK_RAYS : PICK_IDS;
    } else if (key >= '1' && key < '1' + PICK_METHODS) {
        game->picking.method = (pick_method)(key - '1');
    } else if (key == 'P') {
        game->paused = !game->paused;
    } else if (key == 'R') {
        world_restart(&game->world);
        reshape_hills(game, hills_restore(&game->world.shapes));
        game->player = player_default();
        game->score = 0;
        puts("restart");
    } else if (key == APP_KEY_ESCAPE && frame->pointer_captured) {
        app_capture_pointer(app, false);
        puts("pointer freed");
    } else if (key == APP_KEY_ESCAPE) {
        app_quit(app, 0);
    }
}

static void handle_press(game_state *game, app_shell *app, const app_frame *frame,
                         app_button button)
{
    if (!frame->pointer_captured) {
        app_capture_pointer(app, true);
        puts("playing");
    } else if (button == APP_LEFT) {
        picking_fire(&game->picking, WEAPON_RIFLE);
        game->player.recoil = 1;
    } else if (button == APP_RIGHT) {
        game->beaming = true;
        game->next_pulse = frame->time;
    }
}

/* However short the press, the beam pulses once. */
static void handle_input(game_state *game, app_shell *app, const app_frame *frame)
{
    game->beaming &= frame->buttons[APP_RIGHT];
    for (size_t i = 0; i < frame->event_count; i++) {
        const app_event *event = &frame->events[i];
        if (!frame->pointer_captured && panel_take_press(&game->panel, app, event))
            continue;
        if (event->type == APP_KEY_DOWN)
            handle_key(game, app, frame, event->key);
        else if (event->type == APP_PRESS)
            handle_press(game, app, frame, event->button);
    }
    if (game->beaming && frame->time >= game->next_pulse) {
        picking_fire(&game->picking, WEAPON_BEAM);
        game->next_pulse = frame->time + PULSE_SECONDS;
    }
}

static void wound(game_state *game, const pick_answer *answer)
{
    int index = world_target_of(answer->hit.id);
    if (index < 0 || game->world.targets[index].wounds >= 1)
        return;
    world_target *target = &game->world.targets[index];
    if (answer->weapon == WEAPON_BEAM)
        target->wounds += 0.125F;
    else
        target->wounds += upk_id_model(answer->hit.id) == ZONE_HEAD ? 1 : 0.5F;
    target->flash = 1;
    game->score += target->wounds >= 1;
}

static void report(const char *what, const pick_answer *answer)
{
    printf("%s: method=%s ", what, pick_method_names[answer->method]);
    if (answer->status)
        printf("failed: %s\n", upk_status_text(answer->status));
    else
        printf("hit=\"%s\" distance=%.2f age=%u\n", world_name_of(answer->hit.id).text,
               answer->hit.distance, answer->age);
}

static void act_on_picks(game_state *game, double time)
{
    const picking_state *picking = &game->picking;
    const pick_answer *sight = &picking->sight, *before = &game->reported;
    if (sight->hit.id != before->hit.id || sight->method != before->method ||
        sight->status != before->status)
        report("sight", sight);
    game->reported = *sight;

    for (int i = 0; i < picking->answer_count; i++) {
        const pick_answer *answer = &picking->answers[i];
        game->shots[game->shot_count++ % RECENT_SHOTS] = (game_shot){*answer, time};
        wound(game, answer);
        /* Where a driver cannot read depth, ids come with no position. */
        if (answer->hit.id == ID_HILLS &&
            (answer->hit.exact | answer->hit.estimated) & UPK_FIELD_POSITION)
            reshape_hills(game, hills_dig(&game->world.shapes, answer->hit.position));
        report(weapon_names[answer->weapon], answer);
    }
}

void game_frame(game_state *game, app_shell *app, const app_frame *frame)
{
    player_state *player = &game->player;
    float seconds = (float)fmin(frame->step, 0.2);
    handle_input(game, app, frame);
    player_update(player, frame, seconds);
    world_advance(&game->world, game->paused ? 0 : seconds);
    world_pose(&game->world, player->eye, player->gun);

    double start = clock_seconds();
    picking_update(&game->picking, &player->view, player->eye);
    double *smoothed = &game->milliseconds[game->picking.method];
    *smoothed += (1e3 * (clock_seconds() - start) - *smoothed) * (*smoothed > 0 ? 0.2 : 1);

    act_on_picks(game, frame->time);
    scene_draw(&game->scene, frame, &player->view);
    hud_draw(game, frame);
}
