/* Finds the objects that are visible within a radius or an area, one tile at a time.
 *
 * The answer is a set of ids and not a picture, so most pixels never need to be drawn. A few rays
 * find nearly every visible object, which is then *settled* (see regions.h). Settled objects are
 * put aside, and are drawn only where they might hide one that is not settled. */
#include "scene/contest.h"
#include "scene/regions.h"
#include "scene/tile.h"

enum {
    MOST_IN_LINE = 512,
    MOST_PUT_ASIDE = 128,
    KNOWN_SETTLED = 256,
    PIXELS_A_RAY = 128,
    MOST_RAYS = 96, /* at one instance, in one tile */
    MOST_OCCLUDERS = 8,
    FREE_FAILURES = 3,
    FEW_NEARBY = 256 /* with more loose instances than this, rays are too slow */
};

typedef struct visible_pick {
    upk_tile tile;
    const upk_region *region;
    double searched;
    void *memory; /* for the tile's arrays */
    uint32_t known_settled[KNOWN_SETTLED];

    /* In this tile. */
    upk_sort_item in_line[2 * MOST_IN_LINE];
    uint32_t in_line_count;
    uint32_t put_aside[MOST_PUT_ASIDE], put_aside_count;
    bool any_unsettled;
    int credit; /* rays are tried only while they have mostly succeeded */
} visible_pick;

/* Caches upk_is_settled, since neighbouring pixels keep asking about the same few slots. An empty
 * pixel counts as settled. */
static inline bool is_settled(visible_pick *pick, uint32_t slot)
{
    if (slot == UPK_NO_SLOT)
        return true;
    uint32_t *known = &pick->known_settled[slot % KNOWN_SETTLED];
    if (*known != slot && upk_is_settled(pick->tile.search, slot, pick->searched))
        *known = slot;
    return *known == slot;
}

static void offer_pixel(const visible_pick *pick, upk_ivec2 pixel, uint32_t slot, double t,
                        uint32_t primitive)
{
    const upk_search *search = pick->tile.search;
    upk_collect(search->result, &(upk_candidate){upk_search_role(search, slot),
                                                 upk_region_offset(pick->region, pixel.x, pixel.y),
                                                 t, pixel, slot, primitive});
}

/* The depth buffer */

/* Until this is called, the raster knows only which pixels the region holds. */
static void open_tile(visible_pick *pick)
{
    if (!pick->tile.raster.limits.at)
        upk_tile_open(&pick->tile, pick->memory);
}

static void draw_within(visible_pick *pick, uint32_t slot, upk_irect part)
{
    upk_footprint footprint;
    if (!upk_tile_take(&pick->tile, slot, &footprint))
        return;
    footprint.rect = upk_irect_overlap(part, footprint.rect);
    upk_tile_draw_surface(&pick->tile, footprint);
}

static void draw_those_put_aside(visible_pick *pick, upk_irect part)
{
    open_tile(pick);
    for (uint32_t i = 0; i < pick->put_aside_count; i++)
        draw_within(pick, pick->put_aside[i], part);
    pick->put_aside_count = 0;
}

/* Rays */

/* Casts rays spread over the current instance until one hits it. If none does, draws the instances
 * that they hit instead, which most likely hide it. */
