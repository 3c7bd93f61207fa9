#include "hud.h"

#include "common/shell/band.h"

#include <math.h>

#define WHITE 0xFFF8E8FFU
#define GREY 0xC2BCA8FFU
#define GOLD 0xFFD766FFU
#define PANEL 0x1C2018E0U

enum {
    MARGIN = 14,
    KEY_HEIGHT = 31,
    KEY_GAP = 6,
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

static void draw_labels(const game_state *game)
{
    const upk_cursor *mouse = game_mouse(game);
    canvas_style style = {13, WHITE, CANVAS_CENTER};
    for (int i = 0; i < game->world.count; i++) {
        const thing *it = &game->world.things[i];
        bool selected = upk_selection_has(game->selection, it->id);
        bool hovered = it->id && it->id == mouse->hover.id;
        bool dragged = it->id && it->id == mouse->dragged;
        if (dragged || (game->method == PICK_TILE && (selected || hovered)))
            draw_tiles(game, tiles_of(game, it), 4, 2, selected ? GOLD : WHITE);
        /* In a crowd, the rings are enough. */
        if (!selected || (thing_is_unit(it) && upk_selection_count(game->selection) > 1))
            continue;
        const char *name = art_sheets[it->kind].name;
        upk_vec2 at = land_lift(it->at);
        at = game_to_window(game, (upk_vec2){at.x, at.y + 13});
        double width = canvas_text_width(game->canvas, style, name) + 16;
        canvas_rect(game->canvas, (canvas_box){at.x - width / 2, at.y, width, 19}, 9, PANEL);
        canvas_text(game->canvas, (upk_vec2){at.x, at.y + 3}, style, "%s", name);
    }
}

/* Moves `at` on to where the next key goes. */
static void draw_key(canvas_2d *canvas, upk_vec2 *at, double right, char key, const char *text,
                     bool on)
{
    canvas_style style = {15, on ? GOLD : WHITE};
    double width = canvas_text_width(canvas, style, text) + 44;
    if (at->x + width > right)
        *at = (upk_vec2){MARGIN, at->y + KEY_HEIGHT + KEY_GAP};
    canvas_rect(canvas, (canvas_box){at->x, at->y, width, KEY_HEIGHT}, 8, PANEL);
    canvas_rect(canvas, (canvas_box){at->x + 6, at->y + 6, 19, 19}, 4, on ? GOLD : 0xFFFFFF28);
    canvas_text(canvas, (upk_vec2){at->x + 15.5, at->y + 9},
                (canvas_style){13, on ? PANEL : WHITE, CANVAS_CENTER, true}, "%c", key);
    canvas_text(canvas, (upk_vec2){at->x + 33, at->y + 8}, style, "%s", text);
    at->x += width + KEY_GAP;
}

static void draw_keys(const game_state *game, upk_vec2 window)
{
    static const char *const titles[PICK_METHODS] = {"Tile picking", "Pixel test",
                                                     "Colour picking"};
    canvas_2d *canvas = game->canvas;
    upk_vec2 at = {MARGIN, MARGIN};
    double right = window.x - MARGIN;
    for (pick_method method = 0; method < PICK_METHODS; method++)
        draw_key(canvas, &at, right, (char)('1' + method), titles[method], game->method == method);
    draw_key(canvas, &at, right, 'B', "Selection buffer", game->shows_buffer);
    draw_key(canvas, &at, right, 'R', "Radius", game->has_radius);

    const char *hint = "Click or box selects · right click orders · drag a house · WASD pans";
    canvas_style style = {13, WHITE};
    double width = canvas_text_width(canvas, style, hint) + 20;
    at = (upk_vec2){right - width, window.y - MARGIN - 23};
    canvas_rect(canvas, (canvas_box){at.x, at.y, width, 23}, 8, PANEL);
    canvas_text(canvas, (upk_vec2){at.x + 10, at.y + 5}, style, "%s", hint);
}

static void draw_aim(const game_state *game, upk_vec2 at)
{
    double radius = game->has_radius ? AIM_RADIUS + 1 : 3;
    canvas_ring(game->canvas, at, radius + 1, 3.5, PANEL);
    canvas_ring(game->canvas, at, radius, 1.5, WHITE);
}

void hud_draw(game_state *game, const app_frame *frame)
{
    upk_vec2 window = frame->window;
    canvas_box inset = {MARGIN, window.y - MARGIN - INSET_HEIGHT, INSET_WIDTH, INSET_HEIGHT};
    bool has_inset = !game->shows_buffer && frame->pointer_inside && window.x > 640;
    if (game->shows_buffer)
        draw_buffer(game, frame, (canvas_box){0, 0, window.x, window.y},
                    (upk_vec2){window.x / 2, window.y / 2});

    canvas_begin(game->canvas, frame);
    if (game->method == PICK_TILE)
        draw_tiles(game, (upk_irect){0, 0, LAND_COLUMNS, LAND_ROWS}, 2, 1, 0xFFFFFF30);
    draw_labels(game);
    canvas_band(game->canvas, game_mouse(game), GOLD);
    if (frame->pointer_inside)
        draw_aim(game, frame->pointer);
    draw_keys(game, window);
    canvas_end(game->canvas);
    if (!has_inset)
        return;

    draw_buffer(game, frame, inset, frame->pointer);
    canvas_begin(game->canvas, frame);
    canvas_outline(game->canvas,
                   (canvas_box){inset.x - 3, inset.y - 3, inset.width + 6, inset.height + 6}, 6, 4,
                   PANEL | 0xFF);
    canvas_rect(game->canvas, (canvas_box){inset.x, inset.y + inset.height, inset.width, -22}, 0,
                PANEL | 0xFF);
    canvas_text(game->canvas, (upk_vec2){inset.x + 8, inset.y + inset.height - 18},
                (canvas_style){13, GREY}, "Selection buffer");
    draw_aim(game, (upk_vec2){inset.x + inset.width / 2, inset.y + inset.height / 2});
    canvas_end(game->canvas);
}
