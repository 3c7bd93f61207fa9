#include "world.h"

#include "common/random.h"

#include <math.h>

#define WALKING_SPEED 42.0 /* world units a second */

static thing *add(world_state *world, art_kind kind, int variant, double x, double y)
{
    thing *it = &world->things[world->count++];
    upk_id id = kind <= ART_TOWER ? (upk_id)world->count : UPK_NONE;
    *it = (thing){.id = id, .kind = kind, .variant = variant, .at = {x, y}};
    return it;
}

static thing *add_on_tile(world_state *world, art_kind kind, int column, int row)
{
    return add(world, kind, 0, (column + 0.5) * TILE, (row + 0.5) * TILE);
}

/* It starts that share of the way along. */
static void add_patrol(world_state *world, art_kind kind, upk_vec2 from, upk_vec2 to, double share)
{
    thing *unit =
        add(world, kind, 0, from.x + share * (to.x - from.x), from.y + share * (to.y - from.y));
    world_walk_to(unit, to);
    unit->patrols = true;
    unit->way_back = from;
    unit->walked = unit->at.x;
}

static void add_people(world_state *world)
{
    add_on_tile(world, ART_PIKEMAN, 16, 19);
    add_on_tile(world, ART_PIKEMAN, 10, 10);
    add_patrol(world, ART_SERF, (upk_vec2){560, 722}, (upk_vec2){890, 726}, 0.4);

    add_patrol(world, ART_SERF, (upk_vec2){780, 490}, (upk_vec2){780, 330}, 0.1);
    add_patrol(world, ART_SERF, (upk_vec2){532, 715}, (upk_vec2){540, 540}, 0.1);
    add_patrol(world, ART_SERF, (upk_vec2){470, 768}, (upk_vec2){250, 768}, 0.1);
    add_patrol(world, ART_SERF, (upk_vec2){1236, 450}, (upk_vec2){1135, 560}, 0.1);
    add_patrol(world, ART_SERF, (upk_vec2){200, 560}, (upk_vec2){500, 528}, 0.1);
    add_patrol(world, ART_SERF, (upk_vec2){1420, 570}, (upk_vec2){1080, 566}, 0);
    add_patrol(world, ART_SWORDSMAN, (upk_vec2){200, 380}, (upk_vec2){440, 300}, 0.1);
    add_patrol(world, ART_SWORDSMAN, (upk_vec2){1150, 800}, (upk_vec2){940, 830}, 0.1);

    for (int i = 0; i < 9; i++) {
        /* The flag carrier, then four pairs behind him. */
        int rank = (i + 1) / 2;
        double x = 660 - 38 * rank + i % 2 * 8, y = i ? 536 - i % 2 * 28 : 522;
        add_patrol(world, i ? ART_SWORDSMAN : ART_CARRIER, (upk_vec2){x, y},
                   (upk_vec2){x + 380, y + 14}, 0.2);
    }
    for (int i = 0; i < 8; i++)
        add_on_tile(world, ART_PIKEMAN, 25 + i % 4, 10 + i / 4)->faces_left = true;
}

static void stand_on(thing *building, upk_irect plot)
{
    building->tiles = plot;
    building->at =
        (upk_vec2){(plot.x + plot.width / 2.0) * TILE, (plot.y + plot.height) * TILE - 6};
}

static void add_buildings(world_state *world)
{
    static const upk_irect plots[] = {{30, 9, 2, 2},  {15, 9, 3, 2},  {21, 9, 3, 2}, {12, 10, 3, 2},
                                      {15, 15, 3, 2}, {21, 15, 3, 2}, {16, 5, 3, 2}};
    for (int i = 0; i < (int)(sizeof plots / sizeof *plots); i++)
        stand_on(add(world, i ? ART_HOUSE : ART_TOWER, i * 5 / 4 % 3, 0, 0), plots[i]);
    add(world, ART_WELL, 0, 780, 640);
    add(world, ART_HAYSTACK, 0, 215, 668);
    add(world, ART_HAYSTACK, 0, 196, 712);
}