static bool settle_by_rays(visible_pick *pick, upk_footprint in_tile)
{
    upk_tile *tile = &pick->tile;
    const upk_search *search = tile->search;
    uint32_t slot = tile->slot, occluders[MOST_OCCLUDERS], occluder_count = 0;
    upk_irect rect =
        upk_placed_footprint(&tile->placed, &tile->lens, &tile->raster, pick->region->rect).rect;
    size_t count = UPK_MIN(1 + upk_irect_area(rect) / PIXELS_A_RAY, (size_t)MOST_RAYS);

    /* The middle first, and then Roberts's R2 sequence, from another point of it in each tile. */
    upk_vec2 at = {0.5, 0.5};
    size_t skipped = (size_t)in_tile.rect.x + 7 * (size_t)in_tile.rect.y;
    for (size_t i = 0; i < count; i++) {
        upk_ivec2 pixel = {rect.x + (int)(at.x * rect.width), rect.y + (int)(at.y * rect.height)};
        at = (upk_vec2){0.7548776662466927 * (double)(skipped + i),
                        0.5698402909980532 * (double)(skipped + i)};
        at = (upk_vec2){at.x - (int)at.x, at.y - (int)at.y};
        upk_probe probe;
        upk_found found;
        if (!upk_region_holds(pick->region, pixel.x, pixel.y) ||
            !upk_probe_of_pixel(&probe, search->camera, pixel) ||
            !upk_find_at_pixel(search, &probe, &found) || found.contact.on_edge)
            continue;
        offer_pixel(pick, pixel, found.slot, found.contact.t, found.contact.primitive);
        if (is_settled(pick, slot))
            return true;

        int rank = upk_rank_of(search->scene, found.slot);
        bool wanted = upk_dimension_of_rank(rank) == UPK_SURFACES && rank >= UPK_RANK_NOT_ON_TOP &&
                      occluder_count < MOST_OCCLUDERS;
        for (uint32_t j = 0; j < occluder_count; j++)
            wanted &= occluders[j] != found.slot;
        if (wanted)
            occluders[occluder_count++] = found.slot;
    }
    open_tile(pick);
    for (uint32_t i = 0; i < occluder_count; i++)
        draw_within(pick, occluders[i], in_tile.rect);
    return false;
}

/* Surfaces */

static void put_aside(visible_pick *pick, uint32_t slot)
{
    if (pick->put_aside_count == MOST_PUT_ASIDE)
        draw_those_put_aside(pick, pick->tile.raster.rect);
    pick->put_aside[pick->put_aside_count++] = slot;
}

static void meet_surface(visible_pick *pick, uint32_t slot)
{
    upk_tile *tile = &pick->tile;
    upk_footprint footprint;
    if (is_settled(pick, slot)) {
        put_aside(pick, slot);
        return;
    }
    if (!upk_tile_take(tile, slot, &footprint))
        return;

    if (pick->credit > 0 && settle_by_rays(pick, footprint)) {
        pick->credit++;
        put_aside(pick, slot);
        return;
    }
    pick->credit -= 2;
    if (pick->credit <= 0)
        draw_those_put_aside(pick, tile->raster.rect);
    if (tile->slot == slot ? upk_raster_shows(&tile->raster, footprint)
                           : upk_tile_take(tile, slot, &footprint)) {
        upk_tile_draw_surface(tile, footprint);
        pick->any_unsettled = true;
    }
}

static void meet_those_in_line(visible_pick *pick)
{
    upk_sort(pick->in_line, pick->in_line_count);
    for (uint32_t i = 0; i < pick->in_line_count; i++)
        meet_surface(pick, pick->in_line[i].index);
    pick->in_line_count = 0;
}

/* Queues an instance to be sorted by depth. A BVH gives only a rough front-to-back order, and
 * drawing out of order causes overdraw. */
static bool put_in_line(void *context, uint32_t slot)
{
    visible_pick *pick = context;
    const upk_camera *camera = pick->tile.raster.camera;
    const upk_index *index = &pick->tile.search->scene->index;
    double nearest = upk_row_at(camera->t, upk_sub(upk_index_centre(index, slot), camera->origin)) -
                     index->reaches.at[slot].radius;
    UPK_PREFETCH(&index->extents.at[slot]);
    pick->in_line[pick->in_line_count++] = (upk_sort_item){upk_sort_key(nearest) >> 36, slot};
    if (upk_has_few_pixels(&pick->tile.raster) || pick->in_line_count == MOST_IN_LINE)
        meet_those_in_line(pick);
    return true;
}

