/* Plays the game when there is no window, and fails if a pick is not what it aimed at. */
#ifndef PLANET_SCRIPT_H
#define PLANET_SCRIPT_H

#include "aim.h"
#include "game.h"

typedef struct script_state {
    pick_mode mode;
    int step, tick; /* which step of this mode's round, and the frames spent on it */
    upk_vec2 pointer;
    aim_target target;
    int answers_due;
    uint32_t buildings; /* before the last placement */
    bool failed;
} script_state;

/* Sends one frame's input. Returns false at the end. */
bool script_play(script_state *script, const game_state *game, app_shell *app);

#endif
