#include "hud.h"

#include "labels.h"

#include "common/shell/band.h"
#include "common/shell/widgets.h"

#include <stdio.h>

enum {
    ROW_HEIGHT = 26,
    FINGER_ROW_HEIGHT = 40,
    GRAPHS_WIDTH = 428,
    GRAPHS_HEIGHT = 138,
    BAR_WIDTH = 3
};

static const canvas_style small = {13, GREY}, figure = {13, GREY, CANVAS_RIGHT};

static const struct {
    const char *title, *short_title;
    canvas_color color;
    const char *explanation;
} modes[PICK_MODES] = {
    {"Blocking read", "Blocking", 0xFF6B6BFF,
     "The usual way: read the id under the pointer at once. The CPU waits for the whole frame."},
    {"Ring of three", "Ring of 3", 0xFFB04DFF,
     "The usual cure: read into three buffers in turn, and take each two frames later, ready or "
     "not."},
    {"Underpick capture", "Capture", 0x6BB5FFFF,
     "Underpick copies the frame's ids near the pointer, and takes them once the GPU is done."},
    {"Underpick small pass", "Small pass", 0x5CE8A0FF,
     "Underpick redraws only the few buildings near the pointer. The frame needs no id buffer."}};

static void draw_heading(const game_state *game, widgets_layout *layout)
{
    static const char for_mouse[] = "Click a building to select it, or the ground to build\n"
                                    "Drag a building to move it, or a box to select\n"
                                    "Right drag or WASD orbits · Q and E turn · the wheel zooms";
    static const char for_touch[] = "Tap a building to select it, or land to build\n"
                                    "Drag a building to move it, or a box to select\n"
                                    "Two fingers orbit and zoom";
    char subtitle[64];
    snprintf(subtitle, sizeof subtitle, "%u buildings, picked to the pixel",
             world_count_buildings(&game->world));
    const char *hints = layout->frame->touch ? for_touch : for_mouse;
    widgets_heading(layout, subtitle, game->hides_hints ? NULL : hints);
}

/* The modes */

static bool must_wait(const game_state *game, pick_mode mode)
{
    const upk_gl *picker = game->picking.pickers[mode];
    return picker && upk_gl_get_info(picker)->points_wait;
}

typedef struct mode_figures {
    char time[24], lag[24], short_lag[24];
} mode_figures;

static mode_figures figures_of(const game_state *game, pick_mode mode)
{
    mode_figures figures = {"not tried"};
    const history_track *track = &game->history.modes[mode];
    if (!track->count)
        return figures;
    history_sample median = history_percentile(track, 0.5);
    /* A browser's clock may tick only once a millisecond. */
    if (median.milliseconds > 0)
        snprintf(figures.time, sizeof figures.time, "%.*f ms", median.milliseconds < 10 ? 2 : 0,
                 median.milliseconds);
    else
        snprintf(figures.time, sizeof figures.time, "< 1 ms");
    snprintf(figures.lag, sizeof figures.lag, "%.0f frame%s", median.lag,
             median.lag == 1 ? "" : "s");
    snprintf(figures.short_lag, sizeof figures.short_lag, "lag %.0f", median.lag);
    return figures;
}

static void draw_row(const game_state *game, widgets_layout *layout, pick_mode mode, canvas_box row)
{
    canvas_2d *canvas = game->canvas;
    bool current = mode == game->picking.mode;
    canvas_style text = {15, current ? WHITE : GREY};
    double y = row.y + row.height / 2 - 8, right = row.x + row.width - 8;
    widgets_button(layout, row, '1' + (int)mode, modes[mode].title, current);
    canvas_rect(canvas, (canvas_box){row.x + 7, y, 16, 16}, 4, modes[mode].color);
    canvas_text(canvas, (upk_vec2){row.x + 15, y + 2},
                (canvas_style){13, PANEL, CANVAS_CENTER, true}, "%d", mode + 1);
    canvas_text(canvas, (upk_vec2){row.x + 32, y + 1}, text, "%s%s", modes[mode].title,
                must_wait(game, mode) ? " *" : "");

    mode_figures figures = figures_of(game, mode);
    text.align = CANVAS_RIGHT;
    canvas_text(canvas, (upk_vec2){right - 76, y + 1}, text, "%s", figures.time);
    canvas_text(canvas, (upk_vec2){right, y + 1}, text, "%s", figures.lag);
}

