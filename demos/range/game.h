/* The rules: triggers, wounds, craters and the score. */
#ifndef RANGE_GAME_H
#define RANGE_GAME_H

#include "picking.h"
#include "player.h"

#include "common/shell/panel.h"

enum {
    RECENT_SHOTS = 8
};

typedef struct game_shot {
    pick_answer answer;
    double time;
} game_shot;

typedef struct game_state {
    world_state world;
    player_state player;
    scene_renderer scene;
    picking_state picking;
    canvas_2d *canvas;
    panel_layer panel;

    bool paused, beaming;
    double next_pulse; /* of the beam */
    int score;
    game_shot shots[RECENT_SHOTS]; /* a ring */
    unsigned shot_count;
    pick_answer reported;              /* the sight that was last printed */
    double milliseconds[PICK_METHODS]; /* in picking_update, smoothed; 0 until it has been used */
} game_state;

bool game_start(game_state *game, app_shell *app);
void game_frame(game_state *game, app_shell *app, const app_frame *frame);
void game_stop(game_state *game);

#endif
