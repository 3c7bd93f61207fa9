#include "paths.h"

#include <math.h>

enum {
    TILES = LAND_COLUMNS * LAND_ROWS,
    SHORE = 14, /* world units from the pond that feet keep */
    STRIDE = 4  /* between the places at which a straight way is tested */
};

static int index_of(upk_ivec2 tile)
{
    return tile.y * LAND_COLUMNS + tile.x;
}

static upk_ivec2 tile_of(int index)
{
    return (upk_ivec2){index % LAND_COLUMNS, index / LAND_COLUMNS};
}

static bool can_cross(const world_state *world, upk_vec2 at)
{
    for (int i = 0; i < world->count; i++)
        if (plot_has(world->things[i].tiles, land_tile_at(at)))
            return false;
    return land_distance_to_pond(at) > SHORE;
}

/* Where to stand */

/* A building's plot, and the rows behind it that its roof hides. */
static upk_irect hidden_by(const thing *building)
{
    upk_irect plot = building->tiles;
    int rows = (TILE / 2 - art_sheets[building->kind].bounds.y) / TILE;
    return (upk_irect){plot.x, plot.y + plot.height - rows, plot.width, rows};
}

static upk_ivec2 place_of(const thing *it)
{
    return it->sent ? it->destination : land_tile_at(it->at);
}

static bool is_free_for(const world_state *world, const thing *unit, upk_ivec2 tile)
{
    for (const thing *it = world->things; it < world->things + world->count; it++) {
        upk_ivec2 place = place_of(it);
        upk_irect taken = it->tiles.width ? hidden_by(it) : (upk_irect){place.x, place.y, 1, 1};
        if (it != unit && !it->patrols && plot_has(taken, tile))
            return false;
    }
    return land_distance_to_pond(land_tile_middle(tile)) > SHORE;
}

bool paths_is_free(const world_state *world, upk_ivec2 tile)
{
    return is_free_for(world, NULL, tile);
}

void paths_send(world_state *world, thing *unit, upk_ivec2 tile)
{
    upk_vec2 wanted = land_tile_middle(tile);
    double least = INFINITY;
    upk_ivec2 best = tile;
    for (int i = 0; i < TILES; i++) {
        /* Of two tiles that are about as near, it takes the one on its own side. */
        upk_vec2 at = land_tile_middle(tile_of(i));
        double cost = hypot(at.x - wanted.x, at.y - wanted.y) +
                      0.1 * hypot(at.x - unit->at.x, at.y - unit->at.y);
        if (cost < least && is_free_for(world, unit, tile_of(i))) {
            least = cost;
            best = tile_of(i);
        }
    }
    world_walk_to(unit, unit->at);
    unit->destination = best;
    unit->sent = true;
}

void paths_make_way(world_state *world, const thing *building)
{
    for (thing *it = world->things; it < world->things + world->count; it++)
        if (it->sent ||
            (thing_is_unit(it) && !it->patrols && plot_has(hidden_by(building), place_of(it))))
            paths_send(world, it, place_of(it));
}

/* How to get there */

/* A breadth-first search from the destination. It gives each tile the next on its way, or -1. A way
 * may start on a tile that cannot be crossed, but leaves it at once. */
static void find_ways(const world_state *world, upk_ivec2 destination, int next[TILES])
{
    static const upk_ivec2 steps[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    int queue[TILES] = {index_of(destination)}, length = 1;
    for (int i = 0; i < TILES; i++)
        next[i] = i == queue[0] ? i : -1;
    for (int head = 0; head < length; head++) {
        upk_ivec2 from = tile_of(queue[head]);
        for (int i = 0; i < 4; i++) {
            upk_ivec2 to = {from.x + steps[i].x, from.y + steps[i].y};
            if (!plot_has((upk_irect){0, 0, LAND_COLUMNS, LAND_ROWS}, to) ||
                next[index_of(to)] >= 0)
                continue;
            next[index_of(to)] = queue[head];
            if (can_cross(world, land_tile_middle(to)))
                queue[length++] = index_of(to);
        }
    }
}

static bool is_straight_way(const world_state *world, upk_vec2 from, upk_vec2 to)
{
    int strides = (int)(hypot(to.x - from.x, to.y - from.y) / STRIDE);
    for (int i = 1; i < strides; i++) {
        double share = (double)i / strides;
        if (!can_cross(world, (upk_vec2){from.x + share * (to.x - from.x),
                                         from.y + share * (to.y - from.y)}))
            return false;
    }
    return true;
}

/* As far along the way as it can walk in a straight line. With no way at all, it walks through. */
static upk_vec2 next_goal(const world_state *world, const thing *unit)
{
    upk_vec2 end = land_tile_middle(unit->destination);
    if (is_straight_way(world, unit->at, end))
        return end;
    int next[TILES];
    find_ways(world, unit->destination, next);
    int tile = next[index_of(land_tile_at(unit->at))];
    if (tile < 0)
        return end;
    while (next[tile] != tile &&
           is_straight_way(world, unit->at, land_tile_middle(tile_of(next[tile]))))
        tile = next[tile];
    return land_tile_middle(tile_of(tile));
}

void paths_follow(world_state *world)
{
    for (thing *unit = world->things; unit < world->things + world->count; unit++) {
        if (!unit->sent || unit->walking)
            continue;
        upk_vec2 end = land_tile_middle(unit->destination);
        unit->sent = unit->at.x != end.x || unit->at.y != end.y;
        if (unit->sent)
            world_walk_to(unit, next_goal(world, unit));
    }
}
