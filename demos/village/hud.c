#include "hud.h"

#include "common/shell/band.h"
#include "common/shell/widgets.h"

#include <math.h>

#define WHITE 0xFFF8E8FFU
#define GREY 0xD2CCB8FFU
#define GOLD 0xFFD766FFU
#define PANEL 0x1C2018EBU

enum {
    TAB_HEIGHT = 40,
    INSET_TOP = 84, /* below the heading */
    INSET_WIDTH = 200,
    INSET_HEIGHT = 130
};

/* The selection buffer */

/* Easier to tell apart than the colours that a pass uses. */
static void color_of(upk_id id, float color[3])
{
    for (int i = 0; i < 3; i++)
        color[i] = (float)(0.6 + 0.38 * cos(2.4 * (double)id + TURN * i / 3));
}

static upk_irect tiles_of(const game_state *game, const thing *it)
{
    upk_ivec2 cell;
    if (thing_is_unit(it) && upk_grid_cell_at(game->picking.grid, it->at, &cell) == UPK_OK)
        return (upk_irect){cell.x, cell.y, 1, 1};
    return it->tiles;
}

static void outline_tile(const game_state *game, upk_irect tiles, int index, upk_vec2 *corners)
{
    upk_ivec2 cell = {tiles.x + index % tiles.width, tiles.y + index / tiles.width};
    upk_grid_outline(game->picking.grid, cell, corners);
}

static void add_occupied_tiles(game_state *game)
{
    for (int i = 0; i < game->world.count; i++) {
        upk_irect tiles = tiles_of(game, &game->world.things[i]);
        float color[3];
        color_of(game->world.things[i].id, color);
        for (int tile = 0; tile < tiles.width * tiles.height; tile++) {
            upk_vec2 corners[UPK_MAX_CORNERS];
            outline_tile(game, tiles, tile, corners);
            renderer_add_tile(&game->renderer, corners, color);
        }
    }
}

static void add_pickable_sprites(game_state *game)
{
    for (size_t i = 0; i < game->scene.count; i++) {
        float color[3];
        color_of(game->scene.sprites[i].id, color);
        if (game->scene.sprites[i].id != UPK_NONE)
            renderer_add(&game->renderer, &game->scene.sprites[i], color);
    }
}

/* Fills a box of the window with what the method sees around a point of the window. */
static void draw_buffer(game_state *game, const app_frame *frame, canvas_box box, upk_vec2 around)
{
    double scale = frame->width / frame->window.x;
    GLint x = (GLint)lround(box.x * scale), width = (GLint)lround(box.width * scale);
    GLint height = (GLint)lround(box.height * frame->height / frame->window.y);
    GLint y = frame->height - (GLint)lround(box.y * scale) - height;
    glViewport(x, y, width, height);
    glScissor(x, y, width, height);
    glEnable(GL_SCISSOR_TEST);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);

    upk_vec2 corner =
        game_to_world(game, (upk_vec2){around.x - box.width / 2, around.y - box.height / 2});
    upk_view view = {
        .window = {box.width, box.height}, .origin = {corner.x, corner.y}, .zoom = game->view.zoom};
    if (game->method == PICK_TILE)
        add_occupied_tiles(game);
    else
        add_pickable_sprites(game);
    renderer_flush(&game->renderer, game->picking.program, &view);
    glDisable(GL_SCISSOR_TEST);
    glViewport(0, 0, frame->width, frame->height);
}

/* Overlays */

/* With two edges of each tile, neighbours draw the rest. */
static void draw_tiles(const game_state *game, upk_irect tiles, int edges, double thickness,
                       canvas_color color)
{
    for (int tile = 0; tile < tiles.width * tiles.height; tile++) {
        upk_vec2 corners[UPK_MAX_CORNERS];
        outline_tile(game, tiles, tile, corners);
        for (int i = 0; i < edges; i++)
            canvas_line(game->canvas, game_to_window(game, corners[i]),
                        game_to_window(game, corners[(i + 1) % 4]), thickness, color);
    }
}

static void draw_plots(const game_state *game)
{
    const upk_cursor *mouse = game_mouse(game);
    for (int i = 0; i < game->world.count; i++) {
        const thing *it = &game->world.things[i];
        bool selected = upk_selection_has(game->selection, it->id);
        bool hovered = it->id && it->id == mouse->hover.id;
        bool dragged = it->id && it->id == mouse->dragged;
        if (dragged || (game->method == PICK_TILE && (selected || hovered)))
            draw_tiles(game, tiles_of(game, it), 4, 2, selected ? GOLD : WHITE);
    }
}

