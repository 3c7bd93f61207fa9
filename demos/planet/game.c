#include "game.h"

#include "hud.h"

#include "common/clock.h"
#include "common/shell/feed.h"

#include <stdio.h>

enum {
    MOST_LISTED = 8 /* of the things selected */
};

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
    if (!status)
        status = upk_selection_create(NULL, &game->selection);
    game->scene.selection = game->selection;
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
    upk_selection_destroy(game->selection);
    picking_destroy(&game->picking);
    scene_destroy(&game->scene);
}

static void report_failure(upk_status status)
{
    if (status)
        fprintf(stderr, "planet: %s\n", upk_status_text(status));
}

static void select_things(game_state *game, uint32_t modifiers, const upk_id *ids, size_t count)
{
    report_failure(upk_selection_apply(game->selection, app_select_how(modifiers), ids, count));
    ids = upk_selection_ids(game->selection);
    count = upk_selection_count(game->selection);
    printf("selected: %zu", count);
    for (size_t i = 0; i < count && i < MOST_LISTED; i++)
        printf(" %s#%u", model_infos[upk_id_model(ids[i])].name, upk_id_instance(ids[i]));
    puts(count > MOST_LISTED ? " ..." : "");
    *game->notice = 0;
}

/* For a key, or the button that stands for it. */
static void obey_key(game_state *game, int key)
{
    if (key >= '1' && key < '1' + PICK_MODES) {
        game->picking.mode = (pick_mode)(key - '1');
        printf("mode: %s\n", pick_mode_names[game->picking.mode]);
    } else if (key == 'B') {
        game->building = (game->building + 1) % MODEL_BUILDINGS;
    } else if (key == 'H') {
        game->hides_hints = !game->hides_hints;
    } else if (key == 'P') {
        game->hides_panel = !game->hides_panel;
    } else if (key == APP_KEY_ESCAPE) {
        select_things(game, 0, NULL, 0);
    }
}

/* The other buttons are the camera's. */
static void handle_input(game_state *game, const app_frame *frame, const app_event *event)
{
    upk_pointer *pointer = game->picking.pointer;
    if (event->type == APP_KEY_DOWN) {
        if (event->key != APP_KEY_ESCAPE || !app_give_up_press(pointer, frame))
            obey_key(game, event->key);
    } else if (event->button == APP_LEFT) {
        report_failure(app_feed(pointer, event));
    }
    if (event->type == APP_PRESS && event->pointer) {
        game->tap = (history_sample){game->picking.mode, .lag = -1};
        game->times_tap = true;
    }
}

/* Plans to move a building, or for UPK_NONE a new one. False unless the hit is on the ground. */
static bool plan_building(const game_state *game, upk_id id, const upk_hit *hit, world_thing *plan)
{
    uint32_t known = hit->exact | hit->estimated;
    if (upk_id_model(hit->id) != MODEL_GROUND || !(known & UPK_FIELD_POSITION))
        return false;
    vec3s position = from_upk(hit->position);
    vec3s normal = known & UPK_FIELD_NORMAL ? from_upk(hit->normal) : glms_normalize(position);
    const world_thing *thing = world_find(&game->world, id);
    *plan = thing ? world_plan_move(&game->world, thing, position, normal)
                  : world_plan(&game->world, game->building, position, normal);
    return true;
}

static void build(game_state *game, upk_id id, const upk_hit *place)
{
    const char *verb = id ? "move" : "place";
    world_thing plan;
    const char *obstacle = plan_building(game, id, place, &plan)
                               ? world_check_plan(&game->world, &plan)
                               : "no open ground";
    *game->notice = 0;
    if (obstacle) {
        printf("cannot %s: %s\n", verb, obstacle);
        snprintf(game->notice, sizeof game->notice, "Nothing was %s: %s.", id ? "moved" : "built",
                 obstacle);
        return;
    }
    world_build(&game->world, &plan);
    printf("%s: model=%s instance=%u position=%.2f,%.2f,%.2f\n", verb, model_infos[plan.model].name,
           plan.instance, plan.base.x, plan.base.y, plan.base.z);
}

