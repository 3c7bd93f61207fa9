/* The labels of the selection and of the ghost. */
#ifndef PLANET_LABELS_H
#define PLANET_LABELS_H

#include "game.h"

/* Call it after the rest of the panel, which the labels keep clear of. */
void labels_draw(game_state *game);

#endif
