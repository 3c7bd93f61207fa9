#include "view/hud.h"

#include "view/describe.h"
#include "view/marks.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define WHITE 0xF2F5FAFFU
#define GREY 0xA3AFC7FFU
#define PANEL 0x0A0E1CDCU
#define WARNING 0xFF7A70FFU

enum {
    MARGIN = 14,
    PADDING = 12,
    LINE = 19,
    MAX_FACTS = 16
};

static const canvas_style label = {14, GREY}, plain = {14, WHITE};

/* A panel of two columns. */
typedef struct fact_list {
    int count;
    const char *names[MAX_FACTS];
    char values[MAX_FACTS][160];
} fact_list;

#define ADD_FACT(facts, name, ...)                                                                 \
    ((facts)->names[(facts)->count] = (name),                                                      \
     snprintf((facts)->values[(facts)->count++], sizeof *(facts)->values, __VA_ARGS__))

/* `corner` says which one the panel goes in, with 0 or 1 each way. Returns where its text starts.
 */
static upk_vec2 draw_panel(canvas_2d *canvas, const app_frame *frame, upk_vec2 corner, double width,
                           int lines)
{
    canvas_box box = {.width = width + 2 * PADDING, .height = lines * LINE + 2 * PADDING - 4};
    box.x = MARGIN + corner.x * (frame->window.x - box.width - 2 * MARGIN);
    box.y = MARGIN + corner.y * (frame->window.y - box.height - 2 * MARGIN);
    canvas_rect(canvas, box, 8, PANEL);
    return (upk_vec2){box.x + PADDING, box.y + PADDING};
}

static void draw_facts(canvas_2d *canvas, const app_frame *frame, upk_vec2 corner,
                       const char *title, canvas_color color, const fact_list *facts)
{
    canvas_style heading = {15, color, .bold = true};
    double indent = 0, width = 0;
    for (int i = 0; i < facts->count; i++) {
        indent = fmax(indent, canvas_text_width(canvas, label, facts->names[i]) + PADDING);
        width = fmax(width, canvas_text_width(canvas, plain, facts->values[i]));
    }
    width = fmax(indent + width, canvas_text_width(canvas, heading, title));
    upk_vec2 at = draw_panel(canvas, frame, corner, width, facts->count + 1);
    canvas_text(canvas, (upk_vec2){at.x, at.y - 2}, heading, "%s", title);
    for (int i = 0; i < facts->count; i++) {
        at.y += LINE;
        canvas_text(canvas, at, label, "%s", facts->names[i]);
        canvas_text(canvas, (upk_vec2){at.x + indent, at.y}, plain, "%s", facts->values[i]);
    }
}

static void draw_status(const view_hud *hud, const view_picking *picking, const app_frame *frame)
{
    const tool_document *document = picking->navigator->document;
    fact_list facts = {0};
    ADD_FACT(&facts, "selected", "%zu of %zu", upk_selection_count(picking->selection),
             document->kind == DOCUMENT_MAP ? document->map.draw_count
                                            : document->model.object_count);
    ADD_FACT(&facts, "drag", "%s, %s", picking->lasso ? "lasso" : "box",
             picking->through ? "through" : "visible only");
    if (picking->click.hit_count > 1)
        ADD_FACT(&facts, "clicked", "%s (%zu of %zu here)",
                 describe(document, picking->click.hit.id).text, picking->click.rank + 1,
                 picking->click.hit_count);
    if (!hud->help)
        ADD_FACT(&facts, "help", "H");
    draw_facts(hud->canvas, frame, (upk_vec2){0, 0}, hud->title, WHITE, &facts);
}

static void draw_editing_status(const view_hud *hud, const view_editing *editing,
                                const app_frame *frame)
{
    const view_picking *picking = editing->picking;
    const char *depth = picking->through ? "through" : "visible only";
    fact_list facts = {0};
    if (editing->mode == UPK_FIND_SNAP) {
        ADD_FACT(&facts, "tape", "click its %s end", editing->end_count == 1 ? "second" : "first");
        ADD_FACT(&facts, "snap", "%s", depth);
    } else {
        ADD_FACT(&facts, element_kind_name(editing->mode), "%zu selected",
                 upk_selection_count(editing->selection));
        ADD_FACT(&facts, "drag", "%s, %s",
                 editing->brush   ? "brush (Ctrl erases)"
                 : picking->lasso ? "lasso"
                                  : "box",
                 depth);
    }
    ADD_FACT(&facts, "objects", "O");
    draw_facts(hud->canvas, frame, (upk_vec2){0, 0}, hud->title, WHITE, &facts);
}

