/* A line or a point is tested for occlusion at its own position, and not at the pixel's centre. At
 * pixel centres, a surface that it lies on would hide half of its width, and in an inner corner all
 * of it. */
#include "scene/tile.h"

#include "scene/contest.h"

/* A stroke may be lying on a pixel's surface if their depths differ by no more than the surface's
 * slope gives over the distance between them, as with a polygon offset. To allow for creases, each
 * pixel of that distance adds this many pixel widths of depth. */
#define CREASE_DEPTH 16

enum {
    FEW_PIXELS = 16 /* this few are not worth testing one by one against a bounding sphere */
};

bool upk_next_tile(const upk_region *region, upk_irect *tile)
{
    upk_irect rect = region->rect;
    upk_ivec2 at =
        tile->width ? (upk_ivec2){tile->x + UPK_TILE_SIZE, tile->y} : (upk_ivec2){rect.x, rect.y};
    for (; at.y < rect.y + rect.height; at.y += UPK_TILE_SIZE, at.x = rect.x) {
        for (; at.x < rect.x + rect.width; at.x += UPK_TILE_SIZE) {
            *tile = upk_irect_overlap((upk_irect){at.x, at.y, UPK_TILE_SIZE, UPK_TILE_SIZE}, rect);
            if (upk_region_has_any(region, *tile, true))
                return true;
        }
    }
    return false;
}

void *upk_tile_memory(upk_result *result, const upk_region *region)
{
    size_t pixels = (size_t)UPK_MIN(region->rect.width, (int)UPK_TILE_SIZE) *
                    (size_t)UPK_MIN(region->rect.height, (int)UPK_TILE_SIZE);
    size_t limits = pixels + UPK_LIMIT_PADDING + (size_t)UPK_TILE_BLOCKS * UPK_TILE_BLOCKS;
    return upk_result_scratch(result, UPK_SCRATCH_PIXELS, 1,
                              limits * sizeof(double) +
                                  pixels * (2 * sizeof(upk_owner) + sizeof(uint32_t)));
}

void upk_tile_open(upk_tile *tile, void *memory)
{
    const upk_region *region = tile->raster.region;
    upk_depth_limits *limits = &tile->raster.limits;
    upk_irect rect = tile->raster.rect;
    size_t pixels = upk_irect_area(rect);
    *limits = (upk_depth_limits){rect, memory};
    limits->blocks = limits->at + pixels + UPK_LIMIT_PADDING;
    tile->owners = (upk_owner *)(limits->blocks + (size_t)UPK_TILE_BLOCKS * UPK_TILE_BLOCKS);
    tile->surfaces = tile->owners + pixels;
    tile->slots = (uint32_t *)(tile->surfaces + pixels);
    UPK_COUNT(pixels, pixels / 16);

    /* Tiles are aligned to whole words of the region's bitmap. */
    static const double closed_or_open[2] = {-INFINITY, INFINITY};
    double *limit = limits->at;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = 0; x < rect.width; x += 32) {
            uint32_t word = upk_region_word(region, y, (rect.x - region->rect.x + x) / 32);
            for (int left = UPK_MIN(32, rect.width - x); left--; word >>= 1)
                *limit++ = closed_or_open[word & 1];
        }
    }
    memset(limit, 0, UPK_LIMIT_PADDING * sizeof *limit);
    memset(tile->slots, 0xFF, pixels * sizeof *tile->slots);
    upk_limits_forget_blocks(limits);
    /* The pixel under a point query has already been answered by a ray. */
    if (!region->is_area && upk_irect_holds(rect, region->at_x, region->at_y))
        limits->at[upk_limit_index(limits, region->at_x, region->at_y)] = -INFINITY;
}

bool upk_tile_take(upk_tile *tile, uint32_t slot, upk_footprint *footprint)
{
    const upk_camera *camera = tile->raster.camera;
    tile->slot = slot;
    tile->rank = upk_rank_of(tile->search->scene, slot);
    upk_place_in_view(&tile->placed, tile->search, slot);
    tile->lens = upk_placed_lens(&tile->placed, camera);
    *footprint = upk_placed_footprint(&tile->placed, &tile->lens, &tile->raster, tile->raster.rect);
    return upk_raster_shows(&tile->raster, *footprint);
}

void upk_tile_draw(upk_tile *tile, upk_irect part)
{
    upk_irect whole = tile->raster.rect;
    tile->raster.rect = part;
    tile->placed.shape->kind->rasterise(&tile->placed, &tile->lens, &tile->raster);
    tile->raster.rect = whole;
}

