/* Plays the game when there is no window, and fails if a shot does not hit what it should. */
#ifndef RANGE_SCRIPT_H
#define RANGE_SCRIPT_H

#include "game.h"

enum {
    MAX_TRIALS = 16
};

typedef struct script_state {
    size_t trial; /* counts on through the methods */
    int tick;     /* frames spent on it */
    unsigned shots_before;
    upk_vec2 pointer;
    vec3s aimed;                  /* the point in the world */
    int landed;                   /* the tick at which the shot was answered; 0 before */
    double distances[MAX_TRIALS]; /* of the hits by the first method */
} script_state;

/* Sends one frame's input. Returns false at the end. */
bool script_play(script_state *script, const game_state *game, app_shell *app);

#endif
