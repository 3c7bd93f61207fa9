/* The game: click or box buildings to select them, drag one to move it, click the ground to build.
 */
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
    history_sample
        tap; /* while a finger's press awaits its answer: the worst frame, and how many */
    bool times_tap;
    canvas_2d *canvas;
    bool hides_hints, hides_panel;
    char notice[96]; /* why the last click or drag came to nothing */

    upk_selection *selection;
    upk_id last_clicked;
    int clicks_answered;

    model_kind building; /* the model that a click places */
    bool has_ghost;
    world_thing ghost;
    const char *obstacle; /* why the ghost cannot be built, or NULL */
} game_state;

/* Takes a zeroed game. Even a failure needs game_stop. */
bool game_start(game_state *game, app_shell *app);
void game_frame(game_state *game, const app_frame *frame);
void game_stop(game_state *game);

#endif
