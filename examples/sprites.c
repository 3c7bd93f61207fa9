/* The pixel test, over the program's own array and over a list. */
#include <underpick/underpick.h>

#include "expect.h"

typedef struct unit {
    upk_id id;
    upk_rect rect;
    upk_mask mask;
} unit;

static void get_unit(void *user, size_t index, upk_sprite *sprite)
{
    const unit *it = (const unit *)user + index;
    sprite->id = it->id;
    sprite->mask = it->mask;
}

int main(void)
{
    /* A soldier of one pixel, and his shadow. */
    const uint8_t rgba[] = {200, 60, 40, 255, 0, 0, 0, 100};
    const int width = 2, height = 1;

    upk_masks *masks;
    check(upk_masks_create(NULL, &masks));

    upk_mask soldier;
    upk_mask_desc picture = {.pixels = rgba, .width = width, .height = height, .cutoff = 0.9F};
    check(upk_masks_add(masks, &picture, &soldier));

    /* The second one's shadow falls on the first. */
    unit units[] = {{1, {20, 0, 40, 20}, soldier}, {2, {0, 0, 40, 20}, soldier}};
    size_t count = 2;
    upk_view view = {.width = 800, .height = 600};
    upk_query query = {.at = {30, 10}, .radius = 4};
    upk_result *result;
    check(upk_result_create(NULL, &result));

    upk_sprite_array array = {.bounds = &units[0].rect,
                              .count = count,
                              .stride = sizeof(unit),
                              .get = get_unit,
                              .user = units,
                              .masks = masks};
    check(upk_sprite_array_pick(&array, &view, &query, result));
    expect("in place", result, 1);

    upk_sprites *sprites;
    upk_sprites_desc desc = {.masks = masks};
    check(upk_sprites_create(&desc, &sprites));
    upk_sprites_clear(sprites);
    for (const unit *it = units; it < units + count; it++) {
        upk_sprite sprite = {.id = it->id, .rect = it->rect, .mask = it->mask};
        check(upk_sprites_add(sprites, &sprite));
    }
    check(upk_sprites_pick(sprites, &view, &query, result));
    expect("in a list", result, 1);

    upk_sprites_destroy(sprites);
    upk_result_destroy(result);
    upk_masks_destroy(masks);
    return 0;
}