static inline void set_owner(upk_tile *tile, size_t pixel, const upk_sample *sample, double limit)
{
    tile->slots[pixel] = tile->slot;
    tile->owners[pixel] = (upk_owner){sample->t,
                                      (float)sample->slack,
                                      {sample->normal[0], sample->normal[1], sample->normal[2]},
                                      sample->primitive,
                                      tile->rank};
    tile->raster.limits.at[pixel] = limit;
}

static bool beats_owner(const upk_tile *tile, size_t pixel, const upk_sample *sample)
{
    const upk_owner *owner = &tile->owners[pixel];
    return upk_beats(tile->search,
                     (upk_contender){sample->t, sample->slack, tile->slot, sample->primitive},
                     (upk_contender){owner->t, owner->slack, tile->slots[pixel], owner->primitive});
}

/* Surfaces */

static bool plot_surface(upk_raster *raster, const upk_sample *sample)
{
    upk_tile *tile = (upk_tile *)raster;
    size_t pixel = upk_limit_index(&raster->limits, sample->x, sample->y);
    double limit = upk_tie_limit(sample->t, sample->slack);
    const upk_owner *owner = &tile->owners[pixel];
    if (raster->limits.at[pixel] == INFINITY || limit < owner->t - owner->slack ||
        beats_owner(tile, pixel, sample))
        set_owner(tile, pixel, sample, limit);
    return true;
}

void upk_tile_draw_surface(upk_tile *tile, upk_footprint footprint)
{
    const upk_index *index = &tile->search->scene->index;
    upk_sphere reach = index->reaches.at[tile->slot];
    upk_vec3 half = upk_widen(index->extents.at[tile->slot].half_size);
    bool is_round = reach.radius < 0.75 * upk_length(half);
    if (is_round && upk_irect_area(footprint.rect) > FEW_PIXELS) {
        upk_vec3 at = upk_sub(index->positions.at[tile->slot], tile->placed.base);
        footprint.rect = upk_raster_narrow(&tile->raster, footprint,
                                           upk_add(at, upk_widen(reach.centre)), reach.radius);
    }
    tile->raster.plot = plot_surface;
    if (!upk_irect_is_empty(footprint.rect))
        upk_tile_draw(tile, footprint.rect);
}

/* Strokes */

/* The width of a pixel in world units, at depth t. */
static double width_of_pixel(const upk_camera *camera, double t)
{
    return upk_taxicab_length(upk_step(camera->sight_dx.from, camera->sight_dx.along, t));
}

/* The greatest t at which a stroke that is `pixels` away could still be lying on this pixel's
 * surface. */
static double limit_for_strokes(const upk_camera *camera, const upk_owner *surface, upk_ivec2 pixel,
                                double pixels)
{
    if (surface->t == INFINITY)
        return INFINITY;
    upk_vec3 n = upk_widen(surface->normal);
    upk_line dx = camera->sight_dx, dy = camera->sight_dy;
    double rate = fabs(upk_dot(n, upk_camera_sight(camera, pixel.x + 0.5, pixel.y + 0.5).along));
    double turn = pixels * (fabs(upk_dot(n, dx.along)) + fabs(upk_dot(n, dy.along)));
    double shift = pixels * (fabs(upk_dot(n, dx.from)) + fabs(upk_dot(n, dy.from)));
    double t = upk_tie_limit(surface->t, surface->slack);
    if (turn + shift > 0)
        t = rate > turn ? (t * rate + shift) / (rate - turn) : INFINITY;
    return t < INFINITY ? t + CREASE_DEPTH * pixels * width_of_pixel(camera, t) : t;
}

/* Whether something of this rank could lose to a stroke that lies on it, even if the stroke is
 * behind it at this pixel. */
static bool may_lose_tie(const upk_tile *tile, int rank)
{
    return upk_dimension_of_rank(rank) != UPK_POINTS || tile->search->scene->had_decals;
}

