#include "view/editing.h"

#include "common/shell/feed.h"

#include <stdio.h>
#include <stdlib.h>

#define REACH 12 /* of a click and of a snap, in window units */

static const tool_model *model_of(const view_editing *editing)
{
    return &editing->picking->navigator->document->model;
}

/* The ray method, which is the first. */
static const view_method *caster_of(const view_editing *editing)
{
    return editing->picking->methods;
}

bool editing_open(view_editing *editing, view_picking *picking, failure *why)
{
    editing->picking = picking;
    editing->firsts = allocate(model_of(editing)->object_count + 1, sizeof *editing->firsts);
    upk_pointer_desc pointer = {.double_time = -1, .choose = picking_gesture, .user = picking};
    return method_succeeded(upk_pointer_create(&pointer, &editing->pointer), why) &&
           method_succeeded(upk_selection_create(NULL, &editing->selection), why) &&
           method_succeeded(upk_result_create(NULL, &editing->result), why);
}

void editing_close(view_editing *editing)
{
    upk_pointer_destroy(editing->pointer);
    upk_selection_destroy(editing->selection);
    upk_result_destroy(editing->result);
    free(editing->firsts);
    free(editing->found.at);
    free(editing->hovered.at);
    free(editing->shown.at);
}

/* The selection */

static upk_id id_of_element(const view_editing *editing, const model_element *element)
{
    uint32_t first = (uint32_t)editing->firsts[element->id - 1];
    return upk_id_pair(first + element->numbers[0], first + element->numbers[1]);
}

model_element editing_selected(const view_editing *editing, size_t index)
{
    upk_id id = upk_selection_ids(editing->selection)[index];
    size_t low = 0, high = model_of(editing)->object_count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(editing->firsts[middle] <= upk_id_model(id) ? &low : &high) = middle;
    }
    uint32_t first = (uint32_t)editing->firsts[low];
    return (model_element){
        low + 1, editing->mode, {upk_id_model(id) - first, upk_id_instance(id) - first}};
}

static void select_found(view_editing *editing, upk_select how)
{
    const element_list *found = &editing->found;
    upk_id *ids = allocate(found->count, sizeof *ids);
    for (size_t i = 0; i < found->count; i++)
        ids[i] = id_of_element(editing, &found->at[i]);
    method_succeeded(upk_selection_apply(editing->selection, how, ids, found->count),
                     &editing->picking->notice);
    free(ids);
}

static void print_selected(const view_editing *editing)
{
    printf("selected: %zu %s\n", upk_selection_count(editing->selection),
           element_kind_name(editing->mode));
}

/* False if there are too many to number. */
static bool number_objects(view_editing *editing, bool faces)
{
    const tool_model *model = model_of(editing);
    size_t total = 0;
    for (const model_part *part = model->parts; part < model->parts + model->part_count; part++) {
        const model_mesh *mesh = &model->meshes[part->mesh];
        total += faces ? mesh->primitive_count : mesh->vertex_count;
        editing->firsts[part->id] = total;
    }
    for (size_t i = 1; i <= model->object_count; i++)
        if (editing->firsts[i] < editing->firsts[i - 1]) /* it has no parts */
            editing->firsts[i] = editing->firsts[i - 1];
    return total < UINT32_MAX;
}

void editing_set_mode(view_editing *editing, upk_find mode)
{
    failure *notice = &editing->picking->notice;
    *notice = (failure){0};
    for (size_t i = 0; i <= model_of(editing)->object_count; i++)
        editing->firsts[i] = 0;
    if (editing->picking->navigator->document->kind != DOCUMENT_MODEL)
        failure_set(notice, BAD_CALL, "a map has no vertices, edges or faces");
    else if (!caster_of(editing)->state)
        *notice = caster_of(editing)->problem;
    else if (!number_objects(editing, mode == UPK_FIND_FACES))
        failure_set(notice, BAD_CALL, "the model has too many elements to select");
    editing->mode = notice->kind ? UPK_FIND_THINGS : mode;

    upk_pointer_feed(editing->pointer, &(upk_input){UPK_INPUT_ABORT});
    upk_selection_apply(editing->selection, UPK_SELECT_REPLACE, NULL, 0);
    editing->hovered.count = editing->shown.count = 0;
    editing->shown_version = 0;
    editing->snap.id = UPK_NONE;
    editing->end_count = 0;
    editing->painting = false;
    printf("mode: %s\n", !editing->mode                   ? "objects"
                         : editing->mode == UPK_FIND_SNAP ? "tape"
                                                          : element_kind_name(editing->mode));
}

/* Questions */

static bool ask_caster(view_editing *editing, upk_query query)
{
    const view_method *caster = caster_of(editing);
    query.find = editing->mode;
    if (query.shape == UPK_SHAPE_POINT) {
        query.radius = REACH;
        query.max_hits = 1;
    }
    return caster->method->answer(caster->state, &editing->picking->navigator->camera.view, &query,
                                  editing->result, &editing->picking->notice);
}

