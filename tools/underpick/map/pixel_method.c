/* The method `pixel`: the map's draws as a list of sprites. */
#include "method.h"

#include <stdlib.h>
#include <underpick/sprites.h>

typedef struct pixel_picker {
    upk_masks *masks;
    upk_sprites *sprites;
} pixel_picker;

/* A picture needs a mask for each cutoff that the opacities of its draws give, so 256 at most. */
typedef struct picture_masks {
    struct cut_mask {
        upk_mask mask;
        float cutoff;
    } * items;
    size_t count;
} picture_masks;

static upk_status find_mask(upk_masks *masks, const tool_map *map, const map_picture *picture,
                            float cutoff, picture_masks *made, upk_mask *mask)
{
    for (size_t i = 0; i < made->count; i++)
        if (made->items[i].cutoff == cutoff) {
            *mask = made->items[i].mask;
            return UPK_OK;
        }
    const rgba_image *image = &map->images[picture->image];
    upk_mask_desc desc = {image->pixels, image->width, image->height, .cutoff = cutoff,
                          .frame = picture->frame};
    upk_status status = upk_masks_add(masks, &desc, mask);
    made->items = grow(made->items, made->count, sizeof *made->items);
    made->items[made->count++] = (struct cut_mask){*mask, cutoff};
    return status;
}

static upk_status add_draw(pixel_picker *self, const tool_map *map, const map_draw *draw,
                           float cutoff, picture_masks *made)
{
    const map_picture *picture = &map->pictures[draw->picture];
    upk_sprite sprite = {map_id(map, draw),
                         {0, 0, (float)picture->frame.width, (float)picture->frame.height},
                         .transform = draw->transform};
    upk_status status = find_mask(self->masks, map, picture, cutoff, made, &sprite.mask);
    return status ? status : upk_sprites_add(self->sprites, &sprite);
}

static upk_status fill(pixel_picker *self, const tool_map *map, double cutoff)
{
    picture_masks *made = allocate(map->picture_count, sizeof *made);
    upk_status status = upk_masks_create(NULL, &self->masks);
    if (!status)
        status = upk_sprites_create(&(upk_sprites_desc){self->masks}, &self->sprites);
    for (size_t i = 0; i < map->draw_count && !status; i++) {
        const map_draw *draw = &map->draws[i];
        float own = map_draw_cutoff(draw, cutoff);
        if (own < 1)
            status = add_draw(self, map, draw, own, &made[draw->picture]);
    }
    for (size_t i = 0; i < map->picture_count; i++)
        free(made[i].items);
    free(made);
    return status ? status : upk_sprites_index(self->sprites);
}

static void close_picker(void *state)
{
    pixel_picker *self = state;
    upk_sprites_destroy(self->sprites);
    upk_masks_destroy(self->masks);
    free(self);
}

static void *open_picker(const method_desc *desc, failure *why)
{
    const tool_map *map = &desc->document->map;
    pixel_picker *self = allocate(1, sizeof *self);
    if (map_has_art(map, why) && method_succeeded(fill(self, map, method_cutoff(desc)), why))
        return self;
    close_picker(self);
    return NULL;
}

static bool answer(void *state, const upk_view *view, const upk_query *query, upk_result *result,
                   failure *why)
{
    const pixel_picker *self = state;
    return method_succeeded(upk_sprites_pick(self->sprites, view, query, result), why);
}

const tool_method map_pixel_method = {.name = "pixel",
                                      .kind = DOCUMENT_MAP,
                                      .sees_through = true,
                                      .open = open_picker,
                                      .close = close_picker,
                                      .answer = answer};
