#include "stage.h"

stage_state stage;
static stage_slot slots[2 * 3 + 1];
static const upk_view stage_view = {STAGE_SIZE, STAGE_SIZE};

static upk_status fetch(void *user, const upk_read *read, bool wait, upk_patch *patch)
{
    (void)user, (void)wait;
    const stage_slot *slot = &slots[read->slot];
    patch->fragments = slot->fragments;
    patch->fragment_count = slot->count;
    return stage.frame < slot->ready_at ? UPK_NOT_YET : stage.fate;
}

static void draw_thing(stage_slot *slot, upk_irect rect, int index)
{
    upk_id id = stage.things[index].id;
    upk_rect thing = stage.things[index].rect;
    for (int y = (int)thing.y; y < (int)(thing.y + thing.height); y++)
        for (int x = (int)thing.x; x < (int)(thing.x + thing.width); x++)
            if (x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height)
                slot->fragments[slot->count++] =
                    (upk_fragment){.id = {(uint32_t)id, (uint32_t)(id >> 32)},
                                   .depth = 0.9F - 0.01F * (float)index,
                                   .column = (uint16_t)(x - rect.x),
                                   .row = (uint16_t)(y - rect.y)};
}

static void draw_reads(void)
{
    for (const upk_read *read; (read = upk_queue_next_read(stage.queue, &stage_view));) {
        stage_slot *slot = &slots[read->slot];
        slot->count = 0;
        for (int i = 0; i < MAX_THINGS; i++)
            if (stage.things[i].id)
                draw_thing(slot, read->rect, i);
        int delay = stage.jitter ? random_below(&stage.jitter, stage.lateness + 1) : stage.lateness;
        slot->ready_at = stage.frame + 1 + delay;
    }
}

static void get_thing(void *user, size_t index, upk_sprite *sprite)
{
    *sprite = ((const upk_sprite *)user)[index];
}

static void check_answer(upk_status status)
{
    if (status != UPK_NO_MEMORY || !stage.books.fail_at)
        assert_ok(status);
}

void stage_answer(const upk_query *query)
{
    upk_sprite_array array = {&stage.things[0].rect, .count = MAX_THINGS,
                              .stride = sizeof(upk_sprite), .get = get_thing, .user = stage.things};
    assert_ok(upk_sprite_array_pick(&array, &stage_view, query, stage.result));
    check_answer(upk_pointer_answer(stage.pointer, 0, stage.result));
}

void stage_frame(void)
{
    while (upk_queue_poll(stage.queue, stage.result) == UPK_OK)
        check_answer(upk_pointer_answer(stage.pointer, upk_result_ending(stage.result)->ticket,
                                        stage.result));
    for (upk_question *question; (question = upk_pointer_next_question(stage.pointer));) {
        question->query.through = stage.through;
        question->query.priority = stage.priority;
        if (stage.lateness == AT_ONCE)
            stage_answer(&question->query);
        else
            assert_ok(upk_pointer_send(stage.pointer, stage.queue));
    }
    draw_reads();
    stage.frame++;
}

void stage_open(upk_pointer_desc desc, int ring, int lateness)
{
    assert_int_equal(stage_close(NULL), 0);
    stage.lateness = lateness;
    desc.allocator = ledger_allocator(&stage.books);
    assert_ok(upk_pointer_create(&desc, &stage.pointer));
    assert_ok(upk_result_create(NULL, &stage.result));
    upk_backend backend = {fetch, .through = true, .filters = true};
    assert_ok(upk_queue_create(&(upk_queue_desc){ring, .reach = -1}, &backend, &stage.queue));
}

int stage_close(void **state)
{
    (void)state;
    upk_pointer_destroy(stage.pointer);
    upk_queue_destroy(stage.queue);
    upk_result_destroy(stage.result);
    bool leaked = stage.books.bytes != 0;
    stage = (stage_state){0};
    return leaked;
}
