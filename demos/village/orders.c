#include "orders.h"

#include "common/shell/feed.h"

#include <math.h>
#include <stdio.h>

static thing *thing_of(game_state *game, upk_id id)
{
    return &game->world.things[id - 1];
}

static void select_things(game_state *game, const upk_event *event)
{
    upk_selection *selection = game->selection;
    game_check(upk_selection_apply(selection, app_select_how(event->modifiers), event->ids,
                                   event->id_count));
    printf("selected: %zu", upk_selection_count(selection));
    for (size_t i = 0; i < upk_selection_count(selection); i++) {
        const thing *it = thing_of(game, upk_selection_ids(selection)[i]);
        printf(" %s#%d", art_sheets[it->kind].name, (int)it->id);
    }
    printf("\n");
}

static void click_thing(game_state *game, const upk_event *click)
{
    upk_id id = click->hit.id;
    game->answered++;
    printf("pick: method=%s thing=%s id=%d\n", pick_method_names[game->method],
           id ? art_sheets[thing_of(game, id)->kind].name : "nothing", (int)id);
    select_things(game, click);
}

/* Marching */

/* The middle of the tile that is 0, 1, -1, 2, -2 and so on from another, within the land. */
static double spread(int middle, int place, int tiles)
{
    int tile = middle + (place % 2 ? (place + 1) / 2 : -place / 2);
    return (clamp(tile, 0, tiles - 1) + 0.5) * TILE;
}

/* They form a square about the tile. */
static void send_units(game_state *game, upk_vec2 at)
{
    upk_ivec2 tile;
    if (!picking_tile_at(&game->picking, &game->view, at, &tile))
        return;
    size_t count = upk_selection_count(game->selection);
    int side = (int)ceil(sqrt((double)count)), sent = 0;
    for (size_t i = 0; i < count; i++) {
        thing *unit = thing_of(game, upk_selection_ids(game->selection)[i]);
        if (!thing_is_unit(unit))
            continue;
        world_walk_to(unit, (upk_vec2){spread(tile.x, sent % side, LAND_COLUMNS),
                                       spread(tile.y, sent / side, LAND_ROWS)});
        sent++;
    }
    game->marching |= sent > 0;
    printf("order: units=%d tile=%d,%d\n", sent, tile.x, tile.y);
}

static void watch_march(game_state *game)
{
    for (int i = 0; i < game->world.count; i++)
        if (game->world.things[i].walking && !game->world.things[i].patrols)
            return;
    if (game->marching)
        printf("arrived\n");
    game->marching = false;
}

/* Dragging a building. It follows the pointer from plot to free plot. */

static void lift_building(game_state *game, const upk_event *start)
{
    game->lifted = *thing_of(game, start->hit.id);
    game->lifted_from = (upk_ivec2){game->lifted.tiles.x, game->lifted.tiles.y};
    picking_tile_at(&game->picking, &game->view, start->from, &game->lifted_from);
}

static void carry_building(game_state *game, const upk_event *drag)
{
    upk_irect home = game->lifted.tiles;
    upk_ivec2 from = game->lifted_from, to;
    if (!picking_tile_at(&game->picking, &game->view, drag->at, &to))
        return;
    thing *building = thing_of(game, drag->hit.id);
    /* It may always go back, even to a plot that touches a road. */
    if (to.x == from.x && to.y == from.y)
        *building = game->lifted;
    else
        world_move_building(&game->world, building, home.x + to.x - from.x, home.y + to.y - from.y);
}

static void drop_building(game_state *game, const upk_event *drop)
{
    const thing *building = thing_of(game, drop->hit.id);
    printf("move: %s#%d tile=%d,%d\n", art_sheets[building->kind].name, (int)building->id,
           building->tiles.x, building->tiles.y);
    game->lifted.id = UPK_NONE;
}

static void cancel(game_state *game, const upk_event *event)
{
    game->answered += !game_check(event->cause);
    if (game->lifted.id && game->lifted.id == event->hit.id) {
        *thing_of(game, event->hit.id) = game->lifted;
        drop_building(game, event);
    }
}

void orders_obey(game_state *game)
{
    for (const upk_event *event; (event = upk_pointer_next_event(game->picking.pointer));) {
        if (event->type == UPK_EVENT_CLICK && event->button == APP_LEFT)
            click_thing(game, event);
        else if (event->type == UPK_EVENT_CLICK && event->button == APP_RIGHT)
            send_units(game, event->from);
        else if (event->type == UPK_EVENT_RECT)
            select_things(game, event);
        else if (event->type == UPK_EVENT_DRAG_START)
            lift_building(game, event);
        else if (event->type == UPK_EVENT_DRAG)
            carry_building(game, event);
        else if (event->type == UPK_EVENT_DROP)
            drop_building(game, event);
        else if (event->type == UPK_EVENT_CANCEL)
            cancel(game, event);
    }
    watch_march(game);
}
