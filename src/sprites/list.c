/* A list of sprites that the library stores. */
#include "sprites/index.h"
#include "sprites/painter.h"
#include "sprites/sieve.h"

/* The fields that every sprite has, in half a cache line. */
typedef struct kept_sprite {
    upk_id id;
    upk_rect bounds; /* its own rectangle, unless it has extras */
    upk_mask mask;
    uint32_t bits; /* the flips, whether it is an ellipse, and its extras' index + 1 or 0 */
} kept_sprite;

enum {
    KEPT_FLIPS = 7,
    KEPT_ELLIPSE = 8,
    KEPT_EXTRAS = 16
};

/* A sprite's *standing*: its drawing order, its layers and its index. */
typedef struct kept_standing {
    int order;
    uint32_t layers;
    uint32_t index; /* among all sprites added, even those that were dropped */
} kept_standing;

typedef struct kept_extras {
    upk_rect rect;
    float transform[6];
    bool transformed;
    uint32_t point_count;
    size_t first_point;
} kept_extras;

struct upk_sprites {
    upk_allocator allocator;
    const upk_masks *masks;

    uint32_t added;
    UPK_ARRAY(kept_sprite) kept;
    /* Up to this slot, storing a plain sprite needs no memory, no standing and no new sieve. */
    size_t plain_end;
    upk_mask last_mask; /* the set has at least this many, so they need no other check */
    UPK_ARRAY(kept_standing) standings; /* up to the last that is not the default */
    bool order_falls;                   /* some standing has a lower order than the one before */
    UPK_ARRAY(upk_sieve) sieves;        /* one for each full run of 1024 sprites */
    UPK_ARRAY(kept_extras) extras;
    UPK_ARRAY(upk_vec2) points;

    upk_box_index index;
    size_t indexed; /* how many of the first slots are in the index */

    bool watching;
    upk_extent watched;
    upk_words region_bits;
};

upk_status upk_sprites_create(const upk_sprites_desc *desc, upk_sprites **sprites)
{
    if (!sprites)
        return UPK_NULL_ARGUMENT;
    upk_sprites_desc settings = desc ? *desc : (upk_sprites_desc){0};
    *sprites = upk_allocate(&settings.allocator, sizeof **sprites);
    if (!*sprites)
        return UPK_NO_MEMORY;
    (*sprites)->allocator = settings.allocator;
    (*sprites)->masks = settings.masks;
    return UPK_OK;
}

void upk_sprites_destroy(upk_sprites *sprites)
{
    if (!sprites)
        return;
    const upk_allocator *allocator = &sprites->allocator;
    UPK_FREE(allocator, sprites->kept);
    UPK_FREE(allocator, sprites->standings);
    UPK_FREE(allocator, sprites->sieves);
    UPK_FREE(allocator, sprites->extras);
    UPK_FREE(allocator, sprites->points);
    upk_box_index_free(&sprites->index, allocator);
    UPK_FREE(allocator, sprites->region_bits);
    upk_release(allocator, sprites, sizeof *sprites);
}

void upk_sprites_clear(upk_sprites *sprites)
{
    if (!sprites)
        return;
    sprites->kept.count = sprites->sieves.count = 0;
    sprites->standings.count = sprites->extras.count = sprites->points.count = sprites->indexed = 0;
    sprites->plain_end = sprites->added = 0;
    sprites->order_falls = sprites->watching = false;
}

upk_status upk_sprites_watch(upk_sprites *sprites, const upk_view *view, const upk_query *query)
{
    upk_camera camera;
    upk_ground ground;
    upk_region region;
    upk_status status =
        sprites ? upk_query_check_pixels(query, UPK_KNOWS_SHAPES) : UPK_NULL_ARGUMENT;
    if (!status)
        status = upk_camera_init(&camera, view);
    if (!status)
        status = upk_ground_init(&ground, &camera);
    if (!status)
        status =
            upk_region_init(&region, &camera, query, &sprites->allocator, &sprites->region_bits);
    if (status)
        return status;
    upk_sprites_clear(sprites);
    sprites->watching = !query->inside; /* `inside` needs every sprite, however far off */
    sprites->watched = upk_extent_of_pixels(&ground, region.rect);
    return UPK_OK;
}

