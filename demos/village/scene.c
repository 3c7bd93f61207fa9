#include "scene.h"

#include <math.h>
#include <stdlib.h>

#define FRAME_LENGTH 3.5 /* world units walked */

/* Whole units keep the art sharp. A little more keeps pixels' centres off the lines between texels,
 * where a GPU may round either way. */
static float snap(double place)
{
    return (float)round(place) + 1.0F / 16;
}

static void add_sprite(scene_list *scene, const thing *owner, art_kind kind, int frame)
{
    upk_irect bounds = art_sheets[kind].bounds;
    upk_vec2 at = land_lift(owner->at);
    int left = owner->faces_left ? -bounds.x - bounds.width : bounds.x;
    scene->sprites[scene->count++] =
        (scene_sprite){.rect = {snap(at.x + left), snap(at.y + bounds.y), (float)bounds.width,
                                (float)bounds.height},
                       .id = kind == ART_RING ? UPK_NONE : owner->id,
                       .kind = kind,
                       .frame = frame % art_sheets[kind].frames,
                       .flipped = owner->faces_left};
}

static int compare_depths(const void *first, const void *second)
{
    const thing *a = *(const thing *const *)first, *b = *(const thing *const *)second;
    if (a->at.y != b->at.y)
        return a->at.y < b->at.y ? -1 : 1;
    return (a > b) - (a < b);
}

void scene_build(scene_list *scene, const world_state *world, const upk_selection *selection)
{
    const thing *order[MAX_THINGS];
    scene->count = 0;
    for (int i = 0; i < world->count; i++) {
        order[i] = &world->things[i];
        if (thing_is_unit(order[i]) && upk_selection_has(selection, order[i]->id))
            add_sprite(scene, order[i], ART_RING, 0);
    }
    qsort(order, (size_t)world->count, sizeof *order, compare_depths);

    for (int i = 0; i < world->count; i++) {
        const thing *it = order[i];
        int frame = it->walking ? (int)(it->walked / FRAME_LENGTH) : it->variant;
        add_sprite(scene, it, it->kind, frame);
        if (it->kind == ART_SERF)
            add_sprite(scene, it, ART_ARMS, frame);
        if (it->kind == ART_CARRIER)
            add_sprite(scene, it, ART_FLAG, (int)(world->time * 10));
    }
}

const scene_sprite *scene_seen_at(const scene_list *scene, const art_atlas *atlas, upk_vec2 at,
                                  float least)
{
    for (size_t i = scene->count; i--;) {
        const scene_sprite *sprite = &scene->sprites[i];
        upk_irect frame = atlas->frames[sprite->kind][sprite->frame];
        int x = (int)floor((at.x - sprite->rect.x) * ART_SCALE);
        int y = (int)floor((at.y - sprite->rect.y) * ART_SCALE);
        if (x < 0 || y < 0 || x >= frame.width || y >= frame.height)
            continue;
        int texel =
            (frame.y + y) * ATLAS_WIDTH + frame.x + (sprite->flipped ? frame.width - 1 - x : x);
        if ((float)atlas->pixels[4 * texel + 3] > 255 * least)
            return sprite;
    }
    return NULL;
}
