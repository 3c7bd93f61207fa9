#include "common/shell/widgets.h"

#include <math.h>
#include <stdio.h>

enum {
    GAP = 6,
    CORNER = 8,
    COMPACT_COLUMN = 344,
    WIDE_COLUMN = 380,
    LEAST_HINTS_WIDTH = 280,
    MOUSE_TARGET = 30, /* the height of a chip */
    FINGER_TARGET = 40
};

widgets_layout widgets_begin(canvas_2d *canvas, panel_layer *panel, const app_frame *frame,
                             widgets_theme theme)
{
    upk_vec2 window = frame->window;
    bool compact = window.x < 700 || window.y < 500;
    double margin = compact ? 8 : 14, room = window.x - 2 * margin;
    double width = compact ? COMPACT_COLUMN : WIDE_COLUMN;
    /* A sliver of the scene beside the column would be of no use. */
    if (room < width + 100)
        width = room;
    panel_begin(panel, frame);
    return (widgets_layout){canvas,  panel,  frame, theme,
                            compact, margin, width, window.y - margin + GAP};
}

void widgets_card(widgets_layout *layout, canvas_box box)
{
    canvas_rect(layout->canvas, box, CORNER, layout->theme.card);
    panel_add_card(layout->panel, box);
}

static canvas_style body_style(const widgets_layout *layout, canvas_color color)
{
    return (canvas_style){layout->compact ? 14 : 15, color};
}

/* The size of a card that holds the text, and is no wider than `most`. */
static upk_vec2 measure_card(widgets_layout *layout, double most, const char *text)
{
    upk_vec2 size = canvas_paragraph_size(layout->canvas, most - 2 * WIDGETS_PADDING,
                                          body_style(layout, 0), text);
    return (upk_vec2){ceil(size.x) + 2 * WIDGETS_PADDING, size.y + 2 * WIDGETS_PADDING - 4};
}

static void fill_card(widgets_layout *layout, canvas_box box, canvas_color color, const char *text)
{
    canvas_paragraph(layout->canvas, (upk_vec2){box.x + WIDGETS_PADDING, box.y + WIDGETS_PADDING},
                     box.width - 2 * WIDGETS_PADDING, body_style(layout, color), text);
}

void widgets_heading(widgets_layout *layout, const char *subtitle, const char *hints)
{
    canvas_2d *canvas = layout->canvas;
    const app_frame *frame = layout->frame;
    canvas_style large = {layout->compact ? 19 : 30, layout->theme.text, .bold = true};
    canvas_style small = body_style(layout, layout->theme.text);
    double inset = layout->compact ? 5 : 9, margin = layout->margin;
    double left = frame->reserved.x > 0 ? frame->reserved.x + GAP : margin;
    double right = frame->window.x - margin, room = right - left - 2 * WIDGETS_PADDING;
    upk_vec2 lines = canvas_paragraph_size(canvas, room, small, subtitle);
    double width = fmax(canvas_text_width(canvas, large, "Underpick"), lines.x);
    canvas_box title = {left, margin, ceil(width) + 2 * WIDGETS_PADDING,
                        large.size + lines.y + 2 * inset - 3};
    widgets_card(layout, title);
    upk_vec2 at = {title.x + WIDGETS_PADDING, title.y + inset};
    canvas_text(canvas, at, large, "Underpick");
    canvas_paragraph(canvas, (upk_vec2){at.x, at.y + large.size}, room, small, subtitle);
    if (!hints)
        return;

    double beside = right - title.x - title.width - GAP;
    bool below = beside < LEAST_HINTS_WIDTH;
    upk_vec2 size = measure_card(layout, below ? right - margin : beside, hints);
    canvas_box box = {right - size.x, below ? title.y + title.height + GAP : margin, size.x,
                      size.y};
    if (margin + layout->width >= right) /* in line with a column that fills the width */
        box.x = margin;
    if (!panel_has_room(layout->panel, box))
        return;
    widgets_card(layout, box);
    fill_card(layout, box, layout->theme.text, hints);
}

/* The column */

static canvas_box take_room(widgets_layout *layout, double width, double height)
{
    layout->top -= GAP + height;
    layout->chip_x = 0;
    return (canvas_box){layout->margin, layout->top, width, height};
}

