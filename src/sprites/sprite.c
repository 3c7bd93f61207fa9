/* Maps pixels into a sprite's picture, and tests them against its rectangle, mask and shapes. */
#include "sprites/sprite.h"

#include "base/checks.h"

/* Where in a pixel it is sampled: very slightly to the right of its centre, and less still below.
 * So a centre that lies exactly on an edge belongs to the sprite on the right or below, however the
 * arithmetic rounds, and sprites that abut neither overlap nor leave a crack. */
static const upk_vec2 sample_place = {0.5 + 0x1p-24, 0.5 + 0x1p-27};

void upk_sprite_fold_turn(upk_sprite *sprite, float storage[6])
{
    double angle = fmod(sprite->degrees, 360) * UPK_RADIANS_A_DEGREE, cosine = cos(angle),
           sine = sin(angle);
    upk_rect rect = sprite->rect;
    upk_vec2 pivot = {rect.x + rect.width / 2.0 + sprite->pivot.x,
                      rect.y + rect.height / 2.0 + sprite->pivot.y};
    const float *then = sprite->transform ? sprite->transform : (const float[6]){1, 0, 0, 1};
    for (int i = 0; i < 2; i++) {
        storage[i] = (float)(then[i] * cosine + then[2 + i] * sine);
        storage[2 + i] = (float)(then[2 + i] * cosine - then[i] * sine);
        /* The translation is computed from the rounded terms, so that rounding does not move a
         * distant pivot. */
        storage[4 + i] = (float)(((double)then[i] - storage[i]) * pivot.x +
                                 ((double)then[2 + i] - storage[2 + i]) * pivot.y + then[4 + i]);
    }
    sprite->transform = storage;
    sprite->degrees = 0;
}

upk_extent upk_extent_of_transformed(upk_rect rect, const float *transform)
{
    double a = transform[0], b = transform[1], c = transform[2], d = transform[3];
    upk_vec2 half = {rect.width / 2.0, rect.height / 2.0}, at = {rect.x + half.x, rect.y + half.y};
    return upk_extent_around(
        (upk_vec2){a * at.x + c * at.y + transform[4], b * at.x + d * at.y + transform[5]},
        (upk_vec2){a * half.x, b * half.x}, (upk_vec2){c * half.y, d * half.y});
}

/* Products of floats are exact as doubles, so this is 0 only if the transform is singular. */
static double transform_determinant(const float *transform)
{
    return (double)transform[0] * transform[3] - (double)transform[1] * transform[2];
}

upk_status upk_sprite_check_extras(const upk_sprite *sprite)
{
    if (sprite->transform) {
        bool sound = transform_determinant(sprite->transform) != 0;
        for (int i = 0; i < 6; i++)
            sound &= upk_is_sane(sprite->transform[i]);
        if (!sound)
            return UPK_BAD_SPRITE_TRANSFORM;
    }
    if (!sprite->points && !sprite->point_count)
        return UPK_OK;
    if (!sprite->points || sprite->point_count < 3 || sprite->point_count > UPK_MAX_SPRITE_POINTS)
        return UPK_BAD_POLYGON;
    for (size_t i = 0; i < sprite->point_count; i++)
        if (!upk_is_sane2(sprite->points[i]))
            return UPK_BAD_POLYGON;
    return UPK_OK;
}

static upk_ramp scale_ramp(upk_ramp ramp, double factor)
{
    return (upk_ramp){ramp.at * factor, ramp.per_x * factor, ramp.per_y * factor};
}

/* a * ka + b * kb */
static upk_ramp mix_ramps(upk_ramp a, double ka, upk_ramp b, double kb)
{
    return (upk_ramp){a.at * ka + b.at * kb, a.per_x * ka + b.per_x * kb,
                      a.per_y * ka + b.per_y * kb};
}

/* Converts a world coordinate to the fraction of the way along one side of a rectangle. */
static upk_ramp ramp_along_side(upk_ramp world, double start, double size, bool flipped)
{
    world.at -= start;
    if (flipped)
        world.at -= size;
    return scale_ramp(world, (flipped ? -1 : 1) / size);
}