static void make_room_for_strokes(void *context, double margin)
{
    upk_tile *tile = context;
    if (margin <= tile->margin)
        return;
    const upk_depth_limits *limits = &tile->raster.limits;
    int rank = tile->level == UPK_TOP_LEVEL ? 0 : UPK_RANK_NOT_ON_TOP;
    size_t pixel = 0;
    for (int y = limits->rect.y; y < limits->rect.y + limits->rect.height; y++) {
        for (int x = limits->rect.x; x < limits->rect.x + limits->rect.width; x++, pixel++) {
            const upk_owner *owner = &tile->owners[pixel];
            bool owned =
                tile->slots[pixel] != UPK_NO_SLOT && upk_ranks_share_level(owner->rank, rank);
            if (tile->margin < 0)
                tile->surfaces[pixel] = owned ? *owner : (upk_owner){INFINITY};
            if (owned && limits->at[pixel] > -INFINITY && may_lose_tie(tile, owner->rank))
                limits->at[pixel] =
                    limit_for_strokes(tile->raster.camera, owner, (upk_ivec2){x, y}, margin + 0.5);
        }
    }
    upk_limits_forget_blocks(limits);
    tile->margin = margin;
}

/* Casts a ray to the stroke's own position, to see whether a surface hides it. */
static bool place_is_visible(const upk_tile *tile, const upk_sample *sample)
{
    upk_probe probe;
    upk_found found;
    if (!upk_probe_of_sight(&probe, tile->raster.camera, sample->place.x, sample->place.y))
        return true;
    probe.end = UPK_MIN(probe.end, sample->t);
    if (!upk_find_first(tile->search, &probe, tile->level, &found))
        return true;
    upk_contact stroke = {sample->t, sample->slack, .point = upk_probe_point(&probe, sample->t)};
    return upk_height_over_plane(&stroke, &found.contact, probe.line.along) >= 0;
}

static bool shows_over_surface(const upk_tile *tile, const upk_owner *surface,
                               const upk_sample *sample)
{
    const upk_camera *camera = tile->raster.camera;
    upk_vec2 centre = {sample->x + 0.5, sample->y + 0.5};
    double pixels = fmax(fabs(sample->place.x - centre.x), fabs(sample->place.y - centre.y));
    if (sample->t - sample->slack >
        limit_for_strokes(camera, surface, (upk_ivec2){sample->x, sample->y}, pixels + 0.5))
        return false;

    upk_line sight = upk_camera_sight(camera, centre.x, centre.y),
             own = upk_camera_sight(camera, sample->place.x, sample->place.y);
    double height = upk_height_over_plane(
        &(upk_contact){sample->t, sample->slack, .point = upk_step(own.from, own.along, sample->t)},
        &(upk_contact){surface->t, surface->slack,
                       .point = upk_step(sight.from, sight.along, surface->t),
                       upk_widen(surface->normal)},
        sight.along);
    if (height == 0)
        return tile->rank < surface->rank;
    return (height > 0 && sample->t < surface->t) || place_is_visible(tile, sample);
}

static void locate_stroke(const upk_tile *tile, upk_contender stroke, upk_vec2 at,
                          upk_contact *contact)
{
    upk_placed placed;
    upk_probe probe;
    upk_probe_of_sight(&probe, tile->raster.camera, at.x, at.y);
    upk_place_on_probe(&placed, tile->search, stroke.slot, &probe);
    placed.shape->kind->locate(&placed, &probe, stroke.primitive, contact);
}

static bool point_lies_on_line(const upk_tile *tile, upk_contender point, upk_contender line)
{
    const upk_camera *camera = tile->raster.camera;
    upk_contact on_point, on_line;
    locate_stroke(tile, point, (upk_vec2){0}, &on_point);
    double w = upk_row_at(camera->w, on_point.point);
    locate_stroke(tile, line,
                  (upk_vec2){upk_row_at(camera->x, on_point.point) / w,
                             upk_row_at(camera->y, on_point.point) / w},
                  &on_line);
    return upk_length(upk_sub(on_point.point, on_line.point)) <= 4 * (point.slack + line.slack);
}

static bool beats_stroke(const upk_tile *tile, size_t pixel, const upk_sample *sample)
{
    const upk_owner *owner = &tile->owners[pixel];
    upk_dimension own = upk_dimension_of_rank(tile->rank);
    upk_contender it = {sample->t, sample->slack, tile->slot, sample->primitive},
                  other = {owner->t, owner->slack, tile->slots[pixel], owner->primitive};
    if (own != upk_dimension_of_rank(owner->rank) &&
        (own == UPK_POINTS ? point_lies_on_line(tile, it, other)
                           : point_lies_on_line(tile, other, it)))
        return tile->rank < owner->rank;
    return beats_owner(tile, pixel, sample);
}