static void handle_click(game_state *game, const upk_event *click)
{
    const upk_hit *hit = &click->hit;
    const world_thing *thing = world_find(&game->world, hit->id);
    game->last_clicked = hit->id;
    game->clicks_answered++;
    printf("pick: mode=%s ", pick_mode_names[game->picking.mode]);
    if (thing)
        printf("model=%s instance=%u position=%.2f,%.2f,%.2f normal=%.2f,%.2f,%.2f\n",
               model_infos[thing->model].name, thing->instance, hit->position.x, hit->position.y,
               hit->position.z, hit->normal.x, hit->normal.y, hit->normal.z);
    else
        printf("nothing\n");

    if (upk_id_model(hit->id) == MODEL_GROUND)
        build(game, UPK_NONE, hit);
    else
        select_things(game, click->modifiers, click->ids, click->id_count);
}

static void handle_event(game_state *game, const upk_event *event)
{
    if (event->type == UPK_EVENT_PRESS) {
        if (game->times_tap && !panel_owns(event))
            history_add(&game->history, game->tap);
        game->times_tap = false;
    } else if (event->type == UPK_EVENT_CLICK && panel_owns(event)) {
        obey_key(game, panel_key(event->hit.id));
    } else if (event->type == UPK_EVENT_CLICK) {
        handle_click(game, event);
    } else if (event->type == UPK_EVENT_RECT) {
        /* A box keeps its top priority, so it has either only buildings or none. */
        bool buildings = event->id_count && is_building(event->ids[0]);
        select_things(game, event->modifiers, event->ids, buildings ? event->id_count : 0);
    } else if (event->type == UPK_EVENT_DROP) {
        build(game, event->hit.id, &event->onto);
    } else if (event->type == UPK_EVENT_CANCEL) {
        report_failure(event->cause);
        puts("cancelled");
    }
}

static void act_on_picks(game_state *game)
{
    for (const upk_event *event; (event = upk_pointer_next_event(game->picking.pointer));)
        handle_event(game, event);
    const upk_cursor *mouse = picking_mouse(&game->picking);
    game->has_ghost = mouse->gesture != UPK_GESTURE_RECT &&
                      plan_building(game, mouse->dragged, &mouse->hover, &game->ghost);
    game->obstacle = game->has_ghost ? world_check_plan(&game->world, &game->ghost) : NULL;
}

/* A mouse over the scene is picked in every frame. A finger only when it lands, and the cost of
 * that may fall in any frame until the answer. */
static void record_time(game_state *game, const app_frame *frame, double milliseconds)
{
    picking_state *picking = &game->picking;
    if (frame->pointer_inside && !panel_covers(&picking->panel, frame->pointer))
        history_add(&game->history,
                    (history_sample){picking->mode, milliseconds, picking_lag(picking)});
    game->tap.milliseconds = fmax(game->tap.milliseconds, milliseconds);
    game->tap.lag++;
}

void game_frame(game_state *game, const app_frame *frame)
{
    picking_state *picking = &game->picking;
    const upk_view *view = &game->camera.view;
    for (size_t i = 0; i < frame->event_count; i++)
        handle_input(game, frame, &frame->events[i]);
    camera_update(&game->camera, frame);

    double start = clock_seconds();
    picking_before_scene(picking, view);
    double seconds = clock_seconds() - start;

    upk_id hovered = picking_mouse(picking)->hover.id;
    scene_draw(&game->scene, frame, picking->mode != PICK_PASS,
               upk_id_model(hovered) == MODEL_GROUND ? UPK_NONE : hovered);

    start = clock_seconds();
    picking_after_scene(picking, frame, view);
    seconds += clock_seconds() - start;
    record_time(game, frame, 1e3 * seconds);

    act_on_picks(game);
    scene_finish(&game->scene, frame, game->has_ghost ? &game->ghost : NULL, !game->obstacle);
    hud_draw(game, frame);
}