static void draw_help(canvas_2d *canvas, const app_frame *frame, bool map)
{
    fact_list facts = {0};
    ADD_FACT(&facts, "click", "select; again for the next behind");
    ADD_FACT(&facts, "drag", "select an area");
    ADD_FACT(&facts, "Shift, Ctrl, both", "add, toggle, subtract");
    ADD_FACT(&facts, "right drag", "%s", map ? "pan" : "orbit; with Shift, pan");
    ADD_FACT(&facts, "wheel", "zoom");
    ADD_FACT(&facts, "C, F", "centre on the hover, frame all");
    if (!map) {
        ADD_FACT(&facts, "O, V, E, A", "objects, vertices, edges, faces");
        ADD_FACT(&facts, "B", "a brush for those three");
        ADD_FACT(&facts, "T", "a measuring tape");
    }
    ADD_FACT(&facts, "L", "box or lasso");
    ADD_FACT(&facts, "X", "visible only or through");
    ADD_FACT(&facts, "I", "the id buffer");
    ADD_FACT(&facts, "M, digits", "change the method");
    ADD_FACT(&facts, "Escape, H, Q", "clear, hide this, quit");
    draw_facts(canvas, frame, (upk_vec2){1, 0}, "Controls", WHITE, &facts);
}

/* Rounds first, so that a trace below zero does not show as -0. */
static void add_vector(fact_list *facts, const char *name, upk_vec3 vector, int decimals,
                       bool estimated)
{
    double unit = pow(10, decimals);
    ADD_FACT(facts, name, "%.*f, %.*f, %.*f%s", decimals, round(vector.x * unit) / unit + 0.0,
             decimals, round(vector.y * unit) / unit + 0.0, decimals,
             round(vector.z * unit) / unit + 0.0, estimated ? " (estimated)" : "");
}

static void add_model_facts(fact_list *facts, const tool_model *model, const upk_hit *hit)
{
    uint32_t known = hit->exact | hit->estimated;
    int decimals = (int)fmin(fmax(3 - floor(log10(bounds_radius(model->bounds))), 0), 12);
    if (known & UPK_FIELD_POSITION)
        add_vector(facts, "position", hit->position, decimals, hit->estimated & UPK_FIELD_POSITION);
    if (known & UPK_FIELD_NORMAL)
        add_vector(facts, "normal", hit->normal, 3, hit->estimated & UPK_FIELD_NORMAL);
    if (known & UPK_FIELD_DISTANCE)
        ADD_FACT(facts, "distance", "%.*f", decimals, hit->distance);
    if (known & UPK_FIELD_PRIMITIVE)
        ADD_FACT(facts, "primitive", "%" PRIu32, hit->primitive);
    if (known & UPK_FIELD_UV)
        ADD_FACT(facts, "uv", "%.3f, %.3f", hit->uv.x, hit->uv.y);
}

/* Of the hover, unless that is just what hides the thing that a click has cycled to. */
static void draw_hit(canvas_2d *canvas, const view_picking *picking, const app_frame *frame)
{
    const tool_document *document = picking->navigator->document;
    const upk_hit *hit = &upk_pointer_cursor(picking->pointer, 0)->hover;
    const upk_hit *clicked = &picking->click.hit;
    if (!hit->id || (clicked->id && !memcmp(&hit->pixel, &clicked->pixel, sizeof hit->pixel)))
        hit = clicked;
    if (!hit->id)
        return;
    fact_list facts = {0};
    ADD_FACT(&facts, "id", "%" PRIu64, hit->id);
    if (document->kind == DOCUMENT_MODEL) {
        const view_method *chosen = &picking->methods[picking->current];
        upk_hit numbered = method_number_hit(chosen->method, chosen->state, *hit);
        add_model_facts(&facts, &document->model, &numbered);
    } else {
        upk_vec3 place = navigator_map_place(picking->navigator, frame->pointer);
        if (hit != clicked)
            ADD_FACT(&facts, "map pixel", "%.0f, %.0f", floor(place.x), floor(place.y));
    }
    if (hit->offset > 0)
        ADD_FACT(&facts, "off by", "%.1f", hit->offset);
    draw_facts(canvas, frame, (upk_vec2){1, 1}, describe(document, hit->id).text,
               hit == clicked ? SELECTED : HOVER, &facts);
}

