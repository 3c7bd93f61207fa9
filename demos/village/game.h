/* Input, the camera and the order of a frame. */
#ifndef VILLAGE_GAME_H
#define VILLAGE_GAME_H

#include "common/shell/canvas.h"
#include "picking.h"

enum {
    HOME_WIDTH = 1280, /* world units that the window shows at first */
    HOME_HEIGHT = 720,
    AIM_RADIUS = 6 /* window units, when it is on */
};

typedef struct game_state {
    art_atlas atlas;
    world_state world;
    scene_list scene; /* as last drawn, which is what a click is aimed at */
    upk_view view;    /* the same */
    quad_renderer renderer;
    picking_state picking;
    canvas_2d *canvas;

    upk_vec2 middle; /* of the window, in the world */
    double closeness;
    bool panning; /* with the middle button */

    pick_method method;
    bool has_radius, shows_buffer, hides_hints, hides_panel;
    char notice[160]; /* explains what the last click or key did */
    upk_selection *selection;
    int answered;          /* clicks */
    bool marching;         /* an order is being carried out */
    thing lifted;          /* the building being dragged, as it stood before */
    upk_ivec2 lifted_from; /* the tile on which the drag began */
} game_state;

bool game_start(game_state *game, app_shell *app);
void game_frame(game_state *game, app_shell *app, const app_frame *frame);
void game_stop(game_state *game);

/* Moves the world on, and brings the scene and the grid up to date. */
upk_status game_advance(game_state *game, double seconds);

/* Sets the view for a frame's size. */
void game_aim_camera(game_state *game, const app_frame *frame);

/* What the mouse is over, and what it is doing. */
const upk_cursor *game_mouse(const game_state *game);

/* Says what went wrong, if anything did. True if nothing did. */
bool game_check(upk_status status);

/* Between the world and the window. */
upk_vec2 game_to_window(const game_state *game, upk_vec2 world);
upk_vec2 game_to_world(const game_state *game, upk_vec2 window);

#endif