/* Closes the pixels that show no unsettled object, and returns a rect around the others. */
static upk_irect close_settled_pixels(visible_pick *pick)
{
    const upk_tile *tile = &pick->tile;
    upk_irect rect = tile->raster.rect;
    upk_ivec2 least = {rect.x + rect.width, rect.y + rect.height}, most = {rect.x, rect.y};
    uint32_t last = UPK_NO_SLOT;
    bool settled = true;
    size_t pixel = 0;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++, pixel++) {
            if (tile->slots[pixel] != last) {
                last = tile->slots[pixel];
                settled = is_settled(pick, last);
            }
            if (settled) {
                tile->raster.limits.at[pixel] = -INFINITY;
            } else {
                least = (upk_ivec2){UPK_MIN(least.x, x), UPK_MIN(least.y, y)};
                most = (upk_ivec2){UPK_MAX(most.x, x + 1), y + 1};
            }
        }
    }
    return (upk_irect){least.x, least.y, most.x - least.x, most.y - least.y};
}

static void offer_owners(visible_pick *pick)
{
    const upk_tile *tile = &pick->tile;
    upk_irect rect = tile->raster.rect;
    uint32_t last = UPK_NO_SLOT;
    bool settled = true;
    size_t pixel = 0;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++, pixel++) {
            if (tile->slots[pixel] != last) {
                last = tile->slots[pixel];
                settled = is_settled(pick, last);
            }
            if (!settled) {
                const upk_owner *owner = &tile->owners[pixel];
                offer_pixel(pick, (upk_ivec2){x, y}, last, owner->t, owner->primitive);
                settled = pick->region->is_area;
            }
        }
    }
}

/* Strokes, and what is on top */

static bool changes_nothing(void *context, uint32_t slot)
{
    visible_pick *pick = context;
    return !pick->any_unsettled && is_settled(pick, slot);
}

/* Whether any stroke or on-top instance could be a new hit, or could hide one. */
static bool overlay_matters(visible_pick *pick)
{
    upk_raster unhidden = {pick->tile.raster.camera, pick->tile.raster.rect, .region = pick->region,
                           .held = true};
    return !upk_search_screen(pick->tile.search,
                              UPK_ALL_GROUPS & ~(UPK_SURFACE_GROUPS << UPK_MAIN_LEVEL),
                              &(upk_screen_sweep){&unhidden, changes_nothing, NULL, pick});
}

static void collect_tile(visible_pick *pick, upk_irect rect)
{
    upk_tile *tile = &pick->tile;
    const upk_search *search = tile->search;
    tile->raster = (upk_raster){search->camera, rect, .region = pick->region, .held = true};
    pick->in_line_count = pick->put_aside_count = 0;
    pick->any_unsettled = false;
    pick->credit =
        pick->region->is_area && search->nearby_count <= FEW_NEARBY ? 2 * FREE_FAILURES : 0;
    upk_search_screen(search, UPK_SURFACE_GROUPS << UPK_MAIN_LEVEL,
                      &(upk_screen_sweep){&tile->raster, put_in_line, NULL, pick});
    meet_those_in_line(pick);

    if (overlay_matters(pick)) {
        draw_those_put_aside(pick, rect);
        upk_tile_draw_strokes(tile, UPK_MAIN_LEVEL);
        if (upk_has_any_on_top(search))
            upk_tile_draw_top(tile);
    } else if (!pick->any_unsettled) {
        return;
    } else if (pick->put_aside_count) {
        upk_irect unsettled = close_settled_pixels(pick);
        if (upk_irect_is_empty(unsettled))
            return;
        draw_those_put_aside(pick, unsettled);
    }
    offer_owners(pick);
}

void upk_collect_visible(const upk_search *search, const upk_region *region, double searched)
{
    visible_pick pick; /* not cleared, since each tile sets the rest */
    pick.tile.search = search;
    pick.region = region;
    pick.searched = searched;
    memset(pick.known_settled, 0xFF, sizeof pick.known_settled);
    pick.memory = upk_tile_memory(search->result, region);
    for (upk_irect tile = {0}; pick.memory && upk_next_tile(region, &tile);)
        collect_tile(&pick, tile);
}