static void draw_time(canvas_2d *canvas, upk_vec2 at, canvas_style style, const method_trial *trial)
{
    if (trial->answered)
        canvas_text(canvas, at, style, "%.3f ms", trial->milliseconds);
    else
        canvas_text(canvas, at, style, "-");
}

static void draw_methods(view_hud *hud, const view_picking *picking, const app_frame *frame)
{
    enum {
        POINT = 150,
        AREA = 240,
        WIDTH = 295
    };
    canvas_2d *canvas = hud->canvas;
    upk_vec2 at =
        draw_panel(canvas, frame, (upk_vec2){0, 1}, WIDTH, (int)picking->method_count + 1);
    panel_add_card(&hud->panel, (canvas_box){MARGIN, at.y - PADDING, WIDTH + 2 * PADDING,
                                             frame->window.y - MARGIN - at.y + PADDING});
    canvas_style figure = {14, GREY, CANVAS_RIGHT};
    canvas_text(canvas, at, label, "method");
    canvas_text(canvas, (upk_vec2){at.x + POINT, at.y}, figure, "point");
    canvas_text(canvas, (upk_vec2){at.x + AREA, at.y}, figure, "area");
    canvas_text(canvas, (upk_vec2){at.x + WIDTH, at.y}, figure, "found");
    for (size_t i = 0; i < picking->method_count; i++) {
        const view_method *method = &picking->methods[i];
        at.y += LINE;
        figure.color = i == picking->current ? HOVER : WHITE;
        canvas_box row = {at.x - 6, at.y - 3, WIDTH + 12, LINE};
        if (panel_add_button(&hud->panel, row, '1' + (int)i, method->method->name) ||
            i == picking->current)
            canvas_rect(canvas, row, 4, 0xFFFFFF1C);
        canvas_text(canvas, at, (canvas_style){14, method->state ? figure.color : WARNING},
                    "%zu  %s", i + 1, method->method->name);
        draw_time(canvas, (upk_vec2){at.x + POINT, at.y}, figure, &method->point);
        draw_time(canvas, (upk_vec2){at.x + AREA, at.y}, figure, &method->area);
        if (method->area.answered)
            canvas_text(canvas, (upk_vec2){at.x + WIDTH, at.y}, figure, "%zu", method->area.hits);
    }
}

static void draw_gesture(canvas_2d *canvas, const upk_cursor *cursor)
{
    if (cursor->gesture == UPK_GESTURE_RECT) {
        canvas_box box = {cursor->from.x, cursor->from.y, cursor->at.x - cursor->from.x,
                          cursor->at.y - cursor->from.y};
        canvas_rect(canvas, box, 0, 0xFFFFFF20);
        canvas_outline(canvas, box, 0, 1.5, WHITE);
    } else if (cursor->gesture == UPK_GESTURE_LASSO) {
        for (size_t i = 1; i < cursor->point_count; i++)
            canvas_line(canvas, cursor->points[i - 1], cursor->points[i], 2, WHITE);
        canvas_line(canvas, cursor->at, cursor->from, 1, GREY);
    }
}

static void draw_notice(canvas_2d *canvas, const app_frame *frame, const char *text)
{
    canvas_style style = {15, WARNING};
    double width = canvas_text_width(canvas, style, text);
    canvas_text(canvas, draw_panel(canvas, frame, (upk_vec2){0.5, 0.8}, width, 1), style, "%s",
                text);
}

void hud_draw(view_hud *hud, const view_editing *editing, const app_frame *frame)
{
    const view_picking *picking = editing->picking;
    canvas_2d *canvas = hud->canvas;
    canvas_begin(canvas, frame);
    panel_begin(&hud->panel, frame);
    if (editing->mode) {
        marks_draw(canvas, editing, frame);
        draw_gesture(canvas, upk_pointer_cursor(editing->pointer, 0));
        draw_editing_status(hud, editing, frame);
    } else {
        draw_gesture(canvas, upk_pointer_cursor(picking->pointer, 0));
        draw_status(hud, picking, frame);
        draw_methods(hud, picking, frame);
        draw_hit(canvas, picking, frame);
    }
    if (hud->help)
        draw_help(canvas, frame, picking->navigator->document->kind == DOCUMENT_MAP);
    if (picking->notice.kind)
        draw_notice(canvas, frame, picking->notice.text);
    canvas_end(canvas);
}