static bool keep_extras(upk_sprites *sprites, const upk_sprite *sprite)
{
    kept_extras extras = {.rect = sprite->rect,
                          .transformed = sprite->transform != NULL,
                          .point_count = (uint32_t)sprite->point_count,
                          .first_point = sprites->points.count};
    if (sprite->transform)
        memcpy(extras.transform, sprite->transform, sizeof extras.transform);
    if (!UPK_RESERVE(&sprites->allocator, sprites->points,
                     extras.first_point + extras.point_count) ||
        !UPK_PUSH(&sprites->allocator, sprites->extras, extras))
        return false;
    for (size_t i = 0; i < sprite->point_count; i++)
        sprites->points.at[sprites->points.count++] = sprite->points[i];
    return true;
}

static kept_standing standing_of_slot(const upk_sprites *sprites, size_t slot)
{
    return slot < sprites->standings.count ? sprites->standings.at[slot]
                                           : (kept_standing){.index = (uint32_t)slot};
}

static void push_standing(upk_sprites *sprites, kept_standing standing)
{
    size_t slot = sprites->standings.count++;
    sprites->order_falls |= slot && standing.order < sprites->standings.at[slot - 1].order;
    sprites->standings.at[slot] = standing;
}

/* Stores the standing of the next slot, after defaults for any slots before it that have none.
 * There must be room. */
static void keep_standing(upk_sprites *sprites, const upk_sprite *sprite)
{
    while (sprites->standings.count < sprites->kept.count)
        push_standing(sprites, standing_of_slot(sprites, sprites->standings.count));
    push_standing(sprites, (kept_standing){sprite->order, sprite->layers, sprites->added});
}

/* Whether each sprite is in front of all that came before it. */
static bool is_back_to_front(const upk_sprites *sprites)
{
    size_t count = sprites->standings.count;
    bool falls_to_default =
        count && count < sprites->kept.count && sprites->standings.at[count - 1].order > 0;
    return !sprites->order_falls && !falls_to_default;
}

static upk_rects bounds_from_slot(const upk_sprites *sprites, size_t slot)
{
    return (upk_rects){(const char *)&sprites->kept.at[slot].bounds, sizeof(kept_sprite)};
}

static inline kept_sprite kept_of_sprite(const upk_sprite *sprite, upk_rect bounds, uint32_t extras)
{
    return (kept_sprite){sprite->id, bounds, sprite->mask,
                         sprite->flips | sprite->ellipse * KEPT_ELLIPSE | extras * KEPT_EXTRAS};
}

static bool keep_sprite(upk_sprites *sprites, const upk_sprite *sprite, upk_extent extent)
{
    size_t slot = sprites->kept.count, sieves = (slot + 1) / UPK_SIEVE_BOXES;
    bool extras = upk_sprite_has_extras(sprite);
    bool standing = sprite->order || sprite->layers || sprites->added != slot;
    if (!UPK_RESERVE(&sprites->allocator, sprites->kept, slot + 1) ||
        (standing && !UPK_RESERVE(&sprites->allocator, sprites->standings, slot + 1)) ||
        !UPK_RESERVE(&sprites->allocator, sprites->sieves, sieves) ||
        (extras && !keep_extras(sprites, sprite)))
        return false;

    if (standing)
        keep_standing(sprites, sprite);
    upk_rect bounds = sprite->transform ? upk_rect_around(extent) : sprite->rect;
    sprites->kept.at[sprites->kept.count++] =
        kept_of_sprite(sprite, bounds, extras ? (uint32_t)sprites->extras.count : 0);
    if (sieves > sprites->sieves.count) {
        upk_rects last = bounds_from_slot(sprites, slot + 1 - UPK_SIEVE_BOXES);
        upk_sieve_init(&sprites->sieves.at[sprites->sieves.count++], &last);
    }
    return true;
}

static bool is_watched(const upk_sprites *sprites, upk_extent extent)
{
    return !sprites->watching || upk_extent_meet(extent, sprites->watched);
}

static UPK_OUT_OF_LINE upk_status add_any_sprite(upk_sprites *sprites, const upk_sprite *sprite)
{
    upk_sprite turned;
    float transform[6];
    if (sprite->degrees != 0) {
        turned = *sprite;
        upk_sprite_fold_turn(&turned, transform);
        sprite = &turned;
    }
    upk_status status = upk_sprite_check(sprite, sprites->masks);
    if (status)
        return status;
    if (sprites->added == UPK_MAX_SPRITES)
        return UPK_TOO_MANY_SPRITES;
    sprites->last_mask = UPK_MAX(sprite->mask, sprites->last_mask);

    upk_extent extent = upk_sprite_bounds(sprite);
    if (sprite->id != UPK_NONE && is_watched(sprites, extent) &&
        !keep_sprite(sprites, sprite, extent))
        return UPK_NO_MEMORY;
    sprites->added++;

    size_t count = sprites->kept.count;
    bool has_gaps = sprites->watching || sprites->added != count || count == UPK_MAX_SPRITES;
    sprites->plain_end =
        has_gaps ? 0 : UPK_MIN(sprites->kept.capacity, count | (UPK_SIEVE_BOXES - 1));
    return UPK_OK;
}