/* A name is left out where the panel leaves no room for it. */
static void draw_names(game_state *game)
{
    canvas_style style = {13, WHITE, CANVAS_CENTER};
    size_t count = upk_selection_count(game->selection);
    for (size_t i = 0; i < count; i++) {
        const thing *it = world_find(&game->world, upk_selection_ids(game->selection)[i]);
        /* In a crowd, the rings are enough. */
        if (thing_is_unit(it) && count > 1)
            continue;
        const char *name = art_sheets[it->kind].name;
        upk_vec2 at = land_lift(it->at);
        at = game_to_window(game, (upk_vec2){at.x, at.y + 13});
        double width = canvas_text_width(game->canvas, style, name) + 16;
        canvas_box box = {at.x - width / 2, at.y, width, 19};
        if (box.x < 0 || box.x + width > game->view.window.x || box.y < 0 ||
            box.y + box.height > game->view.window.y || !panel_has_room(&game->picking.panel, box))
            continue;
        panel_add_label(&game->picking.panel, box);
        canvas_rect(game->canvas, box, 9, PANEL);
        canvas_text(game->canvas, (upk_vec2){at.x, at.y + 3}, style, "%s", name);
    }
}

static void draw_aim(const game_state *game, upk_vec2 at)
{
    double radius = game->has_radius ? AIM_RADIUS + 1 : 3;
    canvas_ring(game->canvas, at, radius + 1, 3.5, PANEL);
    canvas_ring(game->canvas, at, radius, 1.5, WHITE);
}

/* The panel */

static void draw_panel(const game_state *game, widgets_layout *layout)
{
    static const struct {
        const char *title, *explanation;
    } methods[PICK_METHODS] = {
        {"Tile picking", "Finds the ground tile under the pointer, and who stands on it. Heads and "
                         "roofs do not count."},
        {"Pixel test", "Tests each sprite's own pixels on the CPU. Exact, and it passes through "
                       "trees and shadows."},
        {"Colour picking", "Draws the sprites in id colours on the GPU, and reads the pixel back. "
                           "Exact, but a frame late."}};
    static const char for_mouse[] = "Click or drag a box to select · right click sends units\n"
                                    "Drag a building to move it\n"
                                    "WASD or middle drag pans · the wheel zooms";
    static const char for_touch[] = "Tap a unit, then the ground to send it there\n"
                                    "Drag a building to move it, or a box to select\n"
                                    "Two fingers pan and zoom";
    canvas_box row = widgets_stack(layout, TAB_HEIGHT, methods[game->method].explanation);
    for (pick_method method = 0; method < PICK_METHODS; method++)
        widgets_tab(layout, row, (int)method, PICK_METHODS, methods[method].title,
                    method == game->method);
    widgets_chip(layout, 'H', "Hints", !game->hides_hints);
    widgets_chip(layout, 'B', "Selection buffer", game->shows_buffer);
    widgets_chip(layout, 'R', "Radius", game->has_radius);
    widgets_selection(layout, game->selection);
    widgets_notice(layout, game->notice);
    const char *hints = layout->frame->touch ? for_touch : for_mouse;
    widgets_heading(layout, "A village, picked in three ways", game->hides_hints ? NULL : hints);
}

/* The card of the buffer around the mouse. Returns the box for the buffer, which may be empty. */
static canvas_box frame_inset(const game_state *game, widgets_layout *layout)
{
    const app_frame *frame = layout->frame;
    canvas_box card = {layout->margin, INSET_TOP, INSET_WIDTH + 8, INSET_HEIGHT + 28};
    if (game->shows_buffer || game->hides_panel || !frame->pointer_inside || layout->compact ||
        !panel_has_room(layout->panel, card))
        return (canvas_box){0};
    widgets_card(layout, card);
    canvas_text(game->canvas, (upk_vec2){card.x + 8, card.y + INSET_HEIGHT + 10},
                (canvas_style){13, GREY}, "The selection buffer here");
    return (canvas_box){card.x + 4, card.y + 4, INSET_WIDTH, INSET_HEIGHT};
}

void hud_draw(game_state *game, const app_frame *frame)
{
    upk_vec2 window = frame->window;
    if (game->shows_buffer)
        draw_buffer(game, frame, (canvas_box){0, 0, window.x, window.y},
                    (upk_vec2){window.x / 2, window.y / 2});

    canvas_begin(game->canvas, frame);
    if (game->method == PICK_TILE)
        draw_tiles(game, (upk_irect){0, 0, LAND_COLUMNS, LAND_ROWS}, 2, 1, 0xFFFFFF30);
    draw_plots(game);
    canvas_band(game->canvas, game_mouse(game), GOLD);
    if (frame->pointer_inside && !panel_covers(&game->picking.panel, frame->pointer))
        draw_aim(game, frame->pointer);
    widgets_layout layout = widgets_begin(game->canvas, &game->picking.panel, frame,
                                          (widgets_theme){PANEL, WHITE, GREY, GOLD});
    if (!game->hides_panel)
        draw_panel(game, &layout);
    canvas_box inset = frame_inset(game, &layout);
    draw_names(game);
    canvas_end(game->canvas);
    if (inset.width == 0)
        return;

    draw_buffer(game, frame, inset, frame->pointer);
    canvas_begin(game->canvas, frame);
    draw_aim(game, (upk_vec2){inset.x + inset.width / 2, inset.y + inset.height / 2});
    canvas_end(game->canvas);
}
