#include "script.h"

#include "paths.h"

#include <stdio.h>

typedef enum trial_kind {
    HEAD,
    SHADOW,
    WALKING,
    TREES,
    ARMS,
    TRIALS
} trial_kind;

/* Aims come from where the art puts things, and never from a picker. */
static const struct {
    const char *name;
    int unit;
    upk_vec2 from_feet; /* of a unit that faces right */
} trials[TRIALS] = {[HEAD] = {"head", THE_SENTRY, {0, -40}},
                    [SHADOW] = {"shadow", THE_SENTRY, {-11, 2}},
                    [WALKING] = {"walking", THE_SENTRY, {-4, -16}},
                    [TREES] = {"trees", THE_SCOUT, {0, -28}},
                    [ARMS] = {"arms", THE_SERF, {12, -24}}};

static upk_vec2 aim_at(const thing *unit, upk_vec2 from_feet)
{
    upk_vec2 feet = land_lift(unit->at);
    return (upk_vec2){feet.x + (unit->faces_left ? -from_feet.x : from_feet.x),
                      feet.y + from_feet.y};
}

static const char *name_what_shows(const game_state *game, upk_vec2 at)
{
    const scene_sprite *solid = scene_seen_at(&game->scene, &game->atlas, at, ART_SOLID);
    if (solid)
        return art_sheets[solid->kind].name;
    return scene_seen_at(&game->scene, &game->atlas, at, 0.1F) ? "shadow" : "ground";
}

/* The sentry walks one tile, and is clicked just as his feet enter it, with his back still outside.
 * For any other trial he must stand. */
static bool is_ready(trial_kind trial, thing *unit)
{
    if (trial != WALKING)
        return unit->patrols || !unit->walking;
    if (!unit->walking)
        world_walk_to(unit, (upk_vec2){unit->at.x + TILE, unit->at.y});
    return unit->goal.x - unit->at.x < TILE / 2.0;
}

static void click(game_state *game, app_shell *app, int method, trial_kind trial)
{
    const thing *unit = &game->world.things[trials[trial].unit];
    upk_vec2 at = aim_at(unit, trials[trial].from_feet);
    printf("aim: trial=%s shows=%s id=%d\n", trials[trial].name, name_what_shows(game, at),
           (int)unit->id);
    app_send_key(app, '1' + method);
    app_send_move(app, game_to_window(game, at));
    app_send_click(app, APP_LEFT);
}

/* Shows the whole buffer once, then leaves the flag carrier selected for the picture. */
static bool pose(script_state *script, const game_state *game, app_shell *app)
{
    if (script->last_frames == 1)
        app_send_key(app, 'P');
    if (script->last_frames < 2)
        app_send_key(app, 'B');
    for (int i = 0; i < game->world.count && script->last_frames == 0; i++) {
        const thing *unit = &game->world.things[i];
        if (unit->kind == ART_CARRIER) {
            app_send_move(app, game_to_window(game, aim_at(unit, (upk_vec2){0, -18})));
            app_send_click(app, APP_LEFT);
            script->clicks++;
        }
    }
    return script->last_frames++ < 3;
}

static void list_target(const game_state *game, const app_frame *frame, const char *kind,
                        upk_vec2 place, const char *name)
{
    upk_vec2 at = game_to_window(game, place);
    if (at.x > 0 && at.x < frame->window.x && at.y > 0 && at.y < frame->window.y)
        app_list(frame, kind, (app_box){at.x, at.y}, name);
}

/* True if no patrol's figure ever covers the place. */
static bool is_quiet(const world_state *world, upk_vec2 at)
{
    for (const thing *it = world->things; it < world->things + world->count; it++)
        if (it->patrols &&
            distance_to_segment((upk_vec2){at.x, at.y + 40}, it->goal, it->way_back) < 60)
            return false;
    return true;
}

void script_list_targets(const game_state *game, const app_frame *frame)
{
    char name[64];
    for (const thing *it = game->world.things; it < game->world.things + game->world.count; it++) {
        upk_vec2 at = aim_at(it, (upk_vec2){0, -40});
        const scene_sprite *seen = scene_seen_at(&game->scene, &game->atlas, at, ART_SOLID);
        snprintf(name, sizeof name, "thing=%s id=%d", art_sheets[it->kind].name, (int)it->id);
        if (it->id && !it->walking && seen && seen->id == it->id)
            list_target(game, frame, thing_is_unit(it) ? "head" : "building", at, name);
    }
    for (int i = 0; i < LAND_COLUMNS * LAND_ROWS; i++) {
        upk_ivec2 tile = {i % LAND_COLUMNS, i / LAND_COLUMNS};
        upk_vec2 middle = land_tile_middle(tile), at = land_lift(middle);
        bool wet = land_distance_to_pond(middle) < -TILE / 2.0;
        bool open = (tile.x + tile.y) % 2 && is_quiet(&game->world, middle) &&
                    paths_is_free(&game->world, tile) &&
                    !scene_seen_at(&game->scene, &game->atlas, at, 0.1F);
        snprintf(name, sizeof name, "tile=%d,%d", tile.x, tile.y);
        if (wet || open)
            list_target(game, frame, wet ? "pond" : "ground", at, name);
    }
}

bool script_play(script_state *script, game_state *game, app_shell *app)
{
    if (game->answered < script->clicks)
        return true;
    if (script->clicks >= PICK_METHODS * TRIALS)
        return pose(script, game, app);
    /* In a small window the panel would take the clicks. */
    if (!game->hides_panel) {
        app_send_key(app, 'P');
        return true;
    }
    trial_kind trial = (trial_kind)(script->clicks % TRIALS);
    if (is_ready(trial, &game->world.things[trials[trial].unit]))
        click(game, app, script->clicks++ / TRIALS, trial);
    return true;
}
