/* All that is drawn flat: the crosshair, the shots' light, and the panels. */
#ifndef RANGE_HUD_H
#define RANGE_HUD_H

#include "game.h"

void hud_draw(game_state *game, const app_frame *frame);

#endif
