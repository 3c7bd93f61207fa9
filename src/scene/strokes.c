/* Rasterises lines and points, which have their width on screen. */
#include "scene/nearest.h"
#include "scene/plot.h"

static upk_projected mix_projected(upk_projected a, upk_projected b, double weight)
{
    return (upk_projected){a.x + (b.x - a.x) * weight, a.y + (b.y - a.y) * weight,
                           a.z + (b.z - a.z) * weight, a.w + (b.w - a.w) * weight,
                           a.t + (b.t - a.t) * weight};
}

bool upk_stroke_init(upk_stroke *stroke, upk_projected a, upk_projected b)
{
    const double inside[2][2] = {{a.z, b.z}, {a.w - a.z, b.w - b.z}};
    double first = 0, last = 1;
    for (int plane = 0; plane < 2; plane++) {
        double at_a = inside[plane][0], at_b = inside[plane][1];
        if (at_a < 0 && at_b < 0)
            return false;
        if (at_a < 0)
            first = UPK_MAX(first, at_a / (at_a - at_b));
        if (at_b < 0)
            last = UPK_MIN(last, at_a / (at_a - at_b));
    }
    *stroke = (upk_stroke){{mix_projected(a, b, first), mix_projected(a, b, last)},
                           .weights = {first, last}};
    for (int i = 0; i < 2; i++)
        stroke->pixels[i] = (upk_vec3){stroke->ends[i].x / stroke->ends[i].w,
                                       stroke->ends[i].y / stroke->ends[i].w};
    return first <= last && stroke->ends[0].w > 0 && stroke->ends[1].w > 0;
}

double upk_stroke_weight(const upk_stroke *stroke, double share, double *t)
{
    const upk_projected *ends = stroke->ends;
    double weight = share * ends[0].w / (share * ends[0].w + (1 - share) * ends[1].w);
    *t = ends[0].t + (ends[1].t - ends[0].t) * weight;
    return stroke->weights[0] + (stroke->weights[1] - stroke->weights[0]) * weight;
}

/* Narrows the shares from `first` to `last` to where a + share * (b - a) is within `half` of c. */
static void cut_shares(double a, double b, double c, double half, double *first, double *last)
{
    double one = (c - half - a) / (b - a), other = (c + half - a) / (b - a);
    if (a == b) {
        *last = a > c - half && a <= c + half ? *last : -1;
    } else {
        *first = UPK_MAX(*first, UPK_MIN(one, other));
        *last = UPK_MIN(*last, UPK_MAX(one, other));
    }
}

bool upk_draw_stroke(upk_raster *raster, uint32_t primitive, const upk_projected *corners, int from,
                     int to, double half)
{
    static const upk_vec3 corner_weights[3] = {{0, 0}, {1, 0}, {0, 1}};
    upk_stroke stroke;
    if (!upk_stroke_init(&stroke, corners[from], corners[to]))
        return true;
    upk_vec3 a = stroke.pixels[0], b = stroke.pixels[1];
    upk_irect rect = upk_centres_around(raster->rect, stroke.ends, 2, half);
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        double first = 0, last = 1;
        cut_shares(a.y, b.y, y + 0.5, half, &first, &last);
        double x0 = a.x + first * (b.x - a.x), x1 = a.x + last * (b.x - a.x);
        upk_irect row = upk_centres_between(rect, (upk_vec2){UPK_MIN(x0, x1) - half, 0},
                                            (upk_vec2){UPK_MAX(x0, x1) + half - 1e-9, 0});
        for (int x = row.x; first <= last && x < row.x + row.width; x++) {
            double t, share = upk_nearest_on_segment(a, b, (upk_vec3){x + 0.5, y + 0.5});
            upk_vec3 at =
                upk_step(corner_weights[from], upk_sub(corner_weights[to], corner_weights[from]),
                         upk_stroke_weight(&stroke, share, &t));
            if (t <= upk_pixel_at(raster, x, y)->t &&
                upk_surface_counts(&raster->placed, primitive, (upk_vec2){at.x, at.y}) &&
                !upk_plot_pixel(raster, x, y, t, primitive))
                return false;
        }
    }
    return true;
}

bool upk_draw_strokes(void *context, const uint32_t *items, uint32_t count)
{
    upk_raster *raster = context;
    const upk_shape_data *mesh = raster->placed.shape;
    double half = raster->touching ? UPK_MAX(mesh->desc.width / 2.0, 0.5) : mesh->desc.width / 2.0;
    for (uint32_t i = 0; i < count; i++) {
        upk_projected ends[2];
        for (uint32_t end = 0; end < mesh->corners; end++)
            ends[end] = upk_project(&raster->lens, upk_corner(mesh, items[i], end));
        if (!upk_draw_stroke(raster, items[i], ends, 0, (int)mesh->corners - 1, half))
            return false;
    }
    return true;
}
