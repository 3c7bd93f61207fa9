/* What is drawn over the village: the hints and buttons, the tiles, and the selection buffer. */
#ifndef VILLAGE_HUD_H
#define VILLAGE_HUD_H

#include "game.h"

void hud_draw(game_state *game, const app_frame *frame);

#endif
