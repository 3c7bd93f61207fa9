/* Rasterises lines and points, whose width is given on screen. */
#include "base/checks.h"
#include "raster/raster.h"

static upk_projected mix_projected(upk_projected a, upk_projected b, double weight)
{
    return (upk_projected){a.x + (b.x - a.x) * weight, a.y + (b.y - a.y) * weight,
                           a.z + (b.z - a.z) * weight, a.w + (b.w - a.w) * weight,
                           a.t + (b.t - a.t) * weight};
}

bool upk_stroke_init(upk_stroke *stroke, upk_projected a, upk_projected b)
{
    double first = 0, last = 1;
    upk_keep_not_negative(a.z, b.z, &first, &last);
    upk_keep_not_negative(a.w - a.z, b.w - b.z, &first, &last);
    if (!(first <= last))
        return false;
    *stroke = (upk_stroke){{mix_projected(a, b, first), mix_projected(a, b, last)},
                           .weights = {first, last}};
    for (int i = 0; i < 2; i++)
        stroke->pixels[i] = (upk_vec3){stroke->ends[i].x / stroke->ends[i].w,
                                       stroke->ends[i].y / stroke->ends[i].w};
    return stroke->ends[0].w > 0 && stroke->ends[1].w > 0;
}

double upk_stroke_weight(const upk_stroke *stroke, double share, double *t)
{
    const upk_projected *ends = stroke->ends;
    double weight = share * ends[0].w / (share * ends[0].w + (1 - share) * ends[1].w);
    *t = ends[0].t + (ends[1].t - ends[0].t) * weight;
    return stroke->weights[0] + (stroke->weights[1] - stroke->weights[0]) * weight;
}

/* Narrows the range [first, last] of s to where a + s * (b - a) is within `half` of c. */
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

/* The pixels of a row that a square pen covers, by the top-left fill rule. */
static upk_irect cover_row(const upk_stroke *stroke, upk_irect rect, int y, double half)
{
    upk_vec3 a = stroke->pixels[0], b = stroke->pixels[1];
    double first = 0, last = 1;
    cut_shares(a.y, b.y, y + 0.5, half, &first, &last);
    if (!(first <= last))
        return (upk_irect){0};
    double x0 = a.x + first * (b.x - a.x), x1 = a.x + last * (b.x - a.x);
    return upk_centres_between(rect, (upk_vec2){UPK_MIN(x0, x1) - half, 0},
                               (upk_vec2){UPK_MAX(x0, x1) + half - 1e-9, 0}, 0);
}

/* The centre is nudged, so that one exactly on the pen's edge counts on one side of a line and not
 * on the other. */
static bool round_pen_covers(const upk_sample *sample, double half)
{
    double x = sample->x + (0.5 + 1e-9) - sample->place.x,
           y = sample->y + (0.5 + 1.5e-9) - sample->place.y;
    return x * x + y * y < half * half;
}

bool upk_draw_stroke(upk_raster *raster, const upk_primitive *primitive, int from, int to,
                     upk_pen pen, double half_width)
{
    static const upk_vec3 corner_weights[3] = {{0, 0}, {1, 0}, {0, 1}};
    upk_stroke stroke;
    if (!upk_stroke_init(&stroke, primitive->corners[from], primitive->corners[to]))
        return true;
    upk_vec3 a = stroke.pixels[0], b = stroke.pixels[1];
    upk_irect rect = upk_centres_between(
        raster->rect, (upk_vec2){UPK_MIN(a.x, b.x), UPK_MIN(a.y, b.y)},
        (upk_vec2){UPK_MAX(a.x, b.x), UPK_MAX(a.y, b.y)}, half_width + UPK_PIXEL_MARGIN);

    upk_sample sample = primitive->sample;
    for (sample.y = rect.y; rect.width > 0 && sample.y < rect.y + rect.height; sample.y++) {
        upk_irect row = cover_row(&stroke, rect, sample.y, half_width);
        for (sample.x = row.x; sample.x < row.x + row.width; sample.x++) {
            UPK_COUNT(pixels, 1);
            double share = upk_closest_on_segment(a, b, (upk_vec3){sample.x + 0.5, sample.y + 0.5});
            sample.place = (upk_vec2){a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)};
            upk_vec3 at =
                upk_step(corner_weights[from], upk_sub(corner_weights[to], corner_weights[from]),
                         upk_stroke_weight(&stroke, share, &sample.t));
            if ((pen == UPK_PEN_SQUARE || round_pen_covers(&sample, half_width)) &&
                upk_raster_takes(raster, sample.x, sample.y, sample.t - sample.slack) &&
                (!primitive->keeps ||
                 primitive->keeps(primitive->user, sample.primitive, (upk_vec2){at.x, at.y})) &&
                !raster->plot(raster, &sample))
                return false;
        }
    }
    return true;
}
