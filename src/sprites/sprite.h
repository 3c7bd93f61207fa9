/* One sprite: whether it is valid, where it lies in the world, and which pixels it covers. */
#ifndef UPK_SPRITES_SPRITE_H
#define UPK_SPRITES_SPRITE_H

#include <underpick/sprites.h>

#include <float.h>

#include "masks/masks.h"
#include "simd/simd.h"
#include "view/ground.h"

/* A closed box in the world. Rounding is monotonic, so boxes that overlap still do as floats. A box
 * may be infinite, and a box of NaNs overlaps nothing. */
typedef struct upk_extent {
    float left, top, right, bottom;
} upk_extent;

static inline bool upk_extent_meet(upk_extent a, upk_extent b)
{
    return (a.left <= b.right) & (a.right >= b.left) & (a.top <= b.bottom) & (a.bottom >= b.top);
}

static inline upk_extent upk_extent_of_rect(upk_rect rect)
{
    return (upk_extent){rect.x, rect.y, rect.x + rect.width, rect.y + rect.height};
}

/* A rectangle that holds a box in spite of rounding, and has a size. */
static inline upk_rect upk_rect_around(upk_extent box)
{
    const float more = 1 + 2 * FLT_EPSILON;
    return (upk_rect){box.left, box.top, (box.right - box.left) * more + FLT_MIN,
                      (box.bottom - box.top) * more + FLT_MIN};
}

/* Bounds the parallelogram with corners at middle +- a +- b, with a margin for the rounding of
 * doubles. */
static inline upk_extent upk_extent_around(upk_vec2 middle, upk_vec2 a, upk_vec2 b)
{
    const double error = 1e-12;
    upk_vec2 half = {(fabs(a.x) + fabs(b.x)) * (1 + error) + fabs(middle.x) * error,
                     (fabs(a.y) + fabs(b.y)) * (1 + error) + fabs(middle.y) * error};
    return (upk_extent){(float)(middle.x - half.x), (float)(middle.y - half.y),
                        (float)(middle.x + half.x), (float)(middle.y + half.y)};
}

/* The bounds in the world of a rectangle of pixels. */
static inline upk_extent upk_extent_of_pixels(const upk_ground *ground, upk_irect rect)
{
    if (upk_irect_is_empty(rect))
        return (upk_extent){NAN, NAN, NAN, NAN};
    upk_vec2 x = ground->per_x, y = ground->per_y, half = {rect.width / 2.0, rect.height / 2.0};
    upk_vec2 at = {rect.x + half.x, rect.y + half.y};
    return upk_extent_around(
        (upk_vec2){ground->at.x + at.x * x.x + at.y * y.x, ground->at.y + at.x * x.y + at.y * y.y},
        (upk_vec2){half.x * x.x, half.x * x.y}, (upk_vec2){half.y * y.x, half.y * y.y});
}

/* Folds a sprite's rotation into its transform, since the functions below read only the
 * transform. */
void upk_sprite_fold_turn(upk_sprite *sprite, float storage[6]);

upk_extent upk_extent_of_transformed(upk_rect rect, const float *transform);

static inline upk_extent upk_sprite_bounds(const upk_sprite *sprite)
{
    return sprite->transform ? upk_extent_of_transformed(sprite->rect, sprite->transform)
                             : upk_extent_of_rect(sprite->rect);
}

static inline bool upk_rect_is_sound(upk_rect rect)
{
    const float beyond = 1e30F + 0x1p76F; /* the next float */
    upk_xyz sides = upk_xyz_make(rect.x, rect.y, rect.width, rect.height);
    return upk_xyz_bits(upk_xyz_and(
               upk_xyz_less(upk_xyz_make(-beyond, -beyond, 0, 0), sides),
               upk_xyz_less(sides, upk_xyz_make(beyond, beyond, beyond, beyond)))) == 15;
}

/* Whether it has a transform or a polygon, which most sprites lack. */
static inline bool upk_sprite_has_extras(const upk_sprite *sprite)
{
    return sprite->transform || sprite->points || sprite->point_count;
}

upk_status upk_sprite_check_extras(const upk_sprite *sprite);

static inline upk_status upk_sprite_check(const upk_sprite *sprite, const upk_masks *masks)
{
    if (!upk_rect_is_sound(sprite->rect))
        return UPK_BAD_SPRITE_RECT;
    if (sprite->mask && !upk_masks_has(masks, sprite->mask))
        return UPK_UNKNOWN_MASK;
    if (sprite->flips > (UPK_FLIP_X | UPK_FLIP_Y | UPK_FLIP_DIAGONAL))
        return UPK_BAD_ENUM;
    return upk_sprite_has_extras(sprite) ? upk_sprite_check_extras(sprite) : UPK_OK;
}

/* The linear function at + x * per_x + y * per_y of a position in pixels. */
typedef struct upk_ramp {
    double at, per_x, per_y;
} upk_ramp;

static inline double upk_ramp_at(upk_ramp ramp, double x, double y)
{
    return ramp.at + y * ramp.per_y + x * ramp.per_x;
}

/* The uv, from 0 to 1, of a pixel's centre in a validated sprite's picture. */
upk_vec2 upk_sprite_uv(const upk_sprite *sprite, const upk_ground *ground, upk_ivec2 pixel);

/* A validated sprite, with the mapping from one view's pixels to its texels. */
typedef struct upk_placement {
    const upk_sprite *sprite;
    upk_record mask;      /* for a sprite with no mask, only the size is set, to 1 x 1 */
    upk_ramp s, t;        /* the texel coordinates of a pixel */
    upk_vec2 least, most; /* bounds the texels that can be hit */
} upk_placement;

void upk_placement_init(upk_placement *placement, const upk_sprite *sprite, const upk_masks *masks,
                        const upk_ground *ground);

/* Where the middle of the sprite's picture is, in pixels. */
upk_vec2 upk_placement_centre(const upk_placement *placement);

/* Clips a rectangle of pixels to the sprite's bounds on screen. */
upk_irect upk_placement_rect(const upk_placement *placement, upk_irect within);

/* A conservative test: true only if the sprite covers no pixel of the rectangle. */
bool upk_placement_misses(const upk_placement *placement, upk_irect pixels);

/* Which of the `wanted` pixels the sprite covers. Bit i is pixel (x + i, y). */
uint32_t upk_placement_covers(const upk_placement *placement, int x, int y, uint32_t wanted);

#endif