static bool plot_stroke(upk_raster *raster, const upk_sample *sample)
{
    upk_tile *tile = (upk_tile *)raster;
    size_t pixel = upk_limit_index(&raster->limits, sample->x, sample->y);
    const upk_owner *owner = &tile->owners[pixel], *surface = &tile->surfaces[pixel];
    bool over_stroke = tile->slots[pixel] != UPK_NO_SLOT &&
                       upk_dimension_of_rank(owner->rank) != UPK_SURFACES &&
                       upk_ranks_share_level(owner->rank, tile->rank);
    if ((over_stroke && !beats_stroke(tile, pixel, sample)) ||
        (surface->t < INFINITY && !shows_over_surface(tile, surface, sample)))
        return true;

    double limit = upk_tie_limit(sample->t, sample->slack);
    if (may_lose_tie(tile, tile->rank))
        limit += CREASE_DEPTH * (tile->margin + 0.5) * width_of_pixel(raster->camera, sample->t);
    set_owner(tile, pixel, sample, UPK_MIN(limit, raster->limits.at[pixel]));
    return true;
}

static bool draw_stroke_instance(void *context, uint32_t slot)
{
    upk_tile *tile = context;
    upk_footprint footprint;
    if (upk_tile_take(tile, slot, &footprint))
        upk_tile_draw(tile, footprint.rect);
    return true;
}

void upk_tile_draw_strokes(upk_tile *tile, int level)
{
    tile->raster.plot = plot_stroke;
    tile->level = level;
    tile->margin = -1;
    upk_search_screen(
        tile->search, UPK_STROKE_GROUPS << level,
        &(upk_screen_sweep){&tile->raster, draw_stroke_instance, make_room_for_strokes, tile});
}

/* Levels */

static bool draw_surface_instance(void *context, uint32_t slot)
{
    upk_tile *tile = context;
    upk_footprint footprint;
    if (upk_tile_take(tile, slot, &footprint))
        upk_tile_draw_surface(tile, footprint);
    return true;
}

void upk_tile_draw_surfaces(upk_tile *tile, int level)
{
    upk_search_screen(tile->search, UPK_SURFACE_GROUPS << level,
                      &(upk_screen_sweep){&tile->raster, draw_surface_instance, NULL, tile});
}

void upk_tile_draw_top(upk_tile *tile)
{
    const upk_depth_limits *limits = &tile->raster.limits;
    for (size_t pixel = 0; pixel < upk_irect_area(limits->rect); pixel++)
        limits->at[pixel] = limits->at[pixel] > -INFINITY ? INFINITY : -INFINITY;
    upk_limits_forget_blocks(limits);
    upk_tile_draw_surfaces(tile, UPK_TOP_LEVEL);
    upk_tile_draw_strokes(tile, UPK_TOP_LEVEL);
}

static void draw_strokes_over(const upk_search *search, const upk_probe *probe, int level,
                              upk_found *found)
{
    upk_irect pixel = {(int)probe->at.x, (int)probe->at.y, 1, 1};
    double limits[1 + UPK_LIMIT_PADDING] = {INFINITY};
    uint32_t slot = found->slot;
    upk_owner owner, surface;
    if (slot != UPK_NO_SLOT) {
        owner = (upk_owner){found->contact.t, (float)found->contact.slack,
                            .rank = upk_rank_of(search->scene, slot)};
        upk_narrow_normal(found->contact.normal, owner.normal);
    }
    upk_tile tile; /* not cleared, since the rest is set as it is needed */
    tile.raster = (upk_raster){search->camera, pixel, {pixel, limits}};
    tile.search = search;
    tile.slots = &slot;
    tile.owners = &owner;
    tile.surfaces = &surface;
    upk_tile_draw_strokes(&tile, level);
    if (slot == found->slot)
        return;
    found->slot = slot;
    locate_stroke(&tile, (upk_contender){.slot = slot, owner.primitive}, probe->at,
                  &found->contact);
}

bool upk_find_at_pixel(const upk_search *search, const upk_probe *probe, upk_found *found)
{
    uint32_t used = search->scene->index.used_groups;
    found->slot = UPK_NO_SLOT;
    for (int level = UPK_TOP_LEVEL; level <= UPK_MAIN_LEVEL; level += UPK_GROUPS_A_LEVEL) {
        if (used >> level & UPK_SURFACE_GROUPS)
            upk_find_first(search, probe, level, found);
        if (used >> level & UPK_STROKE_GROUPS)
            draw_strokes_over(search, probe, level, found);
        if (found->slot != UPK_NO_SLOT)
            return true;
    }
    return false;
}