/* Large coordinates are subtracted first, so a sprite far from the origin loses no precision. */
static inline void find_ramps(const upk_sprite *sprite, const upk_ground *ground, upk_ramp *u,
                              upk_ramp *v)
{
    upk_ramp x = {ground->at.x, ground->per_x.x, ground->per_y.x};
    upk_ramp y = {ground->at.y, ground->per_x.y, ground->per_y.y};
    const float *transform = sprite->transform;
    if (transform) {
        double inverse = 1 / transform_determinant(transform);
        x.at -= transform[4];
        y.at -= transform[5];
        upk_ramp before_x = mix_ramps(x, transform[3], y, -transform[2]);
        y = scale_ramp(mix_ramps(x, -transform[1], y, transform[0]), inverse);
        x = scale_ramp(before_x, inverse);
    }
    upk_rect rect = sprite->rect;
    bool diagonal = sprite->flips & UPK_FLIP_DIAGONAL;
    x = ramp_along_side(x, rect.x, rect.width, sprite->flips & UPK_FLIP_X);
    y = ramp_along_side(y, rect.y, rect.height, sprite->flips & UPK_FLIP_Y);
    *u = diagonal ? y : x;
    *v = diagonal ? x : y;
}

static double clamp_to_unit(double value)
{
    return value > 0 ? UPK_MIN(value, 1) : 0;
}

upk_vec2 upk_sprite_uv(const upk_sprite *sprite, const upk_ground *ground, upk_ivec2 pixel)
{
    upk_ramp u, v;
    find_ramps(sprite, ground, &u, &v);
    return (upk_vec2){clamp_to_unit(upk_ramp_at(u, pixel.x + 0.5, pixel.y + 0.5)),
                      clamp_to_unit(upk_ramp_at(v, pixel.x + 0.5, pixel.y + 0.5))};
}

void upk_placement_init(upk_placement *placement, const upk_sprite *sprite, const upk_masks *masks,
                        const upk_ground *ground)
{
    upk_record *mask = &placement->mask;
    *mask = sprite->mask ? upk_masks_open(masks, sprite->mask)
                         : (upk_record){.width = 1, .height = 1, .columns = 1, .rows = 1};
    upk_ramp u, v;
    find_ramps(sprite, ground, &u, &v);

    placement->sprite = sprite;
    placement->s = scale_ramp(u, mask->width);
    placement->t = scale_ramp(v, mask->height);
    placement->least = (upk_vec2){mask->x, mask->y};
    placement->most = (upk_vec2){UPK_MIN(mask->x + 4 * mask->columns, mask->width),
                                 UPK_MIN(mask->y + 4 * mask->rows, mask->height)};
}

/* Where a texel position is on screen, in pixels. */
static inline upk_vec2 pixel_of_texel(const upk_placement *placement, upk_vec2 texel)
{
    upk_ramp s = placement->s, t = placement->t;
    upk_vec2 at = {texel.x - s.at, texel.y - t.at};
    double inverse = 1 / (s.per_x * t.per_y - s.per_y * t.per_x);
    return (upk_vec2){(at.x * t.per_y - at.y * s.per_y) * inverse,
                      (at.y * s.per_x - at.x * t.per_x) * inverse};
}

upk_vec2 upk_placement_centre(const upk_placement *placement)
{
    upk_vec2 at = pixel_of_texel(
        placement, (upk_vec2){placement->mask.width / 2.0, placement->mask.height / 2.0});
    return (upk_vec2){at.x + 0x1p-24, at.y + 0x1p-24}; /* breaks the tie on a pixel's edge */
}

/* Narrows a run of pixels to those whose centres are within `half` of `middle`, plus a margin of a
 * quarter of a pixel. NaN leaves the run unchanged. */
static void narrow_run(int *start, int *size, double middle, double half)
{
    int end = -upk_clamp_to_int(-(middle + half + 0.75), -(*start + *size), -*start);
    *start = upk_clamp_to_int(middle - half + 0.25, *start, end);
    *size = end - *start;
}

upk_irect upk_placement_rect(const upk_placement *placement, upk_irect within)
{
    upk_ramp s = placement->s, t = placement->t;
    upk_vec2 least = placement->least, most = placement->most;
    upk_vec2 half = {(most.x - least.x) / 2, (most.y - least.y) / 2};
    upk_vec2 middle = pixel_of_texel(placement, (upk_vec2){least.x + half.x, least.y + half.y});
    double inverse = fabs(1 / (s.per_x * t.per_y - s.per_y * t.per_x));
    narrow_run(&within.x, &within.width, middle.x,
               (half.x * fabs(t.per_y) + half.y * fabs(s.per_y)) * inverse);
    narrow_run(&within.y, &within.height, middle.y,
               (half.x * fabs(t.per_x) + half.y * fabs(s.per_x)) * inverse);
    return within;
}