/* Nonzero if any bit of a field is. The caller has just zeroed the sprite, with stores that may be
 * aligned to only four bytes, and a load that straddled two of them would stall. */
static inline uint32_t any_bits_in(const void *field, size_t size)
{
    uint32_t low, high;
    memcpy(&low, field, sizeof low);
    memcpy(&high, (const char *)field + size - sizeof high, sizeof high);
    return low | high;
}
#define ANY_BITS(field) any_bits_in(&(field), sizeof(field))

/* Whether a sprite is valid, and has no rotation, transform or polygon. */
static inline bool is_plain(const upk_sprites *sprites, const upk_sprite *sprite)
{
    return !(ANY_BITS(sprite->transform) | ANY_BITS(sprite->degrees) | ANY_BITS(sprite->points) |
             ANY_BITS(sprite->point_count)) &&
           upk_rect_is_sound(sprite->rect) && sprite->mask <= sprites->last_mask &&
           sprite->flips <= KEPT_FLIPS;
}

/* For a plain sprite. A list that is watching keeps almost none. */
static UPK_OUT_OF_LINE upk_status pass_over_or_add(upk_sprites *sprites, const upk_sprite *sprite)
{
    if (is_watched(sprites, upk_extent_of_rect(sprite->rect)) || sprites->added == UPK_MAX_SPRITES)
        return add_any_sprite(sprites, sprite);
    sprites->added++;
    return UPK_OK;
}

/* A game may call this for every sprite in every frame, so the commonest case makes no call. */
upk_status upk_sprites_add(upk_sprites *sprites, const upk_sprite *sprite)
{
    if (!sprites || !sprite)
        return UPK_NULL_ARGUMENT;
    if (!is_plain(sprites, sprite))
        return add_any_sprite(sprites, sprite);

    size_t slot = sprites->kept.count;
    if (slot >= sprites->plain_end)
        return pass_over_or_add(sprites, sprite);
    if (sprite->id == UPK_NONE || ((uint32_t)sprite->order | sprite->layers))
        return add_any_sprite(sprites, sprite);
    UPK_PREFETCH_AHEAD(&sprites->kept.at[slot]);
    sprites->kept.at[slot] = kept_of_sprite(sprite, sprite->rect, 0);
    sprites->kept.count = slot + 1;
    sprites->added = (uint32_t)slot + 1;
    return UPK_OK;
}

upk_status upk_sprites_index(upk_sprites *sprites)
{
    if (!sprites)
        return UPK_NULL_ARGUMENT;
    size_t count = sprites->kept.count;
    if (count == sprites->indexed)
        return UPK_OK;
    upk_rects bounds = bounds_from_slot(sprites, 0);
    if (!upk_box_index_build(&sprites->index, &bounds, count, &sprites->allocator))
        return UPK_NO_MEMORY;
    sprites->indexed = count;
    return UPK_OK;
}

static upk_status fetch_from_list(const void *keeper, uint32_t slot, upk_sprite *sprite,
                                  uint32_t *index)
{
    const upk_sprites *sprites = keeper;
    const kept_sprite *kept = &sprites->kept.at[slot];
    kept_standing standing = standing_of_slot(sprites, slot);
    *index = standing.index;
    *sprite = (upk_sprite){.id = kept->id,
                           .rect = kept->bounds,
                           .mask = kept->mask,
                           .flips = kept->bits & KEPT_FLIPS,
                           .layers = standing.layers,
                           .ellipse = kept->bits & KEPT_ELLIPSE};
    if (kept->bits >= KEPT_EXTRAS) {
        const kept_extras *extras = &sprites->extras.at[kept->bits / KEPT_EXTRAS - 1];
        sprite->rect = extras->rect;
        sprite->transform = extras->transformed ? extras->transform : NULL;
        sprite->points = extras->point_count ? sprites->points.at + extras->first_point : NULL;
        sprite->point_count = extras->point_count;
    }
    return UPK_OK;
}

typedef struct list_pick {
    const upk_sprites *sprites;
    upk_painter painter;
    bool back_to_front;
} list_pick;

