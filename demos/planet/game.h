/* The game: hover to highlight, click a building to select it, click the ground to build. */
#ifndef PLANET_GAME_H
#define PLANET_GAME_H

#include "history.h"

#include "common/shell/canvas.h"

typedef struct game_state {
    world_state world;
    orbit_camera camera;
    scene_renderer scene;
    picking_state picking;
    pick_history history;
    canvas_2d *canvas;

    bool pressed; /* the left button is down, and has not been dragged */
    upk_vec2 pressed_at;
    pick_answer last_click;
    int clicks_answered;
    upk_id selected;

    model_kind building; /* the model that a click places */
    bool has_ghost;
    world_thing ghost;
    const char *obstacle; /* why the ghost cannot be built, or NULL */
} game_state;

/* Takes a zeroed game. Even a failure needs game_stop. */
bool game_start(game_state *game, app_shell *app);
void game_frame(game_state *game, app_shell *app, const app_frame *frame);
void game_stop(game_state *game);

#endif
