/* What the pointer has gained: devices, a cancelled touch, blockers, and clicks that forgive. */
#include <underpick/underpick.h>

#include "../v1/holds.h"

static const upk_view view = {.width = 200, .height = 200};
static upk_pointer *pointer;
static upk_sprites *sprites;
static upk_result *result;

/* The ground is a blocker, and thing 1 stands on it. */
static void put_thing_at(float x)
{
    upk_sprites_clear(sprites);
    OK(upk_sprites_add(sprites, &(upk_sprite){UPK_BLOCKER, {0, 0, 200, 200}}));
    OK(upk_sprites_add(sprites, &(upk_sprite){1, {x, 0, 50, 50}}));
}

/* Runs a frame, and returns its last event other than an ENTER or a LEAVE. */
static upk_event feed(upk_input input)
{
    OK(upk_pointer_feed(pointer, &input));
    for (const upk_question *question; (question = upk_pointer_next_question(pointer));) {
        HOLDS(question->purpose != UPK_FOR_PRESS || question->device == input.device);
        OK(upk_sprites_pick(sprites, &view, &question->query, result));
        OK(upk_pointer_answer(pointer, 0, result));
    }
    upk_event last = {0};
    for (const upk_event *event; (event = upk_pointer_next_event(pointer));)
        if (event->type != UPK_EVENT_ENTER && event->type != UPK_EVENT_LEAVE)
            last = *event;
    return last;
}

/* Presses at one x and releases at another. */
static upk_event slide(upk_device device, double from, double to, double time)
{
    feed((upk_input){UPK_INPUT_DOWN, .at = {from, 10}, .time = time, .device = device});
    return feed((upk_input){UPK_INPUT_UP, .at = {to, 10}, .time = time, .device = device});
}

static void devices(void)
{
    HOLDS(slide(UPK_DEVICE_MOUSE, 10, 20, 1).type == UPK_EVENT_DROP);
    HOLDS(slide(UPK_DEVICE_PEN, 10, 20, 2).type == UPK_EVENT_CLICK);
    HOLDS(slide(UPK_DEVICE_PEN, 10, 28, 3).type == UPK_EVENT_DROP);
    HOLDS(slide(UPK_DEVICE_TOUCH, 10, 28, 4).type == UPK_EVENT_CLICK);
    HOLDS(slide(UPK_DEVICE_TOUCH, 40, 40, 4.1).type == UPK_EVENT_CLICK);
    HOLDS(slide(UPK_DEVICE_TOUCH, 18, 18, 4.2).type == UPK_EVENT_DOUBLE_CLICK);

    feed((upk_input){UPK_INPUT_DOWN, .at = {10, 10}, .time = 5, .device = UPK_DEVICE_TOUCH});
    HOLDS(feed((upk_input){UPK_INPUT_CANCEL, .time = 5}).type == UPK_EVENT_CANCEL);
}

static void blockers(void)
{
    upk_event click = slide(UPK_DEVICE_MOUSE, 150, 150, 6);
    HOLDS(!click.forgiven && click.blocker.id == UPK_BLOCKER && click.blocker.position.x == 150.5);
    HOLDS(upk_pointer_cursor(pointer, 0)->blocker.position.x == 150.5);
}

static void forgiving(void)
{
    feed((upk_input){UPK_INPUT_MOVE, .at = {10, 10}, .time = 7});
    feed((upk_input){UPK_INPUT_TICK, .time = 8});
    put_thing_at(100);
    upk_event click = slide(UPK_DEVICE_MOUSE, 10, 10, 8.1);
    HOLDS(click.type == UPK_EVENT_CLICK && click.forgiven && click.hit.id == 1);
}

int main(void)
{
    upk_pointer_desc desc = {.touch_slack = 20, .double_tap_slack = 25, .forgive_time = 0.2};
    OK(upk_pointer_create(&desc, &pointer));
    OK(upk_sprites_create(NULL, &sprites));
    OK(upk_result_create(NULL, &result));
    put_thing_at(0);
    devices();
    blockers();
    forgiving();
    upk_result_destroy(result);
    upk_sprites_destroy(sprites);
    upk_pointer_destroy(pointer);
    return 0;
}
