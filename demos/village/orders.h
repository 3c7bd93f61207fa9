/* What keys and the pointer's events mean in the game: select, send units somewhere, move a
 * building. */
#ifndef VILLAGE_ORDERS_H
#define VILLAGE_ORDERS_H

#include "game.h"

/* Reads this frame's events, and prints what comes of each. A finger has no right button, so with
 * `touch` a click on nothing sends the selected units there. */
void orders_obey(game_state *game, bool touch);

/* For a key, or the button that stands for it. */
void orders_obey_key(game_state *game, int key);

#endif
