#include "model/nearest.h"

#include <string.h>

/* A surface that comes nearer than this share of the limit passes through the eye, and is seen edge
 * on. */
#define THROUGH_EYE 1e-6

/* The four sides of the view, and then the limit. */
#define PLANES 5

typedef struct view_tip {
    upk_vec2 slope;
    double limit;
} view_tip;

/* Positive on the inner side of the plane. */
static double inwards(const view_tip *tip, int plane, upk_vec3 p)
{
    if (plane == PLANES - 1)
        return tip->limit + p.z;
    double across = plane < 2 ? p.x / tip->slope.x : p.y / tip->slope.y;
    return (plane & 1 ? across : -across) - p.z;
}

static bool is_outside(const view_tip *tip, const upk_vec3 *points, size_t count)
{
    for (int plane = PLANES - 1; plane >= 0; plane--) {
        size_t outside = 0;
        while (outside < count && !(inwards(tip, plane, points[outside]) >= 0))
            outside++;
        if (outside == count)
            return true;
    }
    return false;
}

/* Cuts a primitive down to what is in the tip. A plane adds one corner at most, unless rounding has
 * bent the polygon, and then no more than it has. */
static double least_depth(const view_tip *tip, const upk_vec3 *corners, size_t count)
{
    upk_vec3 polygon[3 << PLANES], kept[3 << PLANES];
    memcpy(polygon, corners, count * sizeof *corners);
    for (int plane = 0; plane < PLANES; plane++) {
        size_t left = 0;
        for (size_t i = 0; i < count; i++) {
            upk_vec3 from = polygon[i], to = polygon[(i + 1) % count];
            double a = inwards(tip, plane, from), b = inwards(tip, plane, to);
            if (a >= 0)
                kept[left++] = from;
            if (a * b < 0)
                kept[left++] = vec3_step(from, vec3_sub(to, from), a / (a - b));
        }
        memcpy(polygon, kept, (count = left) * sizeof *kept);
    }
    double least = tip->limit;
    for (size_t i = 0; i < count; i++)
        least = fmin(least, -polygon[i].z);
    return least;
}

double model_nearest_depth(const tool_model *model, matrix to_eye, upk_vec2 slope, double limit)
{
    view_tip tip = {slope, limit};
    for (size_t n = 0; n < model->part_count; n++) {
        const model_part *part = &model->parts[n];
        const model_mesh *mesh = &model->meshes[part->mesh];
        matrix place = matrix_product(to_eye, part->to_world);
        upk_vec3 corners[8];
        for (int i = 0; i < 8; i++)
            corners[i] = matrix_apply(&place, bounds_corner(mesh->bounds, i));
        size_t count = is_outside(&tip, corners, 8) ? 0 : mesh->primitive_count;
        for (size_t p = 0; p < count; p++) {
            for (size_t c = 0; c < mesh->corners; c++) {
                const float *at =
                    &mesh->positions[3 * (size_t)mesh->indices[p * mesh->corners + c]];
                corners[c] = matrix_apply(&place, (upk_vec3){at[0], at[1], at[2]});
            }
            if (is_outside(&tip, corners, mesh->corners))
                continue;
            double depth = least_depth(&tip, corners, mesh->corners);
            if (depth > THROUGH_EYE * limit)
                tip.limit = depth;
        }
    }
    return tip.limit;
}
