/* The part to copy, for an interface of your own. widgets.c draws what this picks. */
#include "common/shell/panel.h"

#include <assert.h>
#include <limits.h>

/* Far above any id of a scene. */
#define FIRST_BUTTON (UPK_BLOCKER - APP_KEY_COUNT)

upk_status panel_create(panel_layer *panel)
{
    *panel = (panel_layer){0};
    return upk_result_create(NULL, &panel->result);
}

void panel_destroy(panel_layer *panel)
{
    upk_result_destroy(panel->result);
}

int panel_key(upk_id id)
{
    return id > FIRST_BUTTON && id < UPK_BLOCKER ? (int)(id - FIRST_BUTTON) : 0;
}

/* Picking */

static void describe_part(void *user, size_t index, upk_sprite *sprite)
{
    sprite->id = ((const panel_layer *)user)->parts[index].id;
}

/* So that a pointer never forgives a press on a button to something that it hovered beside it. */
static int above_all(void *user, upk_id id)
{
    (void)user, (void)id;
    return INT_MAX;
}

/* It leaves the answer in the panel's result. */
bool panel_covers(panel_layer *panel, upk_vec2 at)
{
    upk_sprite_array parts = {.bounds = &panel->parts[0].rect,
                              .count = panel->count,
                              .stride = sizeof(panel_part),
                              .get = describe_part,
                              .user = panel};
    upk_query query = {.at = at, .priority = above_all};
    return panel->count &&
           upk_sprite_array_pick(&parts, &panel->view, &query, panel->result) == UPK_OK &&
           (upk_result_count(panel->result) || upk_result_blocker(panel->result));
}

bool panel_answer(panel_layer *panel, upk_pointer *pointer, const upk_question *question)
{
    if (question->purpose == UPK_FOR_AREA || !panel_covers(panel, question->query.at))
        return false;
    upk_pointer_answer(pointer, 0, panel->result);
    return true;
}

bool panel_owns(const upk_event *event)
{
    return event->blocked || panel_key(event->hit.id);
}

bool panel_take_press(panel_layer *panel, app_shell *app, const app_event *event)
{
    if (event->type != APP_PRESS || event->button != APP_LEFT || !panel_covers(panel, event->at))
        return false;
    int key = panel_key(upk_result_id(panel->result));
    if (key)
        app_send_key(app, key);
    return true;
}

/* Parts */

static void add_part(panel_layer *panel, canvas_box box, upk_id id)
{
    assert(panel->count < PANEL_MAX_PARTS);
    panel->parts[panel->count++] =
        (panel_part){{(float)box.x, (float)box.y, (float)box.width, (float)box.height}, id};
}

void panel_begin(panel_layer *panel, const app_frame *frame)
{
    bool hovers = frame->pointer_inside && !frame->pointer_captured;
    panel->hovered =
        hovers && panel_covers(panel, frame->pointer) ? upk_result_id(panel->result) : UPK_NONE;
    panel->frame = frame;
    panel->view =
        (upk_view){.width = frame->width, .height = frame->height, .window = frame->window};
    panel->count = 0;
    if (frame->reserved.x > 0)
        add_part(panel, (canvas_box){0, 0, frame->reserved.x, frame->reserved.y}, UPK_BLOCKER);
}

void panel_add_card(panel_layer *panel, canvas_box box)
{
    add_part(panel, box, UPK_BLOCKER);
    app_list(panel->frame, "card", box, "");
}

bool panel_add_button(panel_layer *panel, canvas_box box, int key, const char *name)
{
    upk_id id = FIRST_BUTTON + (upk_id)key;
    add_part(panel, box, id);
    app_list(panel->frame, "button", box, name);
    return id == panel->hovered;
}

void panel_add_label(panel_layer *panel, canvas_box box)
{
    add_part(panel, box, UPK_NONE);
    app_list(panel->frame, "label", box, "");
}

bool panel_has_room(const panel_layer *panel, canvas_box box)
{
    for (size_t i = 0; i < panel->count; i++) {
        upk_rect part = panel->parts[i].rect;
        if (box.x < part.x + part.width && part.x < box.x + box.width &&
            box.y < part.y + part.height && part.y < box.y + box.height)
            return false;
    }
    return true;
}
