/* Any calls on a list of sprites. The same sprites in an array give the same answers. */
#include "fuzz.h"

#include <math.h>

enum {
    MOST = 1100,
    POINTS = 6
};

typedef struct thing {
    upk_rect bounds;
    upk_sprite sprite;
    float transform[6];
    upk_vec2 points[POINTS];
} thing;

static const upk_rect everywhere = {-5e29F, -5e29F, 1e30F, 1e30F};
static thing things[MOST];
static upk_sprite_array array;
static upk_sprites *sprites;
static upk_view view;

static void get_sprite(void *user, size_t index, upk_sprite *sprite)
{
    (void)user;
    *sprite = things[index].sprite;
}

static bool exists(upk_id id)
{
    for (size_t i = 0; i < array.count; i++)
        if (things[i].sprite.id == id)
            return fuzz_was_given(id);
    return false;
}

static upk_rect bounds_of(const upk_sprite *sprite)
{
    return sprite->transform || sprite->degrees != 0 ? everywhere : sprite->rect;
}

static void add_sprite(void)
{
    thing *made = &things[array.count];
    upk_sprite *sprite = &made->sprite;
    *made = (thing){.transform = {1, 0, 0, 1}};
    *sprite = (upk_sprite){fuzz_id(), {fuzz_float(), fuzz_float(), fuzz_float(), fuzz_float()}};
    if (fuzz_flag()) {
        sprite->mask = (upk_mask)fuzz_enum(3);
        sprite->flips = (uint32_t)fuzz_enum(8);
        sprite->order = fuzz_int();
        sprite->layers = (uint32_t)fuzz_below(4);
        sprite->ellipse = fuzz_rarely();
        fuzz_spoil(made->transform, 6);
        sprite->transform = fuzz_flag() ? made->transform : NULL;
        if (fuzz_rarely()) {
            sprite->degrees = fuzz_number();
            sprite->pivot = fuzz_vec2();
        }
    }
    if (fuzz_rarely()) {
        sprite->points = made->points;
        sprite->point_count = (size_t)fuzz_below(POINTS + 1);
        for (size_t i = 0; i < sprite->point_count; i++)
            made->points[i] = (upk_vec2){fuzz_number() / 16, fuzz_number() / 16};
    }
    made->bounds = bounds_of(sprite);
    array.count += !upk_sprites_add(sprites, sprite);
}

/* Long lists are scanned in another way. */
static void repeat_sprites(void)
{
    float step = fuzz_float();
    for (size_t i = 0; i < array.count && array.count < MOST; i++) {
        thing *copy = memcpy(&things[array.count], &things[i], sizeof *copy);
        copy->sprite.rect.x += step;
        copy->bounds = bounds_of(&copy->sprite);
        array.count += !upk_sprites_add(sprites, &copy->sprite);
    }
}

static upk_status pick_in_list(const upk_query *query)
{
    return upk_sprites_pick(sprites, &view, query, fuzz_result);
}

static bool view_is_within_bounds(void)
{
    return !view.projection && fabs(view.origin.x) + fabs(view.origin.y) < 1e20 &&
           view.window.x + view.window.y < 1e9 && view.logical.x + view.logical.y < 1e9 &&
           (view.zoom == 0 || view.zoom > 1e-9);
}

static void pick(upk_query query)
{
    fuzz_pick(pick_in_list, query, exists);
    if (!view_is_within_bounds() || pick_in_list(&query))
        return;
    uint64_t from_list = fuzz_digest();
    upk_status status = upk_sprite_array_pick(&array, &view, &query, fuzz_result);
    /* A transform can carry a sprite beyond any bounds. */
    REQUIRE(status == UPK_NO_MEMORY || status == UPK_BOUNDS_TOO_SMALL ||
            (!status && fuzz_digest() == from_list));
}

static void call(upk_query *watched)
{
    switch (fuzz_below(32)) {
    case 31:
        upk_sprites_clear(sprites);
        array.count = 0;
        break;
    case 30:
        *watched = fuzz_query();
        if (!upk_sprites_watch(sprites, &view, watched))
            array.count = 0;
        break;
    case 29:
        pick(*watched);
        break;
    case 28:
        view = fuzz_view(false);
        break;
    case 27:
        upk_sprites_index(sprites);
        break;
    case 26:
        if (fuzz_rarely())
            repeat_sprites();
        break;
    default:
        if (fuzz_below(3) == 2)
            pick(fuzz_query());
        else if (array.count < MOST)
            add_sprite();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_begin(data, size);
    upk_masks *masks = fuzz_masks();
    array = (upk_sprite_array){things, .stride = sizeof *things, get_sprite, .masks = masks};
    view = fuzz_view(false);
    upk_query watched = {0};
    if (!upk_sprites_create(&(upk_sprites_desc){masks, fuzz_allocator}, &sprites))
        while (fuzz_more())
            call(&watched);
    upk_sprites_destroy(sprites);
    upk_masks_destroy(masks);
    fuzz_end();
    return 0;
}
