/* Where units that are sent somewhere go: around the pond and the buildings, to a free tile. */
#ifndef VILLAGE_PATHS_H
#define VILLAGE_PATHS_H

#include "world.h"

/* True if a unit could stand there, dry and in sight, and no other does or is going to. */
bool paths_is_free(const world_state *world, upk_ivec2 tile);

/* Sends a unit to the free tile that is nearest to this one. */
void paths_send(world_state *world, thing *unit, upk_ivec2 tile);

/* Gives each unit that was sent, and has reached a goal, its next one. Call it after each step. */
void paths_follow(world_state *world);

/* After a building has moved: sends away the units under it, and finds new ways for those sent. */
void paths_make_way(world_state *world, const thing *building);

#endif
