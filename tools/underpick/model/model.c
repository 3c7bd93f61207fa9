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
