/* The labels, the list of modes and the graphs. */
#ifndef PLANET_HUD_H
#define PLANET_HUD_H

#include "game.h"

void hud_draw(const game_state *game, const app_frame *frame);

#endif