static inline upk_vec2 texel_of_pixel(const upk_placement *placement, int x, int y)
{
    return (upk_vec2){upk_ramp_at(placement->s, x + sample_place.x, y + sample_place.y),
                      upk_ramp_at(placement->t, x + sample_place.x, y + sample_place.y)};
}

/* An outcode: a bit for each side of the placement's bounds that a texel position is outside. */
static inline int sides_beyond(const upk_placement *placement, upk_vec2 texel)
{
    return (int)!(texel.x >= placement->least.x) | (texel.x >= placement->most.x) << 1 |
           !(texel.y >= placement->least.y) << 2 | (texel.y >= placement->most.y) << 3;
}

bool upk_placement_misses(const upk_placement *placement, upk_irect pixels)
{
    UPK_COUNT(nodes, 1);
    int sides = ~0;
    for (int i = 0; i < 4; i++)
        sides &=
            sides_beyond(placement, texel_of_pixel(placement, pixels.x + i % 2 * (pixels.width - 1),
                                                   pixels.y + i / 2 * (pixels.height - 1)));
    return sides != 0;
}

/* Which of the points in `wanted` are inside the polygon, by the even-odd rule. They lie on a line
 * and share one pass over the edges, most of which are above or below them all. */
static uint32_t polygon_holds(const upk_vec2 *points, size_t count, const upk_vec2 places[32],
                              uint32_t wanted)
{
    double first_y = places[upk_lowest_bit(wanted)].y, last_y = places[upk_highest_bit(wanted)].y;
    double top = UPK_MIN(first_y, last_y), bottom = UPK_MAX(first_y, last_y);
    UPK_COUNT(primitives, count);
    uint32_t inside = 0;
    upk_vec2 last = points[count - 1];
    for (size_t i = 0; i < count; last = points[i++]) {
        upk_vec2 next = points[i];
        if ((last.y <= top && next.y <= top) || (last.y > bottom && next.y > bottom))
            continue;
        for (uint32_t bits = wanted; bits; bits &= bits - 1) {
            int bit = upk_lowest_bit(bits);
            upk_vec2 at = places[bit];
            if ((last.y > at.y) != (next.y > at.y) &&
                at.x < last.x + (at.y - last.y) * (next.x - last.x) / (next.y - last.y))
                inside ^= 1U << bit;
        }
    }
    return inside;
}

/* Tests pixels against the ellipse and the polygon. Those are given in the picture's coordinates,
 * so they flip with it. */
static uint32_t shapes_hold(const upk_placement *placement, int x, int y, uint32_t wanted)
{
    const upk_sprite *sprite = placement->sprite;
    upk_vec2 places[32];
    for (uint32_t bits = wanted; bits; bits &= bits - 1) {
        int bit = upk_lowest_bit(bits);
        upk_vec2 texel = texel_of_pixel(placement, x + bit, y);
        upk_vec2 at = {texel.x / placement->mask.width, texel.y / placement->mask.height};
        places[bit] = at;
        if (sprite->ellipse && (at.x - 0.5) * (at.x - 0.5) + (at.y - 0.5) * (at.y - 0.5) >= 0.25)
            wanted ^= 1U << bit;
    }
    return wanted && sprite->points
               ? polygon_holds(sprite->points, sprite->point_count, places, wanted)
               : wanted;
}

uint32_t upk_placement_covers(const upk_placement *placement, int x, int y, uint32_t wanted)
{
    const upk_sprite *sprite = placement->sprite;
    UPK_COUNT(pixels, 1);
    bool shaped = sprite->ellipse || sprite->points;
    /* A rectangle is convex, so the two ends of the word often decide all of its pixels. */
    if (wanted & (wanted - 1)) {
        int first =
            sides_beyond(placement, texel_of_pixel(placement, x + upk_lowest_bit(wanted), y));
        int last = sides_beyond(placement, texel_of_pixel(placement, x + 31, y));
        if (first & last)
            return 0;
        if (!first && !last && !shaped && !sprite->mask)
            return wanted;
    }

    uint32_t covered = 0;
    for (; wanted; wanted &= wanted - 1) {
        int bit = upk_lowest_bit(wanted);
        upk_vec2 texel = texel_of_pixel(placement, x + bit, y);
        if (!sides_beyond(placement, texel) &&
            (!sprite->mask || upk_record_test(&placement->mask, (int)texel.x, (int)texel.y)))
            covered |= 1U << bit;
    }
    return shaped ? shapes_hold(placement, x, y, covered) : covered;
}
