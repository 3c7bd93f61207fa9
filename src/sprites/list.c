/* A list of sprites that the library stores. Their bounds are kept in a separate array, so that a
 * scan reads nothing else. */
#include "sprites/index.h"
#include "sprites/painter.h"
#include "sprites/sieve.h"

/* The fields that every sprite has, in half a cache line. */
typedef struct kept_sprite {
    upk_id id;
    upk_rect rect;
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
    UPK_ARRAY(kept_standing) standings; /* up to the last that is not the default */
    bool order_falls;                   /* some standing has a lower order than the one before */
    UPK_ARRAY(upk_box_group) groups;
    UPK_ARRAY(upk_sieve) sieves; /* one for each full run of 1024 sprites */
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
    UPK_FREE(allocator, sprites->groups);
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
    sprites->kept.count = sprites->groups.count = sprites->sieves.count = 0;
    sprites->standings.count = sprites->extras.count = sprites->points.count = sprites->indexed = 0;
    sprites->added = 0;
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
    kept_extras extras = {.transformed = sprite->transform != NULL,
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

static bool keep_sprite(upk_sprites *sprites, const upk_sprite *sprite, upk_extent bounds)
{
    size_t slot = sprites->kept.count, group = slot / UPK_LANES,
           sieves = (slot + 1) / UPK_SIEVE_BOXES;
    bool extras = upk_sprite_has_extras(sprite);
    bool standing = sprite->order || sprite->layers || sprites->added != slot;
    if (!UPK_RESERVE(&sprites->allocator, sprites->kept, slot + 1) ||
        (standing && !UPK_RESERVE(&sprites->allocator, sprites->standings, slot + 1)) ||
        !UPK_RESERVE(&sprites->allocator, sprites->groups, group + 1) ||
        !UPK_RESERVE(&sprites->allocator, sprites->sieves, sieves) ||
        (extras && !keep_extras(sprites, sprite)))
        return false;

    if (standing)
        keep_standing(sprites, sprite);
    uint32_t bits = sprite->flips | (sprite->ellipse ? KEPT_ELLIPSE : 0) |
                    (extras ? (uint32_t)sprites->extras.count * KEPT_EXTRAS : 0);
    sprites->kept.at[slot] = (kept_sprite){sprite->id, sprite->rect, sprite->mask, bits};
    upk_box_group_put(&sprites->groups.at[group], slot % UPK_LANES, bounds);
    sprites->kept.count = slot + 1;
    sprites->groups.count = group + 1;
    if (sieves > sprites->sieves.count)
        upk_sieve_init(&sprites->sieves.at[sprites->sieves.count++],
                       &sprites->groups.at[group + 1 - UPK_SIEVE_GROUPS]);
    return true;
}

upk_status upk_sprites_add(upk_sprites *sprites, const upk_sprite *sprite)
{
    if (!sprites || !sprite)
        return UPK_NULL_ARGUMENT;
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

    upk_extent bounds = upk_sprite_bounds(sprite);
    bool matters =
        sprite->id != UPK_NONE && (!sprites->watching || upk_extent_meet(bounds, sprites->watched));
    if (matters && !keep_sprite(sprites, sprite, bounds))
        return UPK_NO_MEMORY;
    sprites->added++;
    return UPK_OK;
}

upk_status upk_sprites_index(upk_sprites *sprites)
{
    if (!sprites)
        return UPK_NULL_ARGUMENT;
    size_t count = sprites->kept.count;
    if (count > sprites->indexed &&
        !upk_box_index_build(&sprites->index, sprites->groups.at, count, &sprites->allocator))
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
                           .rect = kept->rect,
                           .mask = kept->mask,
                           .flips = kept->bits & KEPT_FLIPS,
                           .layers = standing.layers,
                           .ellipse = kept->bits & KEPT_ELLIPSE};
    if (kept->bits >= KEPT_EXTRAS) {
        const kept_extras *extras = &sprites->extras.at[kept->bits / KEPT_EXTRAS - 1];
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

/* Offers a group's sprites that are near the query. If the list is in back-to-front order, they are
 * painted at once, so that the top of a pile can end the pick. False if the pick has ended. */
static bool offer_group(list_pick *pick, size_t group, size_t first, size_t end)
{
    const upk_sprites *sprites = pick->sprites;
    UPK_COUNT(nodes, 1);
    uint32_t bits = upk_scan_group(&sprites->groups.at[group], &pick->painter.reach);
    if (!bits)
        return true;
    for (; bits; bits &= bits - 1) {
        uint32_t slot = (uint32_t)group * UPK_LANES + (uint32_t)upk_lowest_bit(bits);
        if (slot >= first && slot < end)
            offer_slot(pick, slot);
    }
    return !pick->back_to_front || upk_painter_flush(&pick->painter);
}

/* Offers the slots from `first` up to `end`, the last first. False if the pick has ended. */
static bool offer_by_scan(list_pick *pick, size_t first, size_t end)
{
    const upk_sprites *sprites = pick->sprites;
    if (first == end)
        return true;
    size_t sieved = UPK_MAX(sprites->sieves.count * UPK_SIEVE_GROUPS, first / UPK_LANES);
    for (size_t group = (end - 1) / UPK_LANES + 1; group-- > sieved;)
        if (!offer_group(pick, group, first, end))
            return false;

    for (size_t i = UPK_MIN((end - 1) / UPK_SIEVE_BOXES + 1, sprites->sieves.count);
         i-- > first / UPK_SIEVE_BOXES;) {
        UPK_COUNT(nodes, 1);
        for (uint64_t bits = upk_sieve_pass(&sprites->sieves.at[i], &pick->painter.reach); bits;) {
            int last = upk_highest_bit(bits);
            bits ^= (uint64_t)1 << last;
            if (!offer_group(pick, i * UPK_SIEVE_GROUPS + (size_t)last, first, end))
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
    upk_box_search search = {sprites->groups.at, pick->painter.reach,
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
