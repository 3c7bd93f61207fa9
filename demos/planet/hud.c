#include "hud.h"

#include "common/shell/band.h"

#include <stdio.h>

#define WHITE 0xF2F5FAFFU
#define GREY 0xA3AFC7FFU
#define PINK 0xFF70B5FFU
#define PANEL 0x0A0F22DEU

enum {
    MARGIN = 16,
    PANEL_HEIGHT = 138,
    MODES_WIDTH = 356,
    GRAPHS_WIDTH = 428,
    BAR_WIDTH = 3
};

static const canvas_style small = {13, GREY}, figure = {13, GREY, CANVAS_RIGHT};

static const struct {
    const char *title;
    canvas_color color;
} modes[PICK_MODES] = {{"Blocking read", 0xFF6B6BFF},
                       {"Ring of three", 0xFFB04DFF},
                       {"Underpick capture", 0x6BB5FFFF},
                       {"Underpick small pass", 0x5CE8A0FF}};

/* The shadow keeps it legible when the planet fills the window. */
static void draw_caption(canvas_2d *canvas, upk_vec2 at, canvas_style style, const char *text)
{
    canvas_style shadow = style;
    shadow.color = PANEL;
    for (int corner = 0; corner < 4; corner++)
        canvas_text(canvas, (upk_vec2){at.x + (corner & 1 ? 1 : -1), at.y + (corner & 2 ? 1 : -1)},
                    shadow, "%s", text);
    canvas_text(canvas, at, style, "%s", text);
}

static void draw_title(const game_state *game, const app_frame *frame)
{
    canvas_2d *canvas = game->canvas;
    char subtitle[64];
    snprintf(subtitle, sizeof subtitle, "%u buildings, picked to the pixel",
             world_count_buildings(&game->world));
    draw_caption(canvas, (upk_vec2){MARGIN + 4, MARGIN}, (canvas_style){30, WHITE, .bold = true},
                 "Underpick");
    draw_caption(canvas, (upk_vec2){MARGIN + 5, MARGIN + 34}, (canvas_style){15, WHITE}, subtitle);

    static const char *const hints[] = {"Click to select or build · B changes the building",
                                        "Drag a building to move it, or a box to select",
                                        "Right drag or WASD orbits · Q and E turn",
                                        "The wheel zooms · 1 to 4 change the method"};
    for (int i = 0; i < 4 && frame->window.x > 640; i++)
        draw_caption(canvas, (upk_vec2){frame->window.x - MARGIN - 4, MARGIN + 19 * i},
                     (canvas_style){14, WHITE, CANVAS_RIGHT}, hints[i]);
}

static bool must_wait(const game_state *game, pick_mode mode)
{
    const upk_gl *picker = game->picking.pickers[mode];
    return picker && upk_gl_get_info(picker)->points_wait;
}

static void draw_mode(const game_state *game, pick_mode mode, upk_vec2 at)
{
    canvas_2d *canvas = game->canvas;
    bool current = mode == game->picking.mode;
    canvas_style text = {15, current ? WHITE : GREY};
    if (current)
        canvas_rect(canvas, (canvas_box){at.x + 6, at.y - 4, MODES_WIDTH - 12, 24}, 5, 0xFFFFFF1C);
    canvas_rect(canvas, (canvas_box){at.x + 13, at.y, 16, 16}, 4, modes[mode].color);
    canvas_text(canvas, (upk_vec2){at.x + 21, at.y + 2},
                (canvas_style){13, PANEL, CANVAS_CENTER, true}, "%d", mode + 1);
    canvas_text(canvas, (upk_vec2){at.x + 38, at.y + 1}, text, "%s%s", modes[mode].title,
                must_wait(game, mode) ? " *" : "");

    const history_track *track = &game->history.modes[mode];
    if (!track->count)
        return;
    history_sample median = history_percentile(track, 0.5);
    text.align = CANVAS_RIGHT;
    canvas_text(canvas, (upk_vec2){at.x + 272, at.y + 1}, text, "%.2f ms", median.milliseconds);
    canvas_text(canvas, (upk_vec2){at.x + MODES_WIDTH - 14, at.y + 1}, text, "%.0f frame%s",
                median.lag, median.lag == 1 ? "" : "s");
}

