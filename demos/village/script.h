/* Plays the user when there is no window: the same five clicks with each method. */
#ifndef VILLAGE_SCRIPT_H
#define VILLAGE_SCRIPT_H

#include "game.h"

typedef struct script_state {
    int clicks;
    int last_frames; /* played after the last of them */
} script_state;

/* False once it has ended. */
bool script_play(script_state *script, game_state *game, app_shell *app);

/* Gives app_list the buildings, the heads of the units that stand, open ground, and the pond. */
void script_list_targets(const game_state *game, const app_frame *frame);

#endif