static void offer_slot(void *user, uint32_t slot)
{
    list_pick *pick = user;
    kept_standing standing = standing_of_slot(pick->sprites, slot);
    upk_painter_offer(&pick->painter, slot, pick->sprites->kept.at[slot].id, standing.layers,
                      standing.order);
}

/* Offers those of a short run of slots that are near the query. If the list is in back-to-front
 * order, they are painted at once, so that the top of a pile can end the pick. False if the pick
 * has ended. */
static bool offer_run(list_pick *pick, size_t first, size_t end)
{
    if (first >= end)
        return true;
    UPK_COUNT(nodes, 1);
    upk_rects bounds = bounds_from_slot(pick->sprites, 0);
    uint64_t bits = upk_scan_rects(&bounds, first, end - first, &pick->painter.reach);
    if (!bits)
        return true;
    for (; bits; bits &= bits - 1)
        offer_slot(pick, (uint32_t)first + (uint32_t)upk_lowest_bit(bits));
    return !pick->back_to_front || upk_painter_flush(&pick->painter);
}

/* Offers the slots from `first` up to `end`, the last first. False if the pick has ended. */
static bool offer_by_scan(list_pick *pick, size_t first, size_t end)
{
    const upk_sprites *sprites = pick->sprites;
    if (first == end)
        return true;
    size_t sieved = UPK_MAX(sprites->sieves.count * UPK_SIEVE_BOXES, first);
    for (size_t stop = end, start; stop > sieved; stop = start) {
        start = stop - UPK_MIN(stop - sieved, UPK_GROUP_BOXES);
        if (!offer_run(pick, start, stop))
            return false;
    }

    for (size_t i = UPK_MIN((end - 1) / UPK_SIEVE_BOXES + 1, sprites->sieves.count);
         i-- > first / UPK_SIEVE_BOXES;) {
        UPK_COUNT(nodes, 1);
        for (uint64_t bits = upk_sieve_pass(&sprites->sieves.at[i], &pick->painter.reach); bits;) {
            int last = upk_highest_bit(bits);
            bits ^= (uint64_t)1 << last;
            size_t start = i * UPK_SIEVE_BOXES + (size_t)last * UPK_GROUP_BOXES;
            if (!offer_run(pick, UPK_MAX(start, first), UPK_MIN(start + UPK_GROUP_BOXES, end)))
                return false;
        }
    }
    return true;
}

/* Returns false if a scan is quicker. None of the index's offers is then left with the painter. */
static bool offer_by_index(list_pick *pick)
{
    const upk_sprites *sprites = pick->sprites;
    const upk_query *query = pick->painter.result->query;
    /* The index offers every sprite of a pile, whereas a scan can stop at the top one. */
    bool may_stop = pick->back_to_front && !query->through;
    upk_box_search search = {bounds_from_slot(sprites, 0), pick->painter.reach,
                             may_stop ? sprites->indexed / 64 + 256 : SIZE_MAX, offer_slot, pick};
    if (upk_box_index_search(&sprites->index, &search))
        return true;
    if (may_stop)
        upk_painter_withdraw(&pick->painter);
    return false;
}

static bool is_beyond_watch(const upk_sprites *sprites, const upk_painter *painter)
{
    upk_extent reach = painter->reach, watched = sprites->watched;
    return sprites->watching && !upk_irect_is_empty(painter->region.rect) &&
           (painter->result->query->inside ||
            !(reach.left >= watched.left && reach.top >= watched.top &&
              reach.right <= watched.right && reach.bottom <= watched.bottom));
}

upk_status upk_sprites_pick(const upk_sprites *sprites, const upk_view *view,
                            const upk_query *query, upk_result *result)
{
    list_pick pick;
    pick.sprites = sprites;
    upk_status status = sprites
                            ? upk_painter_begin(&pick.painter,
                                                (upk_keeper){fetch_from_list, sprites,
                                                             sprites->masks, sprites->kept.count},
                                                view, query, result)
                            : UPK_NULL_ARGUMENT;
    if (!status && is_beyond_watch(sprites, &pick.painter))
        status = UPK_OUTSIDE;
    if (status)
        return upk_result_fail(result, status);

    pick.back_to_front = is_back_to_front(sprites);
    size_t indexed = sprites->indexed;
    if (offer_by_scan(&pick, indexed, sprites->kept.count) && indexed && !offer_by_index(&pick))
        offer_by_scan(&pick, 0, indexed);
    return upk_painter_end(&pick.painter);
}
