#include "hud.h"

#include "common/shell/widgets.h"

#include <stdio.h>

#define WHITE 0xF2F5FAFFU
#define GREY 0xB4BDD1FFU
#define PANEL 0x141A30D8U
#define CYAN 0x35D6F0FFU
#define AMBER 0xFFD24DFFU
#define RED 0xFF4A3DFFU

#define SPARK_SECONDS 0.35

static canvas_color faded(canvas_color color, double share)
{
    return (color & ~255U) | (canvas_color)(255 * fmin(fmax(share, 0), 1));
}

static upk_vec2 towards(upk_vec2 from, double angle, double distance)
{
    return (upk_vec2){from.x + distance * cos(angle), from.y + distance * sin(angle)};
}

static void draw_spokes(canvas_2d *canvas, upk_vec2 at, int count, double turn, upk_vec2 reach,
                        double thickness, canvas_color color)
{
    for (int i = 0; i < count; i++) {
        double angle = turn + 2 * GLM_PI * i / count;
        canvas_line(canvas, towards(at, angle, reach.x), towards(at, angle, reach.y), thickness,
                    color);
    }
}

static void draw_glow(canvas_2d *canvas, upk_vec2 from, upk_vec2 to, double width,
                      canvas_color color, double strength)
{
    for (int layer = 4; layer > 0; layer--)
        canvas_line(canvas, from, to, width * (1 + layer), faded(color, strength * 0.6 / layer));
    canvas_line(canvas, from, to, width, faded(WHITE, strength));
}

static void draw_sparks(const game_state *game, const game_shot *shot, double now)
{
    double age = (now - shot->time) / SPARK_SECONDS;
    const upk_hit *hit = &shot->answer.hit;
    upk_vec2 at;
    if (age >= 1 || !hit->id || upk_view_project(&game->player.view, hit->position, &at))
        return;
    canvas_color color = shot->answer.weapon == WEAPON_BEAM ? CYAN : AMBER;
    double size = world_target_of(hit->id) < 0 ? 22 : 56;
    canvas_disc(game->canvas, at, size / 5 * (1 - age), faded(WHITE, 0.9 - age));
    draw_spokes(game->canvas, at, 7, 40 * shot->time, (upk_vec2){size * age, size * sqrt(age)}, 2.5,
                faded(color, 1.3 - age));
}

static void draw_fire(const game_state *game, const app_frame *frame, upk_vec2 crosshair)
{
    const player_state *player = &game->player;
    vec4s tip = player->gun.col[3];
    upk_vec2 muzzle = crosshair;
    upk_view_project(&player->view, (upk_vec3){tip.x, tip.y, tip.z}, &muzzle);
    if (game->beaming) {
        draw_glow(game->canvas, muzzle, crosshair, 4.5 + sin(50 * frame->time), CYAN, 1);
        draw_glow(game->canvas, muzzle, muzzle, 12, CYAN, 1);
    }
    if (player->recoil > 0.3) {
        draw_glow(game->canvas, muzzle, crosshair, 1.2, AMBER, player->recoil);
        draw_glow(game->canvas, muzzle, muzzle, 16 * player->recoil, AMBER, player->recoil);
    }
    for (int i = 0; i < RECENT_SHOTS; i++)
        draw_sparks(game, &game->shots[i], frame->time);
}

static void draw_crosshair(const game_state *game, upk_vec2 at)
{
    bool on_target = world_target_of(game->picking.sight.hit.id) >= 0;
    canvas_ring(game->canvas, at, picking_beam_radius(&game->player.view), 1.5,
                faded(WHITE, game->beaming ? 0.9 : 0.4));
    draw_spokes(game->canvas, at, 4, 0, (upk_vec2){5, 12}, 4, PANEL);
    draw_spokes(game->canvas, at, 4, 0, (upk_vec2){5, 12}, 2, on_target ? RED : WHITE);
}

static void draw_methods(const game_state *game, widgets_layout *layout)
{
    static const char *const titles[PICK_METHODS] = {"GPU ids", "CPU rays"};
    canvas_2d *canvas = game->canvas;
    const pick_answer *sight = &game->picking.sight;
    upk_vec2 at = {layout->margin, layout->frame->window.y - layout->margin - 108};
    widgets_card(layout, (canvas_box){at.x, at.y, 270, 108});
    for (pick_method method = 0; method < PICK_METHODS; method++) {
        double y = at.y + 12 + 26 * method;
        canvas_style style = {15, method == game->picking.method ? CYAN : GREY};
        widgets_button(layout, (canvas_box){at.x + 6, y - 5, 258, 26}, '1' + (int)method,
                       titles[method], method == game->picking.method);
        canvas_text(canvas, (upk_vec2){at.x + 14, y}, style, "%s", titles[method]);
        style.align = CANVAS_RIGHT;
        if (game->milliseconds[method] > 0)
            canvas_text(canvas, (upk_vec2){at.x + 256, y}, style, "%.3f ms a frame",
                        game->milliseconds[method]);
    }
    canvas_text(canvas, (upk_vec2){at.x + 14, at.y + 66}, (canvas_style){14, WHITE}, "In sight: %s",
                world_name_of(sight->hit.id).text);
    canvas_text(canvas, (upk_vec2){at.x + 14, at.y + 85}, (canvas_style){13, GREY},
                "Frames of lag: %u", sight->age);
    if (sight->hit.id)
        canvas_text(canvas, (upk_vec2){at.x + 256, at.y + 66},
                    (canvas_style){14, WHITE, CANVAS_RIGHT}, "%.1f m", sight->hit.distance);
}

static void draw_words(const game_state *game, widgets_layout *layout)
{
    canvas_2d *canvas = game->canvas;
    upk_vec2 window = layout->frame->window;
    char score[48];
    snprintf(score, sizeof score, "Targets down: %d%s", game->score,
             game->paused ? " · paused" : "");
    widgets_heading(layout, score,
                    "Left button: rifle · Right button: beam\n"
                    "WASD walks, and sways the aim · Tab changes the method\n"
                    "P pauses · R restarts · Escape frees the pointer");
    if (layout->frame->pointer_captured)
        return;
    canvas_rect(canvas, (canvas_box){window.x / 2 - 90, window.y / 4, 180, 44}, 22, PANEL);
    canvas_text(canvas, (upk_vec2){window.x / 2, window.y / 4 + 12},
                (canvas_style){20, WHITE, CANVAS_CENTER, true}, "Click to play");
}

void hud_draw(game_state *game, const app_frame *frame)
{
    upk_vec2 crosshair = picking_crosshair(&game->player.view);
    canvas_begin(game->canvas, frame);
    draw_fire(game, frame, crosshair);
    draw_crosshair(game, crosshair);
    widgets_layout layout =
        widgets_begin(game->canvas, &game->panel, frame, (widgets_theme){PANEL, WHITE, GREY, CYAN});
    draw_methods(game, &layout);
    draw_words(game, &layout);
    canvas_end(game->canvas);
}
