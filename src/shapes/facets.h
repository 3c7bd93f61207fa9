/* A *facet* is a primitive of any kind that has elements: a point, a line, a triangle, or the side
 * of a box. */
#ifndef UPK_SHAPES_FACETS_H
#define UPK_SHAPES_FACETS_H

#include "shapes/placed.h"

enum {
    UPK_MOST_CORNERS = 4
};

typedef struct upk_facet {
    uint32_t primitive, corner_count;
    uint32_t vertices[UPK_MOST_CORNERS];
    upk_vec3 corners[UPK_MOST_CORNERS]; /* in the geometry's own space */
} upk_facet;

/* Up to UPK_TREE_BATCH of them. */
void upk_read_facets(const upk_placed *placed, const uint32_t *primitives, uint32_t count,
                     upk_facet *facets);

/* The mean of its corners. */
upk_vec3 upk_facet_centre(const upk_facet *facet);

bool upk_facet_is_culled(const upk_placed *placed, const upk_camera *camera,
                         const upk_facet *facet);

/* Rasterises a facet that is a face. False if the raster's plot callback stopped the drawing. */
bool upk_draw_facet(const upk_placed *placed, const upk_lens *lens, upk_raster *raster,
                    const upk_facet *facet);

#endif
