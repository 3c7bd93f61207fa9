/* The village's things, and how its people walk. */
#ifndef VILLAGE_WORLD_H
#define VILLAGE_WORLD_H

#include "art.h"
#include "land.h"

enum {
    MAX_THINGS = 320
};

/* The first things are always these, so that the script can aim at them. */
enum {
    THE_SENTRY,
    THE_SCOUT, /* behind a tree */
    THE_SERF
};

typedef struct thing {
    upk_id id; /* its index + 1; UPK_NONE for trees and other scenery */
    art_kind kind;
    int variant;
    upk_vec2 at;     /* on the flat ground: a unit's feet, or the middle of a building's front */
    upk_irect tiles; /* a building's */

    upk_vec2 goal;
    bool walking, faces_left;
    double walked;         /* world units */
    bool patrols;          /* at its goal it turns back */
    upk_vec2 way_back;     /* to here */
    upk_ivec2 destination; /* if it was sent, the tile that its goals lead to */
    bool sent;
} thing;

typedef struct world_state {
    thing things[MAX_THINGS];
    int count;
    double time;
} world_state;

void world_create(world_state *world);
void world_step(world_state *world, double seconds);

/* Sends a unit straight to a place on the flat ground, where it stays. */
void world_walk_to(thing *unit, upk_vec2 goal);

/* Moves a building to the plot with that top left tile, or returns false if something is in the
 * way. */
bool world_move_building(world_state *world, thing *building, int column, int row);

/* NULL unless the id is a thing's. */
const thing *world_find(const world_state *world, upk_id id);

static inline bool plot_has(upk_irect plot, upk_ivec2 tile)
{
    return tile.x >= plot.x && tile.x < plot.x + plot.width && tile.y >= plot.y &&
           tile.y < plot.y + plot.height;
}

static inline bool thing_is_unit(const thing *it)
{
    return it->kind <= ART_SERF;
}

#endif
