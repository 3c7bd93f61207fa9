/* The rule that both of Tiled's formats are held to. */
#ifndef FUZZ_MAPS_H
#define FUZZ_MAPS_H

#include "fuzz.h"

/* Aborts unless the text is refused, or all that it draws is within its layers and images. */
void check_map(const uint8_t *text, size_t size);

#endif
