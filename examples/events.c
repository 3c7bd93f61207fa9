/* From input to a selection and an order: first with answers at once, then with late ones under an
 * interface. */
#include <underpick/backend.h>
#include <underpick/underpick.h>

#include "expect.h"

enum {
    HOUSE = 1,
    SOLDIER,
    BUTTON,
    MONSTER
};

static const upk_view view = {.width = 800, .height = 600};
static upk_pointer *pointer;
static upk_selection *selection;
static upk_result *result;

static int importance(void *user, upk_id id)
{
    (void)user;
    return id == SOLDIER ? 2 : id == HOUSE ? 1 : 0;
}

static void click(upk_vec2 mouse, double seconds)
{
    upk_input input = {.type = UPK_INPUT_DOWN, .at = mouse, .time = seconds};
    check(upk_pointer_feed(pointer, &input));
    input.type = UPK_INPUT_UP;
    check(upk_pointer_feed(pointer, &input));
}

/* The tip rolls a little before it lifts. */
static void tap(upk_device device, upk_vec2 at, double seconds)
{
    upk_input input = {
        .type = UPK_INPUT_DOWN, .cursor = 1, .at = at, .time = seconds, .device = device};
    check(upk_pointer_feed(pointer, &input));
    input.type = UPK_INPUT_UP;
    input.at.x += 7;
    check(upk_pointer_feed(pointer, &input));
    upk_input away = {.type = UPK_INPUT_AWAY, .cursor = 1};
    check(upk_pointer_feed(pointer, &away));
}

static void answer_at_once(const upk_sprites *sprites)
{
    for (upk_question *question; (question = upk_pointer_next_question(pointer));) {
        question->query.priority = importance;
        if (question->query.shape == UPK_SHAPE_POINT)
            question->query.radius = question->device == UPK_DEVICE_TOUCH ? 16 : 6;
        upk_sprites_pick(sprites, &view, &question->query, result);
        check(upk_pointer_answer(pointer, 0, result));
    }
}

static void answer_late(upk_queue *queue)
{
    while (upk_queue_poll(queue, result) == UPK_OK)
        upk_pointer_answer(pointer, upk_result_ending(result)->ticket, result);
    while (upk_pointer_next_question(pointer))
        check(upk_pointer_send(pointer, queue));
}

static void answer_under(const upk_sprites *buttons, upk_queue *queue, upk_result *late)
{
    while (upk_queue_poll(queue, late) == UPK_OK) {
        upk_ticket ticket = upk_result_ending(late)->ticket;
        const upk_question *question = upk_pointer_recall(pointer, ticket);
        if (!question)
            continue;
        upk_sprites_pick(buttons, &view, &question->query, result);
        upk_result_merge(result, &question->query, late);
        upk_pointer_answer(pointer, ticket, result);
    }
    while (upk_pointer_next_question(pointer))
        check(upk_pointer_send(pointer, queue));
}

static void expect_selected(upk_id id)
{
    for (const upk_event *event; (event = upk_pointer_next_event(pointer));)
        if (event->type == UPK_EVENT_CLICK || event->type == UPK_EVENT_RECT)
            check(upk_selection_apply(selection, UPK_SELECT_REPLACE, event->ids, event->id_count));

    printf("%zu selected\n", upk_selection_count(selection));
    if (!upk_selection_has(selection, id))
        exit(1);
}

static void expect_place(const char *what, upk_vec3 place, double x, double y)
{
    printf("%s at (%.1f, %.1f)\n", what, place.x, place.y);
    if (place.x != x || place.y != y)
        exit(1);
}

static upk_vec3 read_move_order(void)
{
    upk_vec3 goal = {0};
    for (const upk_event *event; (event = upk_pointer_next_event(pointer));)
        if (event->type == UPK_EVENT_CLICK && !event->hit.id && event->blocked)
            goal = event->blocker.position;
    return goal;
}

/* Stands for a GPU on which one monster fills the screen. */
static upk_status fetch_monster(void *user, const upk_read *read, bool wait, upk_patch *patch)
{
    static upk_id pixels[64 * 64];
    (void)user, (void)wait;
    for (int i = 0; i < read->rect.width * read->rect.height; i++)
        pixels[i] = MONSTER;
    patch->ids.data = pixels;
    return UPK_OK;
}

int main(void)
{
    upk_sprites *sprites;
    upk_queue *queue;
    upk_result *late;
    upk_pointer_desc desc = {.touch_slack = 16, .double_tap_slack = 48};
    check(upk_pointer_create(&desc, &pointer));
    check(upk_selection_create(NULL, &selection));
    check(upk_result_create(NULL, &result));
    check(upk_result_create(NULL, &late));
    check(upk_sprites_create(NULL, &sprites));
    upk_backend backend = {.fetch = fetch_monster};
    check(upk_queue_create(NULL, &backend, &queue));

    /* The click is on the house, but near the soldier. The ground is a blocker. */
    upk_sprite ground = {.id = UPK_BLOCKER, .rect = {0, 0, 800, 600}};
    check(upk_sprites_add(sprites, &ground));
    upk_sprite house = {.id = HOUSE, .rect = {0, 0, 200, 200}};
    check(upk_sprites_add(sprites, &house));
    upk_sprite soldier = {.id = SOLDIER, .rect = {100, 100, 10, 20}};
    check(upk_sprites_add(sprites, &soldier));
    click((upk_vec2){97, 110}, 1);
    answer_at_once(sprites);
    expect_selected(SOLDIER);

    tap(UPK_DEVICE_TOUCH, (upk_vec2){88, 110}, 1);
    answer_at_once(sprites);
    expect_selected(SOLDIER);

    tap(UPK_DEVICE_PEN, (upk_vec2){400, 300}, 1);
    answer_at_once(sprites);
    expect_place("goal", read_move_order(), 400.5, 300.5);

    /* A cursor knows the ground under it too, to draw a marker there. */
    upk_input move = {.type = UPK_INPUT_MOVE, .at = {500, 300}};
    check(upk_pointer_feed(pointer, &move));
    answer_at_once(sprites);
    expect_place("marker", upk_pointer_cursor(pointer, 0)->blocker.position, 500.5, 300.5);

    upk_sprites_clear(sprites);
    upk_sprite button = {.id = BUTTON, .rect = {0, 0, 200, 200}};
    check(upk_sprites_add(sprites, &button));
    for (int merged = 0; merged < 2; merged++) {
        click((upk_vec2){50, 50}, 2 + merged);
        for (int frame = 0; frame < 3; frame++) {
            if (merged)
                answer_under(sprites, queue, late);
            else
                answer_late(queue);
            while (upk_queue_next_read(queue, &view)) {
            }
        }
        expect_selected(merged ? BUTTON : MONSTER);
    }

    upk_queue_destroy(queue);
    upk_sprites_destroy(sprites);
    upk_result_destroy(late);
    upk_result_destroy(result);
    upk_selection_destroy(selection);
    upk_pointer_destroy(pointer);
    return 0;
}
