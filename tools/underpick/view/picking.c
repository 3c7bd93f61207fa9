#include "view/picking.h"

#include "view/describe.h"

#include "common/clock.h"
#include "common/gl.h"

#include <stdio.h>

/* How far off a point may be where it hits nothing directly, in window units. */
#define FORGIVENESS 4

upk_gesture picking_gesture(void *user, const upk_event *press)
{
    (void)press;
    return ((const view_picking *)user)->lasso ? UPK_GESTURE_LASSO : UPK_GESTURE_RECT;
}

bool picking_open(view_picking *picking, const view_navigator *navigator, const method_desc *desc,
                  const tool_method *first, failure *why)
{
    picking->navigator = navigator;
    const tool_method *method;
    for (size_t i = 0; i < MAX_METHODS && (method = method_at(first->kind, i)); i++) {
        view_method *each = &picking->methods[picking->method_count++];
        each->method = method;
        each->state = method->open(desc, &each->problem);
        if (method == first)
            picking->current = i;
    }
    if (!picking->methods[picking->current].state) {
        *why = picking->methods[picking->current].problem;
        return false;
    }
    /* With no double clicks, quick clicks cycle too. */
    upk_pointer_desc pointer = {
        .double_time = -1, .cycle = true, .choose = picking_gesture, .user = picking};
    return method_succeeded(upk_pointer_create(&pointer, &picking->pointer), why) &&
           method_succeeded(upk_selection_create(NULL, &picking->selection), why) &&
           method_succeeded(upk_result_create(NULL, &picking->result), why) &&
           method_succeeded(upk_result_create(NULL, &picking->hover), why);
}

void picking_close(view_picking *picking)
{
    for (size_t i = 0; i < picking->method_count; i++)
        if (picking->methods[i].state)
            picking->methods[i].method->close(picking->methods[i].state);
    upk_pointer_destroy(picking->pointer);
    upk_selection_destroy(picking->selection);
    upk_result_destroy(picking->result);
    upk_result_destroy(picking->hover);
}

void picking_choose(view_picking *picking, size_t index)
{
    const view_method *chosen = &picking->methods[index];
    picking->notice = chosen->state ? (failure){0} : chosen->problem;
    if (!chosen->state)
        return;
    picking->current = index;
    picking->hover_version = 0;
    printf("method: %s\n", chosen->method->name);
}

void picking_choose_next(view_picking *picking)
{
    size_t next = picking->current;
    do
        next = (next + 1) % picking->method_count;
    while (!picking->methods[next].state);
    picking_choose(picking, next);
}

/* Questions */

static bool ask(view_method *method, const upk_view *view, const upk_query *query,
                upk_result *result, failure *why)
{
    method_trial *trial = query->shape == UPK_SHAPE_POINT ? &method->point : &method->area;
    trial->answered = false;
    if (query->through && !method->method->sees_through)
        return FAIL(why, BAD_CALL, "the method %s sees only what is visible", method->method->name);
    /* Otherwise a GPU method would be charged for compiling shaders, and for the last frame. */
    if (!trial->warm[query->through])
        trial->warm[query->through] =
            method->method->answer(method->state, view, query, result, why);
    glFinish();
    double start = clock_seconds();
    trial->answered = method->method->answer(method->state, view, query, result, why);
    trial->milliseconds = 1e3 * (clock_seconds() - start);
    trial->hits = upk_result_count(result);
    return trial->answered;
}

/* A method that cannot see through still answers a click, though with nothing to cycle through. The
 * radius is kept for a miss, so that neighbours do not join the cycle. */
static bool ask_point(view_method *method, const upk_view *view, upk_query query,
                      upk_result *result, failure *why)
{
    bool answered = ask(method, view, &query, result, why);
    if (!answered && query.through) {
        query.through = false;
        answered = ask(method, view, &query, result, why);
    }
    if (!answered || upk_result_count(result))
        return answered;
    query.radius = FORGIVENESS;
    return ask(method, view, &query, result, why);
}

