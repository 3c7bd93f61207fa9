/* One frame of the village, as the list of sprites that is both drawn and picked. */
#ifndef VILLAGE_SCENE_H
#define VILLAGE_SCENE_H

#include "world.h"

#include <underpick/selection.h>
#include <underpick/sprites.h>

enum {
    MAX_SPRITES = 3 * MAX_THINGS /* a ring, a body, and arms or a flag */
};

typedef struct scene_sprite {
    upk_rect rect;
    upk_id id; /* its owner's */
    art_kind kind;
    int frame;
    bool flipped;
} scene_sprite;

typedef struct scene_list {
    scene_sprite sprites[MAX_SPRITES]; /* from back to front */
    size_t count;
} scene_list;

void scene_build(scene_list *scene, const world_state *world, const upk_selection *selection);

/* What the player sees at a point of the world: the foremost sprite, trees too, that is more opaque
 * there than `least`, or NULL. It reads the art, so that pickers can be judged against it. */
const scene_sprite *scene_seen_at(const scene_list *scene, const art_atlas *atlas, upk_vec2 at,
                                  float least);

#endif
