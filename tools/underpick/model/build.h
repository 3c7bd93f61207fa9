/* How the readers of each format fill a model: meshes first, then the objects that use them. */
#ifndef TOOL_BUILD_H
#define TOOL_BUILD_H

#include "model/model.h"

/* A file's mesh, as the model has it: consecutive meshes, one for each kind of primitive in it. */
typedef struct model_shape {
    size_t first, count;
    upk_vec3 origin; /* what their positions are measured from */
} model_shape;

/* A shape that has no meshes yet. It must get them before the next one is begun. */
model_shape build_shape(const tool_model *model, const upk_vec3 *vertices, size_t count);

/* Adds a mesh with positions, and with room for its indices. It moves when another is added. */
model_mesh *build_mesh(tool_model *model, model_shape *shape, const upk_vec3 *vertices,
                       model_mesh counts);

void build_object(tool_model *model, const char *name);

/* Gives the latest object a use of the shape. See model_part for `instance`. */
bool build_parts(tool_model *model, model_shape shape, matrix to_world, uint32_t instance,
                 failure *why);

/* Fails if the model has no place that can be looked at. */
bool build_finish(const tool_model *model, failure *why);

#endif
