#include "model/model.h"

#include <stdlib.h>

void model_clear(tool_model *model)
{
    for (size_t i = 0; i < model->object_count; i++)
        free(model->names[i]);
    for (size_t i = 0; i < model->mesh_count; i++) {
        free(model->meshes[i].positions);
        free(model->meshes[i].uvs);
        free(model->meshes[i].indices);
        free(model->meshes[i].cutout.vertices);
    }
    for (size_t i = 0; i < model->texture_count; i++)
        free(model->textures[i].alphas);
    free(model->names);
    free(model->parts);
    free(model->meshes);
    free(model->textures);
    *model = (tool_model){0};
}

const char *model_name(const tool_model *model, upk_id id)
{
    return id - 1 < model->object_count ? model->names[id - 1] : "";
}

const model_part *model_find_part(const tool_model *model, upk_id id, uint32_t number, bool vertex)
{
    size_t low = 0, high = model->part_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const model_part *part = &model->parts[middle];
        if (part->id < id ||
            (part->id == id && (vertex ? part->first_vertex : part->first_primitive) <= number))
            low = middle + 1;
        else
            high = middle;
    }
    return low && model->parts[low - 1].id == id ? &model->parts[low - 1] : NULL;
}

bool model_normal(const tool_model *model, upk_id id, uint32_t primitive, upk_vec3 *normal)
{
    const model_part *part = model_find_part(model, id, primitive, false);
    if (!part)
        return false;
    const model_mesh *mesh = &model->meshes[part->mesh];
    size_t triangle = primitive - part->first_primitive;
    if (mesh->corners != 3 || triangle >= mesh->primitive_count)
        return false;
    upk_vec3 corners[3];
    for (size_t i = 0; i < 3; i++) {
        const float *p = &mesh->positions[3 * (size_t)mesh->indices[3 * triangle + i]];
        corners[i] = matrix_apply(&part->to_world, (upk_vec3){p[0], p[1], p[2]});
    }
    upk_vec3 across =
        vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
    if (!(vec3_length(across) > 0))
        return false;
    *normal = vec3_unit(across);
    return true;
}
