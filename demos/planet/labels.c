#include "labels.h"

#include "hud.h"

#include <stdio.h>

enum {
    LABEL_HEIGHT = 46,
    STALK = 30,
    EDGE = 4 /* the least gap to the window's edge, or to another part */
};

/* The highest point of a thing that is in the window. False if none is, or the planet hides it. */
static bool find_foot(const game_state *game, const world_thing *thing, upk_vec2 *foot)
{
    const upk_view *view = &game->camera.view;
    for (int quarter = 4; quarter >= 0; quarter--) {
        vec3s point = thing_point(thing, (float)quarter / 4);
        vec3s turned = glms_quat_rotatev(game->camera.turn, point);
        bool hidden = turned.z < 0 && hypotf(turned.x, turned.y) < PLANET_RADIUS;
        if (!hidden && upk_view_project(view, to_upk(point), foot) == UPK_OK && foot->x >= 0 &&
            foot->x <= view->window.x && foot->y >= 0 && foot->y <= view->window.y)
            return true;
    }
    return false;
}

/* Tries above the foot and then below, on either side, and ever farther off. `lean` is the side to
 * try first: -1 for left, 1 for right. False if the panel leaves no room. */
static bool find_room(const game_state *game, upk_vec2 foot, double lean, canvas_box *box)
{
    upk_vec2 window = game->camera.view.window;
    for (int reach = STALK; reach < window.y; reach += STALK) {
        for (int corner = 0; corner < 4; corner++) {
            double x =
                foot.x + (corner & 1 ? -lean : lean) * (box->width / 2 + 10) - box->width / 2;
            box->x = round(fmax(fmin(x, window.x - box->width - EDGE), EDGE));
            box->y = round(corner & 2 ? foot.y + reach : foot.y - reach - box->height);
            canvas_box room = {box->x - EDGE, box->y - EDGE, box->width + 2 * EDGE,
                               box->height + 2 * EDGE};
            if (room.y >= 0 && room.y + room.height <= window.y &&
                panel_has_room(&game->picking.panel, room))
                return true;
        }
    }
    return false;
}

/* Two lines of text, on a stalk. */
static void draw_label(game_state *game, upk_vec2 foot, const char *title, const char *detail,
                       canvas_color color, double lean)
{
    canvas_2d *canvas = game->canvas;
    canvas_style heading = {15, color, .bold = true}, body = {13, WHITE};
    canvas_box box = {.width = 22 + ceil(fmax(canvas_text_width(canvas, heading, title),
                                              canvas_text_width(canvas, body, detail))),
                      .height = LABEL_HEIGHT};
    if (!find_room(game, foot, lean, &box))
        return;
    upk_vec2 end = {fmax(fmin(foot.x, box.x + box.width - 12), box.x + 12),
                    box.y < foot.y ? box.y + box.height : box.y};
    panel_add_label(&game->picking.panel, box);
    canvas_line(canvas, foot, end, 1.5, color);
    canvas_rect(canvas, box, 7, PANEL);
    canvas_outline(canvas, box, 7, 1.5, color);
    canvas_text(canvas, (upk_vec2){box.x + 11, box.y + 7}, heading, "%s", title);
    canvas_text(canvas, (upk_vec2){box.x + 11, box.y + 26}, body, "%s", detail);
}

/* The label stands on the first thing that is in the open, or failing that under the panel. */
static void label_selection(game_state *game)
{
    size_t count = upk_selection_count(game->selection);
    const world_thing *chosen = NULL;
    upk_vec2 foot = {0, 0}, at;
    for (size_t i = 0; i < count; i++) {
        const world_thing *thing = world_find(&game->world, upk_selection_ids(game->selection)[i]);
        if (!find_foot(game, thing, &at))
            continue;
        chosen = thing;
        foot = at;
        if (panel_has_room(&game->picking.panel, (canvas_box){at.x, at.y, 1, 1}))
            break;
    }
    if (!chosen)
        return;
    char title[64], detail[64];
    const char *name = model_infos[chosen->model].name;
    if (count == 1) {
        snprintf(title, sizeof title, "%s", name);
        snprintf(detail, sizeof detail, "model %u, instance %u", chosen->model, chosen->instance);
    } else {
        snprintf(title, sizeof title, "%zu selected", count);
        snprintf(detail, sizeof detail, "%s %u and %zu more", name, chosen->instance, count - 1);
    }
    draw_label(game, foot, title, detail, PINK, -1);
}

static void label_ghost(game_state *game, const char *verb)
{
    const world_thing *ghost = &game->ghost;
    char title[64], detail[64];
    upk_vec2 foot;
    snprintf(title, sizeof title, "%s %s", verb, model_infos[ghost->model].name);
    snprintf(detail, sizeof detail, "height %.1f, slope %.0f°",
             glms_vec3_norm(ghost->base) - PLANET_RADIUS,
             glm_deg(glms_vec3_angle(ghost->up, ghost->base)));
    if (find_foot(game, ghost, &foot))
        draw_label(game, foot, title, game->obstacle ? game->obstacle : detail,
                   game->obstacle ? 0xFF6B6BFF : CYAN, 1);
}

void labels_draw(game_state *game)
{
    bool drags = picking_mouse(&game->picking)->dragged != UPK_NONE;
    if (!drags)
        label_selection(game);
    if (game->has_ghost)
        label_ghost(game, drags ? "move" : "new");
}
