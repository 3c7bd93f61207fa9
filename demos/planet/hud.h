/* The hints, the list of modes, the buttons and the graphs. */
#ifndef PLANET_HUD_H
#define PLANET_HUD_H

#include "game.h"

#define WHITE 0xF2F5FAFFU
#define GREY 0xB4BFD6FFU
#define PINK 0xFF70B5FFU
#define CYAN 0x66F2F2FFU
#define PANEL 0x0A0F22EBU

void hud_draw(game_state *game, const app_frame *frame);

#endif
