#include "orders.h"

#include "paths.h"

#include "common/shell/feed.h"

#include <stdio.h>

static thing *thing_of(game_state *game, upk_id id)
{
    return &game->world.things[id - 1];
}

static void notify(game_state *game, const char *text)
{
    snprintf(game->notice, sizeof game->notice, "%s", text);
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
    notify(game, "");
}

void orders_obey_key(game_state *game, int key)
{
    if (key >= '1' && key < '1' + PICK_METHODS) {
        game->method = (pick_method)(key - '1');
        printf("method: %s\n", pick_method_names[game->method]);
        notify(game, "");
    } else if (key == 'B') {
        game->shows_buffer = !game->shows_buffer;
        notify(game, game->shows_buffer
                         ? "The selection buffer is the scene as the method sees it: "
                           "a colour for each id, and no trees or shadows."
                         : "");
    } else if (key == 'R') {
        game->has_radius = !game->has_radius;
        notify(game, game->has_radius ? "With a radius, a near miss still selects, and a unit "
                                        "comes before the house behind it."
                                      : "");
    } else if (key == 'H') {
        game->hides_hints = !game->hides_hints;
    } else if (key == 'P') {
        game->hides_panel = !game->hides_panel;
    } else if (key == APP_KEY_ESCAPE) {
        select_things(game, &(upk_event){0});
    }
}

/* Marching */

static int count_selected_units(game_state *game)
{
    int units = 0;
    for (size_t i = 0; i < upk_selection_count(game->selection); i++)
        units += thing_is_unit(thing_of(game, upk_selection_ids(game->selection)[i]));
    return units;
}

/* Each takes the nearest tile that is left, so they gather around it. */
static void send_units(game_state *game, upk_vec2 at)
{
    upk_ivec2 tile;
    if (!picking_tile_at(&game->picking, &game->view, at, &tile))
        return;
    for (size_t i = 0; i < upk_selection_count(game->selection); i++) {
        thing *unit = thing_of(game, upk_selection_ids(game->selection)[i]);
        if (thing_is_unit(unit))
            paths_send(&game->world, unit, tile);
    }
    int sent = count_selected_units(game);
    game->marching |= sent > 0;
    notify(game, sent ? "" : "There is no one to send. Select some units first.");
    printf("order: units=%d tile=%d,%d\n", sent, tile.x, tile.y);
}

static void watch_march(game_state *game)
{
    for (int i = 0; i < game->world.count; i++)
        if (game->world.things[i].sent)
            return;
    if (game->marching)
        printf("arrived\n");
    game->marching = false;
}

/* Clicks */

/* Tile picking ignores the art, so its answers can look like bugs. */
static bool is_tile_surprise(const game_state *game, const upk_event *click, upk_id seen)
{
    return game->method == PICK_TILE && click->hit.id != seen && !click->forgiven &&
           click->hit.offset == 0;
}

static void explain_tile(game_state *game, upk_id found, upk_id seen)
{
    snprintf(
        game->notice, sizeof game->notice,
        seen ? "Missed the %s, which stands on another tile. Tile picking sees only the "
               "ground; try the pixel test."
             : "That is not on the %s, but it is on its tile. Tile picking sees only the ground.",
        art_sheets[thing_of(game, seen ? seen : found)->kind].name);
}

static void click_scene(game_state *game, const upk_event *click, bool touch)
{
    const scene_sprite *sprite =
        scene_seen_at(&game->scene, &game->atlas, game_to_world(game, click->from), ART_SOLID);
    upk_id id = click->hit.id, seen = sprite ? sprite->id : UPK_NONE;
    bool surprising = is_tile_surprise(game, click, seen);
    if (touch && !id && !surprising && count_selected_units(game)) {
        send_units(game, click->from);
        return;
    }
    game->answered++;
    printf("pick: method=%s thing=%s id=%d\n", pick_method_names[game->method],
           id ? art_sheets[thing_of(game, id)->kind].name : "nothing", (int)id);
    select_things(game, click);
    if (surprising)
        explain_tile(game, id, seen);
    else if (sprite && sprite->kind != ART_RING && !seen && !id)
        notify(game, "Trees and other scenery have no id, so picks pass through them.");
}

static void handle_click(game_state *game, const upk_event *click, bool touch)
{
    if (click->button == APP_LEFT && panel_owns(click))
        orders_obey_key(game, panel_key(click->hit.id));
    else if (click->button == APP_LEFT)
        click_scene(game, click, touch);
    else if (click->button == APP_RIGHT && !panel_owns(click))
        send_units(game, click->from);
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
    bool fits = to.x == from.x && to.y == from.y;
    if (fits)
        *building = game->lifted;
    else
        fits = world_move_building(&game->world, building, home.x + to.x - from.x,
                                   home.y + to.y - from.y);
    notify(game, fits ? "" : "No room there: a building needs open grass.");
}

static void drop_building(game_state *game, const upk_event *drop)
{
    const thing *building = thing_of(game, drop->hit.id);
    printf("move: %s#%d tile=%d,%d\n", art_sheets[building->kind].name, (int)building->id,
           building->tiles.x, building->tiles.y);
    paths_make_way(&game->world, building);
    game->lifted.id = UPK_NONE;
}

static void cancel(game_state *game, const upk_event *event)
{
    game->answered += !game_check(event->cause);
    if (game->lifted.id && game->lifted.id == event->hit.id) {
        *thing_of(game, event->hit.id) = game->lifted;
        drop_building(game, event);
        notify(game, "");
    }
}

void orders_obey(game_state *game, bool touch)
{
    for (const upk_event *event; (event = upk_pointer_next_event(game->picking.pointer));) {
        if (event->type == UPK_EVENT_CLICK)
            handle_click(game, event, touch);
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
