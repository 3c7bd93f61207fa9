/* In each mode: select a building, build on free ground, and select what was built. */
#include "script.h"

#include <stdio.h>

enum {
    GLIDE_FRAMES = 4,
    SETTLE_FRAMES = 3, /* for the ring's hover to catch up */
    PATIENCE_FRAMES = 60
};

typedef struct script_context {
    script_state *script;
    const game_state *game;
    app_shell *app;
} script_context;

/* A step is called once a frame until it returns true. */
typedef bool script_step(const script_context *now);

static void expect(const script_context *now, bool holds, const char *otherwise)
{
    if (holds || now->script->failed)
        return;
    fprintf(stderr, "planet: in mode %s, %s\n", pick_mode_names[now->game->picking.mode],
            otherwise);
    now->script->failed = true;
    app_quit(now->app, 1);
}

static upk_vec2 in_window(const script_context *now, double x, double y)
{
    upk_vec2 window = now->game->camera.view.window;
    return (upk_vec2){x * window.x, y * window.y};
}

static void move_to(const script_context *now, upk_vec2 at)
{
    now->script->pointer = at;
    app_send_move(now->app, at);
}

static bool switch_mode(const script_context *now)
{
    if (now->script->tick == 0)
        app_send_key(now->app, '1' + (int)now->script->mode);
    return now->script->tick == 1;
}

static bool aim(const script_context *now, aim_target target)
{
    now->script->target = target;
    expect(now, target.id != UPK_NONE, "nothing to aim at is in sight");
    if (target.id)
        printf("aim:  mode=%s model=%s instance=%u at=%.1f,%.1f\n",
               pick_mode_names[now->game->picking.mode], model_infos[upk_id_model(target.id)].name,
               upk_id_instance(target.id), target.at.x, target.at.y);
    return true;
}

static bool choose_building(const script_context *now)
{
    static const model_kind models[PICK_MODES] = {MODEL_HOUSE, MODEL_DOME, MODEL_FLATS,
                                                  MODEL_TOWER};
    return aim(now, aim_at_building(&now->game->world, &now->game->camera,
                                    models[now->script->mode], in_window(now, 0.42, 0.5)));
}

static bool choose_ground(const script_context *now)
{
    now->script->buildings = world_count_buildings(&now->game->world);
    upk_vec2 near = in_window(now, 0.58, 0.35 + 0.07 * (int)now->script->mode);
    return aim(now, aim_at_free_ground(&now->game->world, &now->game->camera, near));
}

static bool choose_meadow(const script_context *now)
{
    return aim(
        now, aim_at_free_ground(&now->game->world, &now->game->camera, in_window(now, 0.34, 0.61)));
}

static bool choose_new_building(const script_context *now)
{
    const world_group *group = &now->game->world.groups[now->game->building];
    return aim(now, aim_at_thing(&now->game->camera, &group->things[group->count - 1]));
}

static bool hover(const script_context *now)
{
    const script_state *script = now->script;
    upk_vec2 from = script->pointer, to = script->target.at;
    if (script->tick < GLIDE_FRAMES) {
        double share = 1.0 / (GLIDE_FRAMES - script->tick);
        move_to(now,
                (upk_vec2){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)});
    }
    if (script->tick < GLIDE_FRAMES + SETTLE_FRAMES - 1)
        return false;
    expect(now, picking_mouse(&now->game->picking)->hover.id == script->target.id,
           "the hover is wrong");
    return true;
}

/* The pointer leaves at once, so an answer for where it went would be wrong. */
static bool click(const script_context *now)
{
    script_state *script = now->script;
    if (script->tick == 0) {
        script->answers_due = now->game->clicks_answered + 1;
        app_send_click(now->app, APP_LEFT);
        move_to(now, in_window(now, 0.5, 0.6));
    }
    expect(now, script->tick < PATIENCE_FRAMES, "a click got no answer");
    if (now->game->clicks_answered < script->answers_due)
        return false;
    expect(now, now->game->last_clicked == script->target.id, "a click picked the wrong thing");
    return true;
}

static bool check_placement(const script_context *now)
{
    const game_state *game = now->game;
    const aim_target *target = &now->script->target;
    const world_group *group = &game->world.groups[game->building];
    const world_thing *built = &group->things[group->count - 1];
    float pixel = game->camera.height / (float)game->camera.view.height;
    expect(now, world_count_buildings(&game->world) == now->script->buildings + 1,
           "nothing was built");
    expect(now, glms_vec3_distance(built->base, target->position) < 2 * pixel,
           "the new building is in the wrong place");
    expect(now, glms_vec3_angle(built->up, target->normal) < glm_rad(2),
           "the new building does not follow the ground's normal");
    return true;
}

/* So that each mode meets a camera of its own. */
static bool orbit(const script_context *now)
{
    upk_vec2 at = now->script->pointer;
    app_send(now->app, (app_event){APP_PRESS, .button = APP_RIGHT});
    move_to(now, (upk_vec2){at.x - in_window(now, 0.01, 0).x, at.y});
    app_send(now->app, (app_event){APP_RELEASE, .button = APP_RIGHT});
    return true;
}

/* In a small window it would take the clicks. */
static bool hide_panel(const script_context *now)
{
    if (!now->game->hides_panel)
        app_send_key(now->app, 'P');
    return true;
}

static bool show_panel(const script_context *now)
{
    if (now->script->tick == 0)
        app_send_key(now->app, 'P');
    return now->script->tick == 1;
}

/* Each list ends with NULL. */
static script_step *const round_steps[] = {
    hide_panel,          orbit, switch_mode, choose_ground,   hover, click, check_placement,
    choose_new_building, hover, click,       choose_building, hover, click, NULL};

/* The last frame shows a selection and a ghost together. */
static script_step *const pose_steps[] = {choose_meadow, hover, show_panel, NULL};

static void print_times(const pick_history *history)
{
    printf("\n%-10s%12s%20s%14s\n", "mode", "median ms", "95th percentile ms", "frames of lag");
    for (pick_mode mode = 0; mode < PICK_MODES; mode++) {
        history_sample median = history_percentile(&history->modes[mode], 0.5);
        printf("%-10s%12.3f%20.3f%14.0f\n", pick_mode_names[mode], median.milliseconds,
               history_percentile(&history->modes[mode], 0.95).milliseconds, median.lag);
    }
}

bool script_play(script_state *script, const game_state *game, app_shell *app)
{
    const script_context now = {script, game, app};
    while (!script->failed) {
        bool posing = script->mode == PICK_MODES;
        script_step *step = (posing ? pose_steps : round_steps)[script->step];
        if (!step && posing) {
            print_times(&game->history);
            return false;
        }
        if (step && !step(&now)) {
            script->tick++;
            break;
        }
        script->tick = 0;
        script->step = step ? script->step + 1 : 0;
        script->mode += !step;
    }
    return !script->failed;
}
