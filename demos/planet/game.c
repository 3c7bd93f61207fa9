#include "game.h"

#include "hud.h"

#include "common/clock.h"

#include <stdio.h>

/* How far the pointer may stray, in window units, before a press is a drag and not a click. */
#define CLICK_SLACK 5

bool game_start(game_state *game, app_shell *app)
{
    mesh_data mesh = {0};
    world_generate(&game->world, &mesh);
    game->camera = camera_default();
    game->building = MODEL_TOWER;
    upk_status status = mesh.out_of_memory ? UPK_NO_MEMORY : UPK_OK;
    if (!status && !scene_create(&game->scene, &game->world, &game->camera, &mesh))
        status = UPK_SHADER_FAILED;
    mesh_free(&mesh);
    if (!status)
        status = picking_create(&game->picking, &game->scene, app_loader(app));
    if (status) {
        fprintf(stderr, "planet: %s\n", upk_status_text(status));
        return false;
    }
    game->canvas = canvas_create();
    printf("ready: buildings=%u\n", world_count_buildings(&game->world));
    return game->canvas != NULL;
}

void game_stop(game_state *game)
{
    canvas_destroy(game->canvas);
    picking_destroy(&game->picking);
    scene_destroy(&game->scene);
}

static void handle_key(game_state *game, app_shell *app, int key)
{
    if (key >= '1' && key < '1' + PICK_MODES) {
        game->picking.mode = (pick_mode)(key - '1');
        printf("mode: %s\n", pick_mode_names[game->picking.mode]);
    } else if (key == 'B') {
        game->building = (game->building + 1) % MODEL_BUILDINGS;
    } else if (key == APP_KEY_ESCAPE) {
        app_quit(app, 0);
    }
}

static void handle_event(game_state *game, app_shell *app, const app_event *event)
{
    upk_vec2 at = event->at, from = game->pressed_at;
    if (event->type == APP_KEY_DOWN) {
        handle_key(game, app, event->key);
    } else if (event->type == APP_PRESS && event->button == APP_LEFT) {
        game->pressed = true;
        game->pressed_at = at;
    } else if (event->type == APP_RELEASE && event->button == APP_LEFT) {
        if (game->pressed && !picking_click(&game->picking, from))
            fprintf(stderr, "planet: a click was dropped, because too many are waiting\n");
        game->pressed = false;
    } else if (event->type == APP_FOCUS_LOST ||
               (event->type == APP_MOVE && hypot(at.x - from.x, at.y - from.y) > CLICK_SLACK)) {
        game->pressed = false;
    }
}

/* False unless the hit is a place on the ground. */
static bool plan_building(const game_state *game, const upk_hit *hit, world_thing *plan)
{
    uint32_t known = hit->exact | hit->estimated;
    if (upk_id_model(hit->id) != MODEL_GROUND || !(known & UPK_POSITION))
        return false;
    vec3s position = from_upk(hit->position);
    vec3s normal = known & UPK_NORMAL ? from_upk(hit->normal) : glms_normalize(position);
    *plan = world_plan(&game->world, game->building, position, normal);
    return true;
}

static void build(game_state *game, const world_thing *plan)
{
    const char *obstacle = world_check_plan(&game->world, plan);
    if (obstacle) {
        printf("cannot place: %s\n", obstacle);
        return;
    }
    world_add(&game->world, plan);
    printf("place: model=%s instance=%u position=%.2f,%.2f,%.2f\n", model_infos[plan->model].name,
           plan->instance, plan->base.x, plan->base.y, plan->base.z);
}

static void handle_click(game_state *game, const pick_answer *answer)
{
    const upk_hit *hit = &answer->hit;
    const world_thing *thing = world_find(&game->world, hit->id);
    game->last_click = *answer;
    game->clicks_answered++;
    printf("pick: mode=%s ", pick_mode_names[answer->mode]);
    if (answer->status) {
        printf("failed: %s\n", upk_status_text(answer->status));
        return;
    }
    if (thing)
        printf("model=%s instance=%u position=%.2f,%.2f,%.2f normal=%.2f,%.2f,%.2f age=%u\n",
               model_infos[thing->model].name, thing->instance, hit->position.x, hit->position.y,
               hit->position.z, hit->normal.x, hit->normal.y, hit->normal.z, answer->age);
    else
        printf("nothing\n");

    world_thing plan;
    if (plan_building(game, hit, &plan))
        build(game, &plan);
    else
        game->selected = hit->id;
}

static void act_on_picks(game_state *game)
{
    const picking_state *picking = &game->picking;
    for (int i = 0; i < picking->answer_count; i++)
        handle_click(game, &picking->answers[i]);
    game->has_ghost = plan_building(game, &picking->hover.hit, &game->ghost);
    game->obstacle = game->has_ghost ? world_check_plan(&game->world, &game->ghost) : NULL;
}

void game_frame(game_state *game, app_shell *app, const app_frame *frame)
{
    picking_state *picking = &game->picking;
    const upk_view *view = &game->camera.view;
    for (size_t i = 0; i < frame->event_count; i++)
        handle_event(game, app, &frame->events[i]);
    camera_update(&game->camera, frame);

    double start = clock_seconds();
    picking_before_scene(picking, frame, view);
    double seconds = clock_seconds() - start;

    upk_id hovered = picking->hover.hit.id;
    scene_draw(&game->scene, frame, picking->mode != PICK_PASS,
               upk_id_model(hovered) == MODEL_GROUND ? UPK_NONE : hovered, game->selected);

    start = clock_seconds();
    picking_after_scene(picking, frame, view);
    seconds += clock_seconds() - start;
    if (frame->pointer_inside)
        history_add(&game->history,
                    (history_sample){picking->mode, 1e3 * seconds, picking->hover.age});

    act_on_picks(game);
    scene_finish(&game->scene, frame, game->has_ghost ? &game->ghost : NULL, !game->obstacle);
    hud_draw(game, frame);
}
