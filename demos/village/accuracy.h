/* Measures how often a click on a unit selects it. docs/grid.md gives the method. */
#ifndef VILLAGE_ACCURACY_H
#define VILLAGE_ACCURACY_H

#include "game.h"

/* Takes over a game that has just started, and prints a Markdown table. */
upk_status accuracy_print(game_state *game);

#endif
