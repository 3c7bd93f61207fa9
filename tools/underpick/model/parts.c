#include "model/parts.h"

#include <stdlib.h>
#include <underpick/cull.h>

/* Each box is widened by more than floats can lose anywhere in the model. */
part_culler parts_bound(const tool_model *model)
{
    part_culler culler = {model, allocate(model->part_count, sizeof(float[6])),
                          allocate(model->part_count, sizeof(uint32_t))};
    upk_vec3 centre = bounds_centre(model->bounds), ones = {1, 1, 1};
    double slack = 1e-6 * bounds_radius(model->bounds);
    for (size_t i = 0; i < model->part_count; i++) {
        const model_part *part = &model->parts[i];
        bounds box = bounds_none();
        bounds_add_box(&box, model->meshes[part->mesh].bounds, &part->to_world);
        upk_vec3 least = vec3_step(vec3_sub(box.least, centre), ones, -slack);
        upk_vec3 most = vec3_step(vec3_sub(box.most, centre), ones, slack);
        const double corners[] = {least.x, least.y, least.z, most.x, most.y, most.z};
        for (size_t c = 0; c < 6; c++)
            culler.boxes[6 * i + c] = (float)corners[c];
    }
    return culler;
}

void parts_clear(part_culler *culler)
{
    free(culler->boxes);
    free(culler->kept);
}

/* Moving the frustum to the boxes spares moving them all whenever the camera does. */
size_t parts_cull(part_culler *culler, const upk_view *view, upk_frustum frustum)
{
    upk_vec3 shift = vec3_sub(bounds_centre(culler->model->bounds), view->origin);
    for (int i = 0; i < 6; i++) {
        float *plane = frustum.planes[i];
        plane[3] = (float)(plane[3] + vec3_dot((upk_vec3){plane[0], plane[1], plane[2]}, shift) +
                           1e-6 * vec3_length(shift));
    }
    return upk_cull_boxes(&frustum, culler->boxes, (uint32_t)culler->model->part_count, 0,
                          culler->kept);
}

upk_frustum parts_frustum(const upk_view *view, upk_irect rect)
{
    upk_frustum frustum = {0};
    upk_view_frustum(view, (upk_irect){rect.x - 1, rect.y - 1, rect.width + 2, rect.height + 2},
                     &frustum);
    return frustum;
}

void parts_to_clip(const model_part *part, const upk_view *view, float to_clip[16])
{
    matrix camera = matrix_product(matrix_widen(view->projection), matrix_widen(view->view_matrix));
    matrix to_origin = matrix_translation(vec3_scale(view->origin, -1));
    matrix_narrow(matrix_product(camera, matrix_product(to_origin, part->to_world)), to_clip);
}
