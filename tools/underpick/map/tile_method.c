/* The method `tile`. Layers may be offset from each other, so the grid is asked once for each, and
 * the filled cells that it finds are ranked together as a patch of fragments. */
#include "map/layout.h"
#include "method.h"

#include <stdlib.h>

typedef struct tile_picker {
    const tool_map *map;
    upk_grid *grid;
    upk_fragment *found;
    size_t found_count;
} tile_picker;

/* Whether a higher layer fills the very same cell. */
static bool is_covered(const tool_map *map, const map_layer *layer, upk_ivec2 cell)
{
    for (const map_layer *above = layer + 1; above < map->layers + map->layer_count; above++)
        if (above->kind == MAP_TILES && above->origin.x == layer->origin.x &&
            above->origin.y == layer->origin.y && map_draw_at(map, above, cell))
            return true;
    return false;
}

/* The library's grids are not skewed, so an oblique map is an upright one under a camera that is.
 * The view points at the matrices. */
static void skew_view(upk_view *view, upk_vec2 shear, float matrices[2][16])
{
    double zoom = view->zoom > 0 ? view->zoom : 1, area = 1 - shear.x * shear.y;
    upk_vec2 window = view->window.x > 0 ? view->window : (upk_vec2){view->width, view->height};
    matrix camera = matrix_identity(), projection = matrix_translation((upk_vec3){-1, 1});
    camera.m[1] = shear.y;
    camera.m[4] = shear.x;
    projection.m[0] = 2 * zoom / window.x;
    projection.m[5] = -2 * zoom / window.y;
    projection.m[10] = -1;
    matrix_narrow(camera, matrices[0]);
    matrix_narrow(projection, matrices[1]);
    upk_vec3 corner = view->origin;
    *view = (upk_view){
        view->width,
        view->height,
        view->window,
        .view_matrix = matrices[0],
        .projection = matrices[1],
        .clip = UPK_CLIP_GL,
        .origin = {(corner.x - shear.x * corner.y) / area, (corner.y - shear.y * corner.x) / area}};
}

static upk_status search_layer(tile_picker *self, const map_layer *layer, upk_view view,
                               upk_query query, upk_result *cells)
{
    view.origin.x -= layer->origin.x;
    view.origin.y -= layer->origin.y;
    upk_vec2 shear = layout_shear(&self->map->layout);
    float matrices[2][16];
    if (shear.x != 0 || shear.y != 0)
        skew_view(&view, shear, matrices);
    query.max_hits = 0;
    upk_status status = upk_grid_pick_cells(self->grid, &view, &query, cells);
    for (size_t rank = 0; rank < upk_result_count(cells); rank++) {
        const upk_hit *hit = upk_result_hit(cells, rank);
        const map_draw *draw = map_draw_at(self->map, layer, hit->cell);
        if (!draw || (!query.through && is_covered(self->map, layer, hit->cell)))
            continue;
        upk_id id = map_id(self->map, draw);
        self->found = grow(self->found, self->found_count, sizeof *self->found);
        self->found[self->found_count++] = (upk_fragment){{(uint32_t)id},
                                                          map_depth(id),
                                                          UPK_NO_PRIMITIVE,
                                                          .column = (uint16_t)hit->pixel.x,
                                                          .row = (uint16_t)hit->pixel.y};
    }
    return status;
}

static bool answer(void *state, const upk_view *view, const upk_query *query, upk_result *result,
                   failure *why)
{
    tile_picker *self = state;
    const tool_map *map = self->map;
    self->found_count = 0;
    for (size_t i = 0; i < map->layer_count; i++)
        if (map->layers[i].kind == MAP_TILES && map->layers[i].count &&
            !method_succeeded(search_layer(self, &map->layers[i], *view, *query, result), why))
            return false;

    /* In an area, one fragment stands for a whole cell, so it must not hide another. */
    upk_query ranking = *query;
    ranking.through |= query->shape != UPK_SHAPE_POINT;
    upk_patch patch = {{0, 0, view->width, view->height},
                       .fragments = self->found,
                       .fragment_count = self->found_count};
    return method_succeeded(upk_patch_pick(&patch, view, &ranking, result), why);
}

static void close_picker(void *state)
{
    tile_picker *self = state;
    upk_grid_destroy(self->grid);
    free(self->found);
    free(self);
}

static void *open_picker(const method_desc *desc, failure *why)
{
    tile_picker *self = allocate(1, sizeof *self);
    self->map = &desc->document->map;
    upk_grid_desc grid = layout_grid(&self->map->layout);
    if (method_succeeded(upk_grid_create(&grid, &self->grid), why))
        return self;
    close_picker(self);
    return NULL;
}

const tool_method map_tile_method = {.name = "tile",
                                     .kind = DOCUMENT_MAP,
                                     .sees_through = true,
                                     .open = open_picker,
                                     .close = close_picker,
                                     .answer = answer};