static void draw_modes(const game_state *game, upk_vec2 at)
{
    canvas_2d *canvas = game->canvas;
    bool waits = must_wait(game, PICK_CAPTURE) || must_wait(game, PICK_PASS);
    canvas_rect(canvas, (canvas_box){at.x, at.y, MODES_WIDTH, PANEL_HEIGHT}, 10, PANEL);
    canvas_text(canvas, (upk_vec2){at.x + 13, at.y + 11}, small, "%s",
                waits ? "* has to wait on this driver" : "method");
    canvas_text(canvas, (upk_vec2){at.x + 272, at.y + 11}, figure, "median time");
    canvas_text(canvas, (upk_vec2){at.x + MODES_WIDTH - 14, at.y + 11}, figure, "lag");
    for (pick_mode mode = 0; mode < PICK_MODES; mode++)
        draw_mode(game, mode, (upk_vec2){at.x, at.y + 35 + 25 * mode});
}

/* From 0.01 ms to 100 ms, in four decades. */
static double time_share(double milliseconds)
{
    return fmin(fmax((log10(milliseconds) + 2) / 4, 0), 1);
}

static void draw_rule(canvas_2d *canvas, double left, double y, const char *label)
{
    canvas_rect(canvas, (canvas_box){left, y, BAR_WIDTH * HISTORY_FRAMES, 1}, 0, 0xFFFFFF28);
    canvas_text(canvas, (upk_vec2){left - 6, y - 6}, figure, "%s", label);
}

static void draw_graphs(const game_state *game, upk_vec2 at)
{
    canvas_2d *canvas = game->canvas;
    const double left = at.x + 55, time_floor = at.y + 90, time_height = 60;
    const double lag_floor = at.y + 128, lag_step = 7, most_lag = 4;
    canvas_rect(canvas, (canvas_box){at.x, at.y, GRAPHS_WIDTH, PANEL_HEIGHT}, 10, PANEL);
    canvas_text(canvas, (upk_vec2){left, at.y + 11}, small,
                "Time in picking calls, waits included, and frames of lag");
    draw_rule(canvas, left, time_floor - time_height * time_share(10), "10 ms");
    draw_rule(canvas, left, time_floor - time_height * time_share(1), "1 ms");
    draw_rule(canvas, left, time_floor - time_height * time_share(0.1), "0.1 ms");
    draw_rule(canvas, left, lag_floor - 2 * lag_step, "lag 2");

    const history_track *track = &game->history.all;
    for (int i = 0; i < track->count; i++) {
        const history_sample *sample = &track->samples[i];
        double x = left + BAR_WIDTH * (HISTORY_FRAMES - track->count + i);
        double time = 1 + time_height * time_share(sample->milliseconds);
        double lag = 1 + lag_step * fmin(sample->lag, most_lag);
        canvas_color color = modes[sample->mode].color;
        canvas_rect(canvas, (canvas_box){x, time_floor + 1, BAR_WIDTH - 1, -time}, 0, color);
        canvas_rect(canvas, (canvas_box){x, lag_floor + 1, BAR_WIDTH - 1, -lag}, 0, color);
    }
}

