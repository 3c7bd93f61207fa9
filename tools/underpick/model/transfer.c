/* One walk over the model serves both ends, so that they cannot disagree. */
#include "model/transfer.h"

#include <string.h>

typedef struct pipe_end {
    FILE *pipe;
    bool receiving, broken;
} pipe_end;

/* Once the pipe has broken, all that is received is zero. */
static void carry(pipe_end *channel, void *data, size_t size)
{
    if (!channel->broken)
        channel->broken = size != (channel->receiving ? fread(data, 1, size, channel->pipe)
                                                      : fwrite(data, 1, size, channel->pipe));
    if (channel->broken && channel->receiving)
        memset(data, 0, size);
}

/* Returns the array as this end has it. The receiver's `items` is the sender's pointer, which says
 * only whether there is one. */
static void *carry_array(pipe_end *channel, void *items, size_t count, size_t size)
{
    if (!items)
        return NULL;
    if (channel->receiving)
        items = allocate(count, size);
    carry(channel, items, count * size);
    return items;
}

static void carry_mesh(pipe_end *channel, model_mesh *mesh)
{
    size_t count = mesh->vertex_count;
    mesh->positions = carry_array(channel, mesh->positions, count, sizeof(float[3]));
    mesh->uvs = carry_array(channel, mesh->uvs, count, sizeof(float[2]));
    mesh->cutout.vertices = carry_array(channel, mesh->cutout.vertices, count, sizeof(float[3]));
    mesh->indices = carry_array(channel, mesh->indices, mesh->primitive_count,
                                mesh->corners * sizeof(uint32_t));
}

static bool carry_model(pipe_end *channel, tool_model *model)
{
    carry(channel, model, sizeof *model);
    model->names = carry_array(channel, model->names, model->object_count, sizeof(char *));
    model->parts = carry_array(channel, model->parts, model->part_count, sizeof(model_part));
    model->meshes = carry_array(channel, model->meshes, model->mesh_count, sizeof(model_mesh));
    model->textures =
        carry_array(channel, model->textures, model->texture_count, sizeof(model_texture));

    for (size_t i = 0; model->names && i < model->object_count; i++) {
        size_t size = channel->receiving ? 0 : strlen(model->names[i]) + 1;
        carry(channel, &size, sizeof size);
        model->names[i] = carry_array(channel, model->names[i], size, 1);
    }
    for (size_t i = 0; model->meshes && i < model->mesh_count; i++)
        carry_mesh(channel, &model->meshes[i]);
    for (size_t i = 0; model->textures && i < model->texture_count; i++) {
        model_texture *texture = &model->textures[i];
        texture->alphas =
            carry_array(channel, texture->alphas, (size_t)texture->height, (size_t)texture->width);
    }
    return !channel->broken;
}

bool model_send(FILE *pipe, tool_model *model)
{
    return carry_model(&(pipe_end){pipe}, model);
}

bool model_receive(FILE *pipe, tool_model *model)
{
    return carry_model(&(pipe_end){pipe, .receiving = true}, model);
}