canvas_box widgets_stack(widgets_layout *layout, double height, const char *paragraph)
{
    /* With room for two lines at least, the buttons above seldom move when the text changes. */
    double foot = fmax(measure_card(layout, layout->width, paragraph).y,
                       measure_card(layout, layout->width, "\n.").y);
    canvas_box box = take_room(layout, layout->width, height + foot);
    widgets_card(layout, box);
    fill_card(layout, (canvas_box){box.x, box.y + height, box.width, foot}, layout->theme.faint,
              paragraph);
    return (canvas_box){box.x + 4, box.y + 4, box.width - 8, height};
}

void widgets_notice(widgets_layout *layout, const char *text)
{
    if (!*text)
        return;
    upk_vec2 size = measure_card(layout, layout->width, text);
    canvas_box box = take_room(layout, size.x, size.y);
    widgets_card(layout, box);
    canvas_outline(layout->canvas, box, CORNER, 1.5, layout->theme.accent);
    fill_card(layout, box, layout->theme.text, text);
}

/* Buttons */

void widgets_button(widgets_layout *layout, canvas_box box, int key, const char *name, bool on)
{
    bool hovered = panel_add_button(layout->panel, box, key, name);
    if (on || hovered)
        canvas_rect(layout->canvas, box, CORNER - 2, on ? 0xFFFFFF2C : 0xFFFFFF18);
}

canvas_box widgets_tab(widgets_layout *layout, canvas_box row, int index, int count,
                       const char *title, bool on)
{
    double width = row.width / count;
    canvas_box box = {row.x + index * width, row.y, width, row.height};
    canvas_outline(layout->canvas, (canvas_box){box.x + 1, box.y, width - 2, box.height},
                   CORNER - 2, 1, on ? layout->theme.accent : 0xFFFFFF30);
    widgets_button(layout, box, '1' + index, title, on);
    canvas_text(layout->canvas, (upk_vec2){box.x + width / 2, box.y + fmin(12, 64 - row.height)},
                (canvas_style){15, on ? layout->theme.accent : layout->theme.text, CANVAS_CENTER},
                "%s", title);
    return box;
}

void widgets_chip(widgets_layout *layout, int key, const char *text, bool on)
{
    canvas_2d *canvas = layout->canvas;
    const widgets_theme *theme = &layout->theme;
    bool touch = layout->frame->touch;
    canvas_style style = body_style(layout, on ? theme->accent : theme->text);
    canvas_style cap_style = {13, on ? theme->card : theme->text, CANVAS_CENTER, true};
    const char *cap = key == APP_KEY_ESCAPE ? "Esc" : (char[]){(char)key, 0};
    double cap_width = fmax(ceil(canvas_text_width(canvas, cap_style, cap)) + 8, 18);
    double indent = touch ? 12 : cap_width + 12, height = touch ? FINGER_TARGET : MOUSE_TARGET;
    double width = indent + ceil(canvas_text_width(canvas, style, text)) + 12;

    canvas_box box = {layout->chip_x, layout->top, width, height};
    if (box.x == 0 || box.x + width > layout->margin + layout->width)
        box = take_room(layout, width, height);
    layout->chip_x = box.x + width + GAP;
    canvas_rect(canvas, box, CORNER, theme->card);
    widgets_button(layout, box, key, text, false);
    canvas_text(canvas, (upk_vec2){box.x + indent, box.y + (height - style.size) / 2}, style, "%s",
                text);
    if (touch) {
        canvas_outline(canvas, box, CORNER, 1, on ? theme->accent : 0xFFFFFF50);
        return;
    }
    canvas_rect(canvas, (canvas_box){box.x + 6, box.y + 6, cap_width, 18}, 4,
                on ? theme->accent : 0xFFFFFF30);
    canvas_text(canvas, (upk_vec2){box.x + 6 + cap_width / 2, box.y + 9}, cap_style, "%s", cap);
}

void widgets_selection(widgets_layout *layout, const upk_selection *selection)
{
    char text[48];
    size_t count = upk_selection_count(selection);
    snprintf(text, sizeof text, "Clear %zu selected", count);
    if (count)
        widgets_chip(layout, APP_KEY_ESCAPE, text, false);
}
