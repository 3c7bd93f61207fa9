/* One sprite: whether it is valid, where it lies in the world, and which pixels it covers. */
#ifndef UPK_SPRITES_SPRITE_H
#define UPK_SPRITES_SPRITE_H

#include <underpick/sprites.h>

#include "masks/masks.h"
#include "view/ground.h"

/* A closed box in the world. Rounding keeps order, so boxes that meet still do as floats. It may
 * be infinite, and one of NaNs meets nothing. */
typedef struct upk_extent {
    float left, top, right, bottom;
} upk_extent;

static inline bool upk_extent_meet(upk_extent a, upk_extent b)
{
    return (a.left <= b.right) & (a.right >= b.left) & (a.top <= b.bottom) & (a.bottom >= b.top);
}

/* Around the parallelogram that reaches a and b each way from its middle, with room for the error
 * of doubles. */
static inline upk_extent upk_extent_around(upk_vec2 middle, upk_vec2 a, upk_vec2 b)
{
    const double error = 1e-12;
    upk_vec2 half = {(fabs(a.x) + fabs(b.x)) * (1 + error) + fabs(middle.x) * error,
                     (fabs(a.y) + fabs(b.y)) * (1 + error) + fabs(middle.y) * error};
    return (upk_extent){(float)(middle.x - half.x), (float)(middle.y - half.y),
                        (float)(middle.x + half.x), (float)(middle.y + half.y)};
}

/* Around the pixels of a rectangle. */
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

/* Makes its turn part of its transform, which is all that the functions below know of. */
void upk_sprite_fold_turn(upk_sprite *sprite, float storage[6]);

upk_extent upk_extent_of_transformed(upk_rect rect, const float *transform);

static inline upk_extent upk_sprite_bounds(const upk_sprite *sprite)
{
    upk_rect rect = sprite->rect;
    if (sprite->transform)
        return upk_extent_of_transformed(rect, sprite->transform);
    return (upk_extent){rect.x, rect.y, rect.x + rect.width, rect.y + rect.height};
}

static inline bool upk_rect_is_sound(upk_rect rect)
{
    return fabsf(rect.x) <= 1e30F && fabsf(rect.y) <= 1e30F && rect.width > 0 &&
           rect.width <= 1e30F && rect.height > 0 && rect.height <= 1e30F;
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

/* The function at + x * per_x + y * per_y of a place in pixels. */
typedef struct upk_ramp {
    double at, per_x, per_y;
} upk_ramp;

static inline double upk_ramp_at(upk_ramp ramp, double x, double y)
{
    return ramp.at + y * ramp.per_y + x * ramp.per_x;
}

/* Where a pixel's centre falls in a checked sprite's picture, from 0 to 1. */
upk_vec2 upk_sprite_uv(const upk_sprite *sprite, const upk_ground *ground, upk_ivec2 pixel);

/* A checked sprite, as one view shows it. */
typedef struct upk_placement {
    const upk_sprite *sprite;
    upk_record mask;      /* without one, only the size, which is then 1 x 1 */
    upk_ramp s, t;        /* in texels */
    upk_vec2 least, most; /* around the texels that count */
} upk_placement;

void upk_placement_init(upk_placement *placement, const upk_sprite *sprite, const upk_masks *masks,
                        const upk_ground *ground);

/* Where the middle of its picture is, in pixels. */
upk_vec2 upk_placement_centre(const upk_placement *placement);

/* The part of a rectangle of pixels outside which it covers none. */
upk_irect upk_placement_rect(const upk_placement *placement, upk_irect within);

/* True only if it covers no pixel of the rectangle. It may be false even so. */
bool upk_placement_misses(const upk_placement *placement, upk_irect pixels);

/* Which of the `wanted` pixels it covers. Bit i is pixel (x + i, y). */
uint32_t upk_placement_covers(const upk_placement *placement, int x, int y, uint32_t wanted);

#endif