static void draw_table(const game_state *game, widgets_layout *layout)
{
    canvas_2d *canvas = game->canvas;
    double head = 26, height = layout->frame->touch ? FINGER_ROW_HEIGHT : ROW_HEIGHT;
    canvas_box box =
        widgets_stack(layout, head + PICK_MODES * height, modes[game->picking.mode].explanation);
    bool waits = must_wait(game, PICK_CAPTURE) || must_wait(game, PICK_PASS);
    double y = box.y + 7, right = box.x + box.width - 8;
    canvas_text(canvas, (upk_vec2){box.x + 7, y}, small, "%s",
                waits ? "* has to wait on this driver" : "method");
    canvas_text(canvas, (upk_vec2){right - 76, y}, figure, "median time");
    canvas_text(canvas, (upk_vec2){right, y}, figure, "lag");
    for (pick_mode mode = 0; mode < PICK_MODES; mode++)
        draw_row(game, layout, mode,
                 (canvas_box){box.x, box.y + head + height * (int)mode, box.width, height});
}

/* The table, for a small window. */
static void draw_tabs(const game_state *game, widgets_layout *layout)
{
    canvas_style style = {13, GREY, CANVAS_CENTER};
    canvas_box row = widgets_stack(layout, 57, modes[game->picking.mode].explanation);
    for (pick_mode mode = 0; mode < PICK_MODES; mode++) {
        canvas_box tab = widgets_tab(layout, row, (int)mode, PICK_MODES, modes[mode].short_title,
                                     mode == game->picking.mode);
        mode_figures figures = figures_of(game, mode);
        double x = tab.x + tab.width / 2;
        canvas_text(game->canvas, (upk_vec2){x, tab.y + 24}, style, "%s", figures.time);
        canvas_text(game->canvas, (upk_vec2){x, tab.y + 39}, style, "%s", figures.short_lag);
    }
}

/* The graphs */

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

static void draw_graphs(const game_state *game, widgets_layout *layout)
{
    canvas_2d *canvas = game->canvas;
    upk_vec2 window = layout->frame->window;
    canvas_box at = {window.x - layout->margin - GRAPHS_WIDTH,
                     window.y - layout->margin - GRAPHS_HEIGHT, GRAPHS_WIDTH, GRAPHS_HEIGHT};
    if (layout->compact || !panel_has_room(layout->panel, at))
        return;
    const double left = at.x + 55, time_floor = at.y + 90, time_height = 60;
    const double lag_floor = at.y + 128, lag_step = 7, most_lag = 4;
    widgets_card(layout, at);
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

/* The rest */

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

static void draw_panel(const game_state *game, widgets_layout *layout)
{
    char build[32];
    snprintf(build, sizeof build, "Build: %s", model_infos[game->building].name);
    (layout->compact ? draw_tabs : draw_table)(game, layout);
    widgets_chip(layout, 'H', "Hints", !game->hides_hints);
    widgets_chip(layout, 'B', build, false);
    widgets_selection(layout, game->selection);
    widgets_notice(layout, game->notice);
    draw_heading(game, layout);
    draw_graphs(game, layout);
}

void hud_draw(game_state *game, const app_frame *frame)
{
    canvas_begin(game->canvas, frame);
    draw_halo(game, frame);
    canvas_band(game->canvas, picking_mouse(&game->picking), PINK);
    if (frame->pointer_inside)
        canvas_disc(game->canvas, frame->pointer, 2.5, WHITE);

    widgets_layout layout = widgets_begin(game->canvas, &game->picking.panel, frame,
                                          (widgets_theme){PANEL, WHITE, GREY, CYAN});
    if (!game->hides_panel)
        draw_panel(game, &layout);
    labels_draw(game);
    canvas_end(game->canvas);
}
