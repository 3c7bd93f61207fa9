/* Seeded scenes of sprites, and a painter that answers queries the slow and obvious way, from the
 * pictures' own pixels. */
#ifndef TESTS_SPRITES_SCENE_H
#define TESTS_SPRITES_SCENE_H

#include "tests/support/check.h"

enum {
    SCENE_WIDTH = 96,
    SCENE_HEIGHT = 72,
    SCENE_PICTURES = 6,
    SCENE_MOST = 300,
    PICTURE_MOST = 40
};

typedef struct picture {
    int width, height;
    uint8_t alpha[PICTURE_MOST * PICTURE_MOST]; /* packed; above 0.9 counts */
} picture;

typedef struct thing {
    upk_rect bounds;
    upk_sprite sprite;
    float transform[6];
    upk_vec2 points[6];
} thing;

typedef struct scene {
    upk_view view; /* its origin and zoom */
    upk_masks *masks;
    picture pictures[SCENE_PICTURES]; /* mask n has picture n - 1 */
    thing things[SCENE_MOST];
    int count;
    int back_to_front[SCENE_MOST];
    bool covers[SCENE_HEIGHT][SCENE_WIDTH][SCENE_MOST];
} scene;

typedef struct scene_desc {
    uint64_t seed;
    int count;
    upk_vec2 origin;
    double zoom;
    /* No ellipses or polygons, and no edge so near a pixel's centre that rasterisers may differ. */
    bool for_gpu;
} scene_desc;

scene *scene_create(scene_desc desc);
void scene_destroy(scene *s);

upk_status scene_submit(const scene *s, upk_sprites *sprites, int first, int end);
upk_sprite_array scene_array(scene *s);

/* The result has the painter's ids in its order, and for a point its pixels and blocker. With
 * `primitives`, also its sprites. Returns how many hits there are. */
size_t scene_check(const scene *s, const upk_query *query, const upk_result *result,
                   bool primitives);

#endif