/* Two lines of text, on a stalk from the top of a thing. `lean` is -1 for left, 1 for right. */
static void draw_label(const game_state *game, const world_thing *thing, const char *title,
                       const char *detail, canvas_color color, double lean)
{
    canvas_2d *canvas = game->canvas;
    const upk_view *view = &game->camera.view;
    vec3s top = thing_point(thing, 1), turned = glms_quat_rotatev(game->camera.turn, top);
    upk_vec2 foot;
    if (turned.z < 0 || upk_view_project(view, to_upk(top), &foot) || foot.x < 0 ||
        foot.x > view->window.x || foot.y < 0 || foot.y > view->window.y)
        return;
    canvas_style heading = {15, color, .bold = true}, body = {13, WHITE};
    double width = 22 + fmax(canvas_text_width(canvas, heading, title),
                             canvas_text_width(canvas, body, detail));
    canvas_box box = {foot.x + lean * (width / 2 + 10) - width / 2, fmax(foot.y - 76, 0), width,
                      46};
    box.x = round(fmax(fmin(box.x, view->window.x - width), 0));
    box.y = round(box.y);
    canvas_line(canvas, foot, (upk_vec2){foot.x + lean * 22, box.y + box.height}, 1.5, color);
    canvas_rect(canvas, box, 7, PANEL);
    canvas_outline(canvas, box, 7, 1.5, color);
    canvas_text(canvas, (upk_vec2){box.x + 11, box.y + 7}, heading, "%s", title);
    canvas_text(canvas, (upk_vec2){box.x + 11, box.y + 26}, body, "%s", detail);
}

static void draw_labels(const game_state *game)
{
    char title[64], detail[64];
    size_t count = upk_selection_count(game->selection);
    if (count && !picking_mouse(&game->picking)->dragged) {
        const world_thing *first = world_find(&game->world, *upk_selection_ids(game->selection));
        if (count == 1)
            snprintf(detail, sizeof detail, "model %u, instance %u", first->model, first->instance);
        else
            snprintf(detail, sizeof detail, "and %zu more", count - 1);
        draw_label(game, first, model_infos[first->model].name, detail, PINK, -1);
    }
    if (game->has_ghost) {
        const world_thing *ghost = &game->ghost;
        snprintf(title, sizeof title, "%s %s",
                 picking_mouse(&game->picking)->dragged ? "move" : "new",
                 model_infos[ghost->model].name);
        snprintf(detail, sizeof detail, "height %.1f, slope %.0f°",
                 glms_vec3_norm(ghost->base) - PLANET_RADIUS,
                 glm_deg(glms_vec3_angle(ghost->up, ghost->base)));
        draw_label(game, ghost, title, game->obstacle ? game->obstacle : detail,
                   game->obstacle ? 0xFF6B6BFF : 0x66F2F2FF, 1);
    }
}

/* From afar a building is a few pixels, too few for its colour alone to catch the eye. */
static void draw_halo(const game_state *game, const app_frame *frame)
{
    const world_thing *thing = world_find(&game->world, picking_mouse(&game->picking)->hover.id);
    if (!thing || thing->model == MODEL_GROUND)
        return;
    vec4s bounds = game->world.groups[thing->model].spheres[thing->instance];
    upk_vec2 center;
    if (!upk_view_project(&game->camera.view, to_upk(glms_vec3(bounds)), &center))
        canvas_ring(game->canvas, center, 5 + bounds.w * frame->window.y / game->camera.height, 2,
                    0xFFE640FF);
}

void hud_draw(const game_state *game, const app_frame *frame)
{
    canvas_begin(game->canvas, frame);
    draw_halo(game, frame);
    canvas_band(game->canvas, picking_mouse(&game->picking), PINK);
    draw_labels(game);
    if (frame->pointer_inside)
        canvas_disc(game->canvas, frame->pointer, 2.5, WHITE);
    draw_title(game, frame);
    double top = frame->window.y - MARGIN - PANEL_HEIGHT;
    draw_modes(game, (upk_vec2){MARGIN, top});
    if (frame->window.x >= MODES_WIDTH + GRAPHS_WIDTH + 3 * MARGIN)
        draw_graphs(game, (upk_vec2){frame->window.x - MARGIN - GRAPHS_WIDTH, top});
    canvas_end(game->canvas);
}
