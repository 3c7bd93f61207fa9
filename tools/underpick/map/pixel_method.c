/* The method `pixel`: the map's draws as a list of sprites. */
#include "method.h"

#include <stdlib.h>
#include <underpick/sprites.h>

typedef struct pixel_picker {
    upk_masks *masks;
    upk_sprites *sprites;
} pixel_picker;

/* A picture needs another mask only where a layer's opacity moves the cutoff. */
typedef struct last_mask {
    upk_mask mask;
    float cutoff;
} last_mask;

static upk_status make_mask(upk_masks *masks, const tool_map *map, const map_picture *picture,
                            float cutoff, last_mask *last)
{
    if (last->cutoff == cutoff)
        return UPK_OK;
    last->cutoff = cutoff;
    const map_image *image = &map->images[picture->image];
    upk_mask_desc desc = {image->pixels, image->width, image->height, .cutoff = cutoff,
                          .frame = picture->frame};
    return upk_masks_add(masks, &desc, &last->mask);
}

static upk_status add_layer(pixel_picker *self, const tool_map *map, const map_layer *layer,
                            float cutoff, last_mask *masks)
{
    upk_status status = UPK_OK;
    for (size_t i = 0; i < layer->count && cutoff < 1 && !status; i++) {
        const map_draw *draw = &map->draws[layer->first + i];
        const map_picture *picture = &map->pictures[draw->picture];
        status = make_mask(self->masks, map, picture, cutoff, &masks[draw->picture]);
        upk_sprite sprite = {map_id(map, draw),
                             {0, 0, (float)picture->frame.width, (float)picture->frame.height},
                             masks[draw->picture].mask,
                             .transform = draw->transform};
        if (!status)
            status = upk_sprites_add(self->sprites, &sprite);
    }
    return status;
}

static upk_status fill(pixel_picker *self, const tool_map *map, double cutoff)
{
    last_mask *masks = allocate(map->picture_count, sizeof *masks);
    upk_status status = upk_masks_create(NULL, &self->masks);
    if (!status)
        status = upk_sprites_create(&(upk_sprites_desc){self->masks}, &self->sprites);
    for (size_t i = 0; i < map->layer_count && !status; i++)
        status =
            add_layer(self, map, &map->layers[i], map_layer_cutoff(&map->layers[i], cutoff), masks);
    free(masks);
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
