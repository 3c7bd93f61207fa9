#include "shapes/facets.h"

#include "shapes/mesh.h"

void upk_read_facets(const upk_placed *placed, const uint32_t *primitives, uint32_t count,
                     upk_facet *facets)
{
    const upk_shape_data *shape = placed->shape;
    uint32_t corners = shape->corner_count, vertices[UPK_MOST_CORNERS * UPK_TREE_BATCH];
    upk_vec3 positions[UPK_MOST_CORNERS * UPK_TREE_BATCH];
    shape->kind->read_vertices(shape, primitives, count, vertices);
    shape->kind->read_positions(shape, vertices, count * corners, positions);
    for (uint32_t i = 0; i < count; i++) {
        facets[i].primitive = primitives[i];
        facets[i].corner_count = corners;
        for (uint32_t corner = 0; corner < corners; corner++) {
            facets[i].vertices[corner] = vertices[i * corners + corner];
            facets[i].corners[corner] = positions[i * corners + corner];
        }
    }
}

upk_vec3 upk_facet_centre(const upk_facet *facet)
{
    upk_vec3 sum = facet->corners[0];
    for (uint32_t i = 1; i < facet->corner_count; i++)
        sum = upk_add(sum, facet->corners[i]);
    double count = facet->corner_count;
    return (upk_vec3){sum.x / count, sum.y / count, sum.z / count};
}

bool upk_facet_is_culled(const upk_placed *placed, const upk_camera *camera, const upk_facet *facet)
{
    if (!placed->culled || facet->corner_count < 3)
        return false;
    upk_vec3 normal;
    return !upk_triangle_normal(placed, facet->corners, &normal) ||
           upk_placed_culls(
               placed, normal,
               upk_camera_towards(camera, upk_placed_point(placed, facet->corners[0])));
}

/* One triangle of a facet's fan. */
typedef struct facet_drawing {
    upk_primitive triangle; /* first, so that complete_part can find the rest */
    const upk_placed *placed;
    const upk_lens *lens;
    const upk_camera *camera;
    upk_vec3 corners[3];
} facet_drawing;

static bool complete_part(upk_primitive *triangle)
{
    const facet_drawing *it = (const facet_drawing *)triangle;
    return upk_complete_triangle(it->placed, it->lens, it->camera, it->corners, triangle);
}

static bool part_keeps(const void *drawing, uint32_t primitive, upk_vec2 weights)
{
    const facet_drawing *it = drawing;
    const upk_placed *placed = it->placed;
    return placed->shape->kind->takes_cut_outs
               ? upk_mesh_keeps(placed, primitive, weights)
               : upk_clip_leaves(placed, upk_placed_point(placed, upk_blend(it->corners, weights)));
}

/* All of the raster's rect if a corner is not in front of the eye. */
static upk_footprint footprint_of_part(const upk_raster *raster, const upk_projected corners[3])
{
    upk_vec2 least = {INFINITY, INFINITY}, most = {-INFINITY, -INFINITY};
    double nearest = UPK_MIN(UPK_MIN(corners[0].t, corners[1].t), corners[2].t);
    for (const upk_projected *it = corners; it < corners + 3; it++) {
        if (!(it->w > 0))
            return (upk_footprint){raster->rect, nearest};
        upk_vec2 at = {it->x / it->w, it->y / it->w};
        least = (upk_vec2){UPK_MIN(at.x, least.x), UPK_MIN(at.y, least.y)};
        most = (upk_vec2){UPK_MAX(at.x, most.x), UPK_MAX(at.y, most.y)};
    }
    double margin = upk_raster_reach(raster) + UPK_PIXEL_MARGIN;
    return (upk_footprint){upk_centres_between(raster->rect, least, most, margin), nearest};
}

bool upk_draw_facet(const upk_placed *placed, const upk_lens *lens, upk_raster *raster,
                    const upk_facet *facet)
{
    facet_drawing it = {{.sample.primitive = facet->primitive,
                         .keeps = upk_mesh_has_holes(placed) ? part_keeps : NULL,
                         &it,
                         complete_part},
                        placed,
                        lens,
                        raster->camera};
    for (uint32_t last = 2; last < facet->corner_count; last++) {
        for (uint32_t i = 0; i < 3; i++) {
            it.corners[i] = facet->corners[i ? last - 2 + i : 0];
            it.triangle.corners[i] = upk_project(lens, it.corners[i]);
        }
        upk_footprint footprint = footprint_of_part(raster, it.triangle.corners);
        if (upk_raster_shows(raster, footprint) &&
            !upk_draw_triangle(raster, &it.triangle, footprint.rect))
            return false;
    }
    return true;
}