/* Every method is asked, so that their times compare. The chosen one has the last word. */
static const upk_result *answer_request(view_picking *picking, const upk_question *question)
{
    const upk_view *view = &picking->navigator->camera.view;
    upk_query query = question->query;
    query.through = query.shape == UPK_SHAPE_POINT || picking->through;
    bool answered = false;
    failure why = {0};
    for (size_t i = 1; i <= picking->method_count; i++) {
        view_method *method = &picking->methods[(picking->current + i) % picking->method_count];
        if (method->state)
            answered = query.shape == UPK_SHAPE_POINT
                           ? ask_point(method, view, query, picking->result, &why)
                           : ask(method, view, &query, picking->result, &why);
    }
    picking->notice = answered ? (failure){0} : why;
    if (!answered)
        printf("refused: %s\n", why.text);
    return answered ? picking->result : NULL;
}

/* Nothing moves in a document, so an answer holds until the pointer or the camera does. */
static const upk_result *answer_hover(view_picking *picking, const upk_query *query)
{
    const view_navigator *navigator = picking->navigator;
    if (picking->hover_version == navigator->version && picking->hover_at.x == query->at.x &&
        picking->hover_at.y == query->at.y)
        return picking->hover;
    bool answered = ask_point(&picking->methods[picking->current], &navigator->camera.view, *query,
                              picking->hover, &picking->notice);
    picking->hover_version = answered ? navigator->version : 0;
    picking->hover_at = query->at;
    return answered ? picking->hover : NULL;
}

/* Events */

upk_select picking_way(uint32_t modifiers)
{
    static const upk_select ways[] = {[0] = UPK_SELECT_REPLACE,
                                      [APP_SHIFT] = UPK_SELECT_ADD,
                                      [APP_CONTROL] = UPK_SELECT_TOGGLE,
                                      [APP_SHIFT | APP_CONTROL] = UPK_SELECT_SUBTRACT};
    return ways[modifiers & (APP_SHIFT | APP_CONTROL)];
}

static void change_selection(view_picking *picking, const upk_event *event)
{
    upk_selection *selection = picking->selection;
    upk_select way = picking_way(event->modifiers);
    method_succeeded(upk_selection_apply(selection, way, event->ids, event->id_count),
                     &picking->notice);
    picking->version++;
    picking->click =
        (upk_event){.hit = event->hit, .rank = event->rank, .hit_count = event->hit_count};
    describe_print(picking->navigator->document, "selected", upk_selection_ids(selection),
                   upk_selection_count(selection));
}

void picking_settle(view_picking *picking)
{
    upk_pointer *pointer = picking->pointer;
    for (const upk_question *question; (question = upk_pointer_next_question(pointer));) {
        const upk_result *answer = question->purpose == UPK_FOR_HOVER
                                       ? answer_hover(picking, &question->query)
                                       : answer_request(picking, question);
        method_succeeded(upk_pointer_answer(pointer, 0, answer), &picking->notice);
    }
    for (const upk_event *event; (event = upk_pointer_next_event(pointer));) {
        if (event->type == UPK_EVENT_CLICK || event->type == UPK_EVENT_RECT ||
            event->type == UPK_EVENT_LASSO)
            change_selection(picking, event);
        else if (event->type == UPK_EVENT_ENTER)
            describe_print(picking->navigator->document, "hover", &event->hit.id, 1);
    }
}

static void feed(view_picking *picking, upk_input_type type, const app_event *event)
{
    upk_input input = {type, .at = event->at, .modifiers = event->modifiers, .time = event->time};
    method_succeeded(upk_pointer_feed(picking->pointer, &input), &picking->notice);
    if (type != UPK_INPUT_MOVE)
        picking_settle(picking);
}

void picking_follow(view_picking *picking, const app_event *event)
{
    if (event->type == APP_MOVE)
        feed(picking, UPK_INPUT_MOVE, event);
    else if (event->type == APP_PRESS && event->button == APP_LEFT)
        feed(picking, UPK_INPUT_DOWN, event);
    else if (event->type == APP_RELEASE && event->button == APP_LEFT)
        feed(picking, UPK_INPUT_UP, event);
    else if (event->type == APP_LEAVE)
        feed(picking, UPK_INPUT_AWAY, event);
    else if (event->type == APP_FOCUS_LOST)
        feed(picking, UPK_INPUT_ABORT, event);
}

void picking_escape(view_picking *picking)
{
    picking_settle(picking);
    if (upk_pointer_cursor(picking->pointer, 0)->gesture)
        feed(picking, UPK_INPUT_ABORT, &(app_event){0});
    else
        change_selection(picking, &(upk_event){0});
}
