/* Picks among 2D sprites on the CPU, exact to the pixel.
 *
 * Sprites lie in the world's plane z = 0. The view must be 2D, or have an orthographic projection
 * that shows that plane. Sampling is nearest-neighbour, at each pixel's centre. A hit has a pixel,
 * a position, a `uv` within the sprite's picture, and the sprite's index as `primitive`. */
#ifndef UPK_SPRITES_H
#define UPK_SPRITES_H

#include <underpick/masks.h>
#include <underpick/result.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The most sprites in a list or an array, and the most points in a sprite's polygon. */
#define UPK_MAX_SPRITES (1 << 26)
#define UPK_MAX_SPRITE_POINTS 65536

/* In world units. (x, y) is the corner with the smallest coordinates, where the picture's top left
 * is drawn. */
typedef struct upk_rect {
    float x, y, width, height;
} upk_rect;

/* Flags that flip the picture within its rectangle. The diagonal flip is applied first. */
typedef enum upk_flip {
    UPK_FLIP_X = 1,
    UPK_FLIP_Y = 2,
    UPK_FLIP_DIAGONAL = 4 /* swaps x and y */
} upk_flip;

typedef struct upk_sprite {
    upk_id id;     /* may be UPK_BLOCKER or UPK_NONE; the parts of an object share one */
    upk_rect rect; /* where the whole picture is drawn, stretched to fit */
    upk_mask mask; /* default: the whole rectangle counts */
    uint32_t flips;
    int order;       /* higher is in front; among equals, the later is */
    uint32_t layers; /* a bit mask for queries to filter by; default: the first layer */

    /* A 2D affine matrix (a, b, c, d, e, f), applied after the rotation. It takes each point (x, y)
     * of `rect` to (a x + c y + e, b x + d y + f). Default: none. */
    const float *transform;
    double degrees; /* rotation: clockwise if y points down, as in a 2D view */
    upk_vec2 pivot; /* the centre of rotation, relative to the centre of `rect` */

    /* Shapes that need no mask. `flips` applies to them as it does to a mask. A pixel must be
     * inside every shape that is given. */
    bool ellipse;           /* the one that fills `rect` */
    const upk_vec2 *points; /* a polygon, filled even-odd, from (0, 0) to (1, 1) of `rect` */
    size_t point_count;
} upk_sprite;

/* A list of sprites in drawing order. Clear and refill it whenever they move. */
typedef struct upk_sprites upk_sprites;

typedef struct upk_sprites_desc {
    const upk_masks *masks; /* not copied, so it must outlive the list; masks may be added later */
    upk_allocator allocator;
} upk_sprites_desc;

/* `desc` may be NULL. */
UPK_API upk_status upk_sprites_create(const upk_sprites_desc *desc, upk_sprites **sprites);
UPK_API void upk_sprites_destroy(upk_sprites *sprites);

/* Empties the list and keeps its memory. */
UPK_API void upk_sprites_clear(upk_sprites *sprites);

/* Empties the list, and until it is next emptied, makes upk_sprites_add keep only sprites near this
 * query. So each sprite is tested as the draw loop adds it, and almost nothing is stored. A pick
 * that extends beyond this query's pixels then returns UPK_OUTSIDE. So does a pick with `inside`,
 * unless this query has `inside` too. */
UPK_API upk_status upk_sprites_watch(upk_sprites *sprites, const upk_view *view,
                                     const upk_query *query);

/* Copies the sprite, with its transform and points. */
UPK_API upk_status upk_sprites_add(upk_sprites *sprites, const upk_sprite *sprite);

/* Builds a spatial index, after which picks take about the same time however many sprites there
 * are. It is worth its cost for a list that stays unchanged for about a thousand picks. Sprites
 * that are added later are still found, by a scan. */
UPK_API upk_status upk_sprites_index(upk_sprites *sprites);

/* Answers a point or an area, with or without `through`. For `centres`, a sprite's centre is that
 * of its `rect`. For `inside`, neither the sprite nor any other with its id may cover a pixel
 * outside the area. */
UPK_API upk_status upk_sprites_pick(const upk_sprites *sprites, const upk_view *view,
                                    const upk_query *query, upk_result *result);

/* The application's own array of objects, in drawing order. */
typedef struct upk_sprite_array {
    const void *bounds; /* the first object's upk_rect, which must contain all that it covers */
    bool integers;      /* bounds are four ints instead, like an SDL_Rect */
    size_t count;
    size_t stride; /* bytes from one object to the next; default: packed */
    /* Describes object `index` by filling in `sprite`, which comes zeroed, with the object's bounds
     * as its `rect`. It is called up to three times each for objects whose bounds are near the
     * query or have no size. With `inside` it is called for every object, since a part may be
     * anywhere.
     *
     * Whatever the sprite points to must stay valid until the next call. Leave the id 0 for an
     * unused entry; any other invalid sprite fails the pick. A rotated or transformed sprite must
     * set its own `rect`, and stay within the bounds. */
    void (*get)(void *user, size_t index, upk_sprite *sprite);
    void *user;
    const upk_masks *masks;
} upk_sprite_array;

/* Gives the same answers as upk_sprites_pick without a list, by scanning the array in place. */
UPK_API upk_status upk_sprite_array_pick(const upk_sprite_array *array, const upk_view *view,
                                         const upk_query *query, upk_result *result);

#ifdef __cplusplus
}
#endif

#endif
