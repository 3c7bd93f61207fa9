/* All that stands still: the desert, its hills, and the fence. */
#ifndef RANGE_SCENERY_H
#define RANGE_SCENERY_H

#include "world.h"

#define FENCE_Z (-5.0F)

void scenery_add(world_state *world);

#endif
