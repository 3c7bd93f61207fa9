/* The pixel test: picks among 2D sprites on the CPU, exact to the pixel.
 *
 * Sprites lie in the world's plane z = 0. The view is a 2D one, or has an orthographic projection
 * that shows that plane. A screen pixel shows the texel nearest its centre. Hits have a pixel, a
 * position, `uv` within the sprite's picture, and the sprite's index as `primitive`. */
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

/* In world units. (x, y) is the corner with the least coordinates, where the picture starts. */
typedef struct upk_rect {
    float x, y, width, height;
} upk_rect;

/* How the picture is turned over within its rectangle, a bit each. The diagonal comes first. */
typedef enum upk_flip {
    UPK_FLIP_X = 1,
    UPK_FLIP_Y = 2,
    UPK_FLIP_DIAGONAL = 4 /* swaps x and y */
} upk_flip;

typedef struct upk_sprite {
    upk_id id;     /* which also gives its role; parts share their owner's */
    upk_rect rect; /* where the whole picture is drawn, stretched to fit */
    upk_mask mask; /* default: the whole rectangle counts */
    uint32_t flips;
    int order;       /* higher is in front; among equals, the later is */
    uint32_t layers; /* for a query to filter by, a bit each; default: the first */

    /* Six floats (a, b, c, d, e, f) that take each point (x, y) of `rect`, after any turn, to
     * (a x + c y + e, b x + d y + f). Default: none. */
    const float *transform;
    double degrees; /* turns it: clockwise if y is downwards, as in a 2D view */
    upk_vec2 pivot; /* of the turn, from the centre of `rect` */

    /* Shapes that need no mask, and flip as one does. A pixel must be within each one given. */
    bool ellipse;           /* the one that fills `rect` */
    const upk_vec2 *points; /* a polygon, filled even-odd, from (0, 0) to (1, 1) of `rect` */
    size_t point_count;
} upk_sprite;

/* A list of sprites in the order in which they are drawn, filled anew whenever they move. */
typedef struct upk_sprites upk_sprites;

typedef struct upk_sprites_desc {
    const upk_masks *masks; /* borrowed for the list's life, and may grow meanwhile */
    upk_allocator allocator;
} upk_sprites_desc;

/* `desc` may be NULL. */
UPK_API upk_status upk_sprites_create(const upk_sprites_desc *desc, upk_sprites **sprites);
UPK_API void upk_sprites_destroy(upk_sprites *sprites);

/* Empties the list and keeps its memory. */
UPK_API void upk_sprites_clear(upk_sprites *sprites);

/* Empties the list, and until it is next emptied keeps only sprites near this query. So each one is
 * tested as the draw loop adds it, and next to nothing is stored. A pick that reaches beyond this
 * query's pixels then returns UPK_OUTSIDE, as `inside` does unless this query has it too. */
UPK_API upk_status upk_sprites_watch(upk_sprites *sprites, const upk_view *view,
                                     const upk_query *query);

/* Copies the sprite, with its transform and points. */
UPK_API upk_status upk_sprites_add(upk_sprites *sprites, const upk_sprite *sprite);

/* Makes picks take about the same time however many sprites there are. It pays for a list that
 * stands still for a thousand picks or so. Sprites added later are found too, by a scan. */
UPK_API upk_status upk_sprites_index(upk_sprites *sprites);

/* Answers a point or an area, visible or through. A sprite's centre is that of its `rect`. It is
 * `inside` if it covers no pixel outside the area, and nor does any other with its id. */
UPK_API upk_status upk_sprites_pick(const upk_sprites *sprites, const upk_view *view,
                                    const upk_query *query, upk_result *result);

/* The application's own array of things, in the order in which they are drawn. */
typedef struct upk_sprite_array {
    const void *bounds; /* the first thing's upk_rect, which holds all that the thing covers */
    bool integers;      /* it is four ints instead, as an SDL_Rect is */
    size_t count;
    size_t stride; /* bytes from thing to thing; default: packed */
    /* Called, up to three times each, for things whose bounds are near the query or have no size,
     * with a zeroed sprite whose `rect` is those bounds. What the sprite points to must last until
     * the next call. Leave the id 0 for an unused entry; any other bad sprite fails the pick. A
     * turned or transformed one needs a `rect` of its own, which stays within the bounds. For
     * `inside` it is called for every thing, since a part may be anywhere. */
    void (*get)(void *user, size_t index, upk_sprite *sprite);
    void *user;
    const upk_masks *masks;
} upk_sprite_array;

/* The same answers with no list: it scans the array where it lies. */
UPK_API upk_status upk_sprite_array_pick(const upk_sprite_array *array, const upk_view *view,
                                         const upk_query *query, upk_result *result);

#ifdef __cplusplus
}
#endif

#endif
