/* What the pointer's events mean in the game: select, send units somewhere, move a building. */
#ifndef VILLAGE_ORDERS_H
#define VILLAGE_ORDERS_H

#include "game.h"

/* Reads this frame's events, and prints what comes of each. */
void orders_obey(game_state *game);

#endif
