/* Measures what forgiving gives to a simulated player who reacts late, and what it takes.
 * docs/grid.md gives the method. */
#ifndef VILLAGE_REACTION_H
#define VILLAGE_REACTION_H

#include "game.h"

/* Takes over a game whose camera is aimed, and prints a Markdown table. */
upk_status reaction_print(game_state *game);

#endif
