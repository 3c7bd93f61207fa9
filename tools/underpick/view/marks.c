#include "view/marks.h"

#include <stdio.h>

#define DARK 0x10141EC0U
#define TAPE 0xFFE14DFFU

/* With more than this, only every so many is drawn. */
#define MOST_MARKS 60000

static void draw_element(canvas_2d *canvas, const view_navigator *navigator,
                         const model_element *element, double size, canvas_color color)
{
    upk_vec3 corners[3], places[3];
    int count = element_corners(&navigator->document->model, element, corners);
    if (upk_view_project_many(&navigator->camera.view, corners, (size_t)count, 0, places))
        return;
    upk_vec2 at[3], middle = {0};
    for (int i = 0; i < count; i++) {
        at[i] = (upk_vec2){places[i].x, places[i].y};
        middle = (upk_vec2){middle.x + at[i].x / count, middle.y + at[i].y / count};
    }
    if (isnan(middle.x))
        return;
    for (int i = 0; count > 1 && i < (count == 2 ? 1 : 3); i++)
        canvas_line(canvas, at[i], at[(i + 1) % count], count == 2 ? size : size / 2, color);
    if (count != 2)
        canvas_disc(canvas, middle, count == 1 ? 1.5 * size : size, color);
}

static void draw_elements(canvas_2d *canvas, const view_editing *editing)
{
    const view_navigator *navigator = editing->picking->navigator;
    for (size_t i = 0; i < editing->shown.count; i += 1 + editing->shown.count / MOST_MARKS)
        draw_element(canvas, navigator, &editing->shown.at[i], 1, DARK);
    size_t count = upk_selection_count(editing->selection);
    for (size_t i = 0; i < count; i += 1 + count / MOST_MARKS) {
        model_element element = editing_selected(editing, i);
        draw_element(canvas, navigator, &element, 2, SELECTED);
    }
    if (editing->hovered.count && !editing->brush)
        draw_element(canvas, navigator, editing->hovered.at, 3, HOVER);
}

static void draw_label(canvas_2d *canvas, upk_vec2 at, canvas_color color, const char *text)
{
    canvas_style style = {14, color, CANVAS_CENTER, true};
    double width = canvas_text_width(canvas, style, text) + 12;
    canvas_rect(canvas, (canvas_box){at.x - width / 2, at.y - 3, width, 20}, 5, DARK);
    canvas_text(canvas, at, style, "%s", text);
}

static void draw_tape(canvas_2d *canvas, const view_editing *editing)
{
    const upk_view *view = &editing->picking->navigator->camera.view;
    const upk_hit *snap = &editing->snap;
    upk_vec3 end = editing->end_count == 2 ? editing->ends[1]
                   : snap->id              ? snap->position
                                           : editing->ends[0];
    upk_vec2 from, to;
    char text[32];
    if (snap->id && !upk_view_project(view, snap->position, &to)) {
        canvas_ring(canvas, to, 8, 2, HOVER);
        draw_label(canvas, (upk_vec2){to.x, to.y + 16}, HOVER, snap_kind_name(snap->snap));
    }
    if (editing->end_count && !upk_view_project(view, editing->ends[0], &from) &&
        !upk_view_project(view, end, &to)) {
        canvas_line(canvas, from, to, 4, DARK);
        canvas_line(canvas, from, to, 2, TAPE);
        canvas_disc(canvas, from, 4, TAPE);
        canvas_disc(canvas, to, 4, TAPE);
        snprintf(text, sizeof text, "%.5g", vec3_length(vec3_sub(end, editing->ends[0])));
        draw_label(canvas, (upk_vec2){(from.x + to.x) / 2, (from.y + to.y) / 2 - 24}, TAPE, text);
    }
}

void marks_draw(canvas_2d *canvas, const view_editing *editing, const app_frame *frame)
{
    if (editing->mode == UPK_FIND_SNAP) {
        draw_tape(canvas, editing);
        return;
    }
    draw_elements(canvas, editing);
    if (editing->brush && frame->pointer_inside)
        canvas_ring(canvas, frame->pointer, BRUSH_RADIUS, 1.5, HOVER);
}