static void find_elements(view_editing *editing, upk_query query, element_list *list)
{
    const view_method *caster = caster_of(editing);
    answer_reader reader = {caster->method, caster->state, editing->result, editing->mode};
    free(list->at);
    *list = (element_list){0};
    if (!ask_caster(editing, query))
        return;
    for (model_element element; elements_next(&reader, &element);) {
        list->at = grow(list->at, list->count, sizeof element);
        list->at[list->count++] = element;
    }
}

static void find_snap(view_editing *editing, upk_vec2 at)
{
    upk_query query = {.at = at,
                       .through = editing->picking->through,
                       .snaps = UPK_SNAP_VERTEX | UPK_SNAP_MIDPOINT | UPK_SNAP_EDGE |
                                UPK_SNAP_CENTRE | UPK_SNAP_SURFACE};
    const upk_hit *hit = ask_caster(editing, query) ? upk_result_hit(editing->result, 0) : NULL;
    editing->snap = hit ? *hit : (upk_hit){0};
}

static void pin_tape(view_editing *editing, upk_vec2 at)
{
    find_snap(editing, at);
    if (!editing->snap.id)
        return;
    editing->end_count %= 2;
    editing->ends[editing->end_count++] = editing->snap.position;
    printf("snapped: %s\n", snap_kind_name(editing->snap.snap));
    if (editing->end_count == 2)
        printf("tape: %.6g\n", vec3_length(vec3_sub(editing->ends[1], editing->ends[0])));
}

/* Dabs all the way from where it was, so that a quick stroke leaves no gaps. */
static void paint(view_editing *editing, const app_event *event)
{
    upk_vec2 from = editing->painted, to = editing->painted = event->at;
    int dabs = 1 + (int)(hypot(to.x - from.x, to.y - from.y) / (BRUSH_RADIUS / 3.0));
    for (int i = 1; i <= dabs; i++) {
        upk_vec2 at = {from.x + (to.x - from.x) * i / dabs, from.y + (to.y - from.y) * i / dabs};
        find_elements(editing,
                      (upk_query){UPK_SHAPE_BRUSH, at, .radius = BRUSH_RADIUS,
                                  .through = editing->picking->through},
                      &editing->found);
        select_found(editing,
                     event->modifiers & APP_CONTROL ? UPK_SELECT_SUBTRACT : UPK_SELECT_ADD);
    }
}

static void answer_pointer(view_editing *editing)
{
    upk_pointer *pointer = editing->pointer;
    editing->hovered.count = 0;
    for (upk_question *question; (question = upk_pointer_next_question(pointer));) {
        question->query.through = editing->picking->through;
        find_elements(editing, question->query,
                      question->purpose == UPK_FOR_HOVER ? &editing->hovered : &editing->found);
        upk_pointer_answer(pointer, 0, editing->result);
    }
    for (const upk_event *event; (event = upk_pointer_next_event(pointer));) {
        if (event->type == UPK_EVENT_CLICK || event->type == UPK_EVENT_RECT ||
            event->type == UPK_EVENT_LASSO) {
            select_found(editing, picking_way(event->modifiers));
            print_selected(editing);
        }
    }
}

void editing_follow(view_editing *editing, const app_event *event)
{
    bool button = event->type == APP_PRESS || event->type == APP_RELEASE;
    if (button && event->button != APP_LEFT)
        return;
    if (editing->mode == UPK_FIND_SNAP) {
        editing->painted = event->at;
        if (event->type == APP_PRESS)
            pin_tape(editing, event->at);
    } else if (editing->brush && event->type == APP_PRESS) {
        editing->painting = true;
        editing->painted = event->at;
        paint(editing, event);
    } else if (editing->painting && event->type == APP_MOVE) {
        paint(editing, event);
    } else if (editing->painting && (button || event->type == APP_FOCUS_LOST)) {
        editing->painting = false;
        print_selected(editing);
    } else {
        app_feed(editing->pointer, event);
        if (button)
            answer_pointer(editing);
    }
}

void editing_settle(view_editing *editing)
{
    const view_navigator *navigator = editing->picking->navigator;
    if (editing->mode == UPK_FIND_SNAP) {
        find_snap(editing, editing->painted);
        return;
    }
    answer_pointer(editing);
    if (navigator->orbiting || navigator->panning) {
        editing->shown.count = editing->shown_version = 0;
    } else if (editing->shown_version != navigator->version) {
        editing->shown_version = navigator->version;
        find_elements(editing, (upk_query){UPK_SHAPE_RECT, .to = {1e9, 1e9}, .centres = true},
                      &editing->shown);
    }
}

void editing_escape(view_editing *editing)
{
    editing->end_count = 0;
    if (upk_pointer_cursor(editing->pointer, 0)->gesture) {
        upk_pointer_feed(editing->pointer, &(upk_input){UPK_INPUT_ABORT});
    } else if (editing->mode != UPK_FIND_SNAP) {
        upk_selection_apply(editing->selection, UPK_SELECT_REPLACE, NULL, 0);
        print_selected(editing);
    }
}