static bool has_room(const world_state *world, upk_vec2 at)
{
    for (int i = 0; i < world->count; i++) {
        const thing *other = &world->things[i];
        double room = other->tiles.width ? 115 : other->id ? 62 : 37;
        if (hypot(other->at.x - at.x, other->at.y - at.y) < room)
            return false;
    }
    /* A tree's crown should not cover the road behind it either. */
    return land_clearance(at) > 18 && land_clearance((upk_vec2){at.x, at.y - 55}) > 10;
}

static void scatter(world_state *world, art_kind kind, upk_vec2 middle, double radius, int tries)
{
    uint64_t seed = (uint64_t)world->count;
    while (tries-- && world->count < MAX_THINGS) {
        double angle = TURN * random_between(&seed, 0, 1);
        double out = radius * sqrt((double)random_between(&seed, 0, 1));
        upk_vec2 at = {middle.x + out * cos(angle), middle.y + 0.7 * out * sin(angle)};
        if (has_room(world, at))
            add(world, kind, random_below(&seed, art_sheets[kind].frames), at.x, at.y);
    }
}

void world_create(world_state *world)
{
    *world = (world_state){0};
    add_people(world);
    add_buildings(world);
    upk_vec2 scout = world->things[THE_SCOUT].at;
    add(world, ART_OAK, 0, scout.x - 22, scout.y + 30);

    scatter(world, ART_PINE, (upk_vec2){270, 320}, 220, 70);
    scatter(world, ART_OAK, (upk_vec2){450, 250}, 130, 12);
    scatter(world, ART_OAK, (upk_vec2){1060, 850}, 130, 16);
    scatter(world, ART_OAK, (upk_vec2){1010, 200}, 120, 12);
    scatter(world, ART_PINE, (upk_vec2){1480, 300}, 150, 26);
    scatter(world, ART_OAK, (upk_vec2){1490, 800}, 120, 14);
    scatter(world, ART_OAK, (upk_vec2){120, 860}, 140, 14);
    scatter(world, ART_PINE, (upk_vec2){640, 90}, 170, 18);
    scatter(world, ART_ROCK, (upk_vec2){1250, 400}, 260, 12);
    scatter(world, ART_ROCK, (upk_vec2){300, 600}, 320, 12);
}

void world_walk_to(thing *unit, upk_vec2 goal)
{
    unit->goal = goal;
    unit->walking = true;
    unit->patrols = false;
}

/* Units do not count, since they make way. */
static bool is_tile_free(const world_state *world, const thing *building, int column, int row)
{
    if (column < 0 || column >= LAND_COLUMNS || row < 0 || row >= LAND_ROWS)
        return false;
    for (const thing *it = world->things; it < world->things + world->count; it++) {
        upk_irect plot =
            it->id ? it->tiles : (upk_irect){(int)(it->at.x / TILE), (int)(it->at.y / TILE), 1, 1};
        if (it != building && plot_has(plot, (upk_ivec2){column, row}))
            return false;
    }
    return land_clearance((upk_vec2){(column + 0.5) * TILE, (row + 0.5) * TILE}) > 0;
}

bool world_move_building(world_state *world, thing *building, int column, int row)
{
    upk_irect plot = {column, row, building->tiles.width, building->tiles.height};
    for (int i = 0; i < plot.width * plot.height; i++)
        if (!is_tile_free(world, building, column + i % plot.width, row + i / plot.width))
            return false;
    stand_on(building, plot);
    return true;
}

static void walk(thing *unit, double stride)
{
    upk_vec2 way = {unit->goal.x - unit->at.x, unit->goal.y - unit->at.y};
    double distance = hypot(way.x, way.y);
    if (distance > stride) {
        unit->at.x += way.x * stride / distance;
        unit->at.y += way.y * stride / distance;
        unit->faces_left = way.x < 0;
        unit->walked += stride;
        return;
    }
    unit->at = unit->goal;
    unit->walking = unit->patrols;
    unit->goal = unit->way_back;
    unit->way_back = unit->at;
}

void world_step(world_state *world, double seconds)
{
    world->time += seconds;
    for (int i = 0; i < world->count; i++)
        if (world->things[i].walking)
            walk(&world->things[i], WALKING_SPEED * seconds);
}

const thing *world_find(const world_state *world, upk_id id)
{
    return id == UPK_NONE || id > (upk_id)world->count ? NULL : &world->things[id - 1];
}
