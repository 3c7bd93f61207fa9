/* Finds the faces that are visible at pixels. Each tile is drawn once for its depths, and again to
 * find the faces that tie with them, so that two coplanar faces both count. */
#include "result/elements.h"
#include "scene/elements.h"
#include "scene/spots.h"
#include "scene/tile.h"

enum {
    KNOWN_FACES = 256
};

typedef struct face_pick {
    upk_tile tile; /* first, so that a plot callback can cast it back to the pick */
    const upk_outline *outline;
    uint64_t known[KNOWN_FACES]; /* a cache of recently found pairs */
} face_pick;

static bool plot_face(upk_raster *raster, const upk_sample *sample)
{
    face_pick *pick = (face_pick *)raster;
    const upk_tile *tile = &pick->tile;
    uint64_t pair = upk_pair_of(tile->slot, sample->primitive),
             *known = &pick->known[sample->primitive % KNOWN_FACES];
    size_t pixel = upk_limit_index(&raster->limits, sample->x, sample->y);
    const upk_owner *owner = &tile->owners[pixel];
    if (*known == pair || tile->slots[pixel] == UPK_NO_SLOT ||
        (sample->t > owner->t &&
         !upk_depths_tie(sample->t, owner->t, sample->slack + owner->slack)))
        return true;
    *known = pair;
    if (tile->search->query->inside) {
        upk_facet facet;
        upk_read_facets(&tile->placed, &sample->primitive, 1, &facet);
        if (!upk_facet_is_inside(pick->outline, &tile->lens, &facet))
            return true;
    }
    upk_collect_pair(tile->search->result, pair);
    return true;
}

static bool draw_faces_again(void *context, uint32_t slot)
{
    upk_tile *tile = context;
    upk_footprint footprint;
    tile->raster.plot = plot_face;
    if (upk_search_wants(tile->search, slot) && upk_tile_take(tile, slot, &footprint))
        upk_tile_draw(tile, footprint.rect);
    return true;
}

static void pair_faces_of_tile(upk_tile *tile)
{
    for (int level = UPK_TOP_LEVEL; level <= UPK_MAIN_LEVEL; level += UPK_GROUPS_A_LEVEL) {
        if (!(tile->search->scene->index.used_groups >> level & UPK_SURFACE_GROUPS))
            continue;
        upk_tile_draw_surfaces(tile, level);
        upk_search_screen(tile->search, UPK_SURFACE_GROUPS << level,
                          &(upk_screen_sweep){&tile->raster, draw_faces_again, NULL, tile});
        for (size_t pixel = 0; level == UPK_TOP_LEVEL && pixel < upk_irect_area(tile->raster.rect);
             pixel++)
            if (tile->slots[pixel] != UPK_NO_SLOT)
                tile->raster.limits.at[pixel] = -INFINITY;
    }
}

void upk_pair_faces_shown(const upk_search *search, const upk_region *region,
                          const upk_outline *outline)
{
    face_pick pick = {{.search = search}, outline};
    memset(pick.known, 0xFF, sizeof pick.known);
    void *memory = upk_tile_memory(search->result, region);
    for (upk_irect rect = {0}; memory && upk_next_tile(region, &rect);) {
        pick.tile.raster = (upk_raster){search->camera, rect, .region = region, .held = true};
        upk_tile_open(&pick.tile, memory);
        pair_faces_of_tile(&pick.tile);
    }
}
