/* Meshes of lines, and of points. A point is treated as a line from a vertex to itself, drawn with
 * a square pen. */
#include "base/checks.h"
#include "shapes/mesh.h"

static bool draw_strokes(void *context, const uint32_t *items, uint32_t count)
{
    UPK_COUNT(primitives, count);
    const upk_mesh_drawing *drawing = context;
    const upk_placed *placed = drawing->placed;
    upk_raster *raster = drawing->raster;
    int last = (int)placed->shape->corner_count - 1;

    upk_primitive stroke = {.keeps = upk_mesh_has_holes(placed) ? upk_mesh_keeps : NULL, placed};
    for (uint32_t i = 0; i < count; i++) {
        upk_vec3 corners[3];
        upk_read_corners(placed->shape, items[i], corners);
        for (int end = 0; end <= last; end++)
            stroke.corners[end] = upk_project(drawing->lens, corners[end]);
        double half = upk_shape_half_width(placed->shape, raster->camera, stroke.corners[0].t);
        stroke.sample.slack = upk_taxicab_length(upk_corners_rounding(placed, corners));
        stroke.sample.primitive = items[i];
        if (!upk_draw_stroke(raster, &stroke, 0, last, last ? UPK_PEN_ROUND : UPK_PEN_SQUARE,
                             half) ||
            (raster->touching && !upk_draw_stroke(raster, &stroke, 0, last, UPK_PEN_SQUARE, 0.5)))
            return false;
    }
    return true;
}

static bool rasterise_strokes(const upk_placed *placed, const upk_lens *lens, upk_raster *raster)
{
    upk_mesh_drawing drawing = upk_mesh_start_drawing(placed, lens, raster);
    return upk_mesh_rasterise(&drawing, draw_strokes, &drawing);
}

/* The point of the line that appears nearest to the probe on screen. */
static void locate_on_stroke(const upk_placed *placed, const upk_probe *probe, uint32_t primitive,
                             upk_contact *contact)
{
    upk_vec3 corners[3];
    upk_read_corners(placed->shape, primitive, corners);
    *contact = (upk_contact){.slack = upk_taxicab_length(upk_corners_rounding(placed, corners)),
                             .primitive = primitive};
    upk_lens lens = upk_placed_lens(placed, probe->camera);
    upk_stroke stroke;
    if (placed->shape->corner_count > 1 &&
        upk_stroke_init(&stroke, upk_project(&lens, corners[0]), upk_project(&lens, corners[1]))) {
        double share = upk_closest_on_segment(stroke.pixels[0], stroke.pixels[1],
                                              (upk_vec3){probe->at.x, probe->at.y});
        contact->weights.x = upk_stroke_weight(&stroke, share, &contact->t);
    }
    contact->point = upk_placed_point(placed, upk_blend(corners, contact->weights));
    contact->t = upk_row_at(probe->t, contact->point);
}

static upk_status init_strokes(upk_shape_data *mesh, const upk_allocator *allocator,
                               size_t *bad_entry)
{
    mesh->corner_count = mesh->kind->dimension == UPK_LINES ? 2 : 1;
    return upk_mesh_init(mesh, allocator, bad_entry);
}

#define STROKE_KIND(its_dimension)                                                                 \
    {                                                                                              \
        .dimension = (its_dimension), .init = init_strokes, .refit = upk_mesh_refit,               \
        .refit_vertices = upk_mesh_refit_vertices, .sweep = upk_mesh_sweep,                        \
        .rasterise = rasterise_strokes, .find_any_point = upk_mesh_find_any_point,                 \
        .is_within = upk_mesh_is_within, .locate = locate_on_stroke,                               \
        .describe = upk_mesh_describe, .sweep_primitives = upk_mesh_sweep_primitives,              \
        .read_vertices = upk_mesh_read_vertices, .read_positions = upk_mesh_read_positions         \
    }

const upk_shape_kind upk_lines_kind = STROKE_KIND(UPK_LINES);
const upk_shape_kind upk_points_kind = STROKE_KIND(UPK_POINTS);
