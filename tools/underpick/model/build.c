#include "model/build.h"

#include "model/origin.h"

model_shape build_shape(const tool_model *model, const upk_vec3 *vertices, size_t count)
{
    upk_vec3 origin = origin_near(vertices, count);
    return (model_shape){model->mesh_count, 0,
                         vec3_length(origin) > 0 ? origin : origin_of_most(vertices, count)};
}

model_mesh *build_mesh(tool_model *model, model_shape *shape, const upk_vec3 *vertices,
                       model_mesh counts)
{
    model->meshes = grow(model->meshes, model->mesh_count, sizeof *model->meshes);
    model_mesh *mesh = &model->meshes[model->mesh_count++];
    shape->count++;
    *mesh = counts;
    mesh->indices = allocate(mesh->primitive_count, mesh->corners * sizeof *mesh->indices);
    mesh->positions = allocate(mesh->vertex_count, sizeof(float[3]));
    mesh->bounds = bounds_none();
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        float *to = &mesh->positions[3 * i];
        vec3_narrow(vec3_sub(vertices[i], shape->origin), to);
        bounds_add(&mesh->bounds, (upk_vec3){to[0], to[1], to[2]});
    }
    return mesh;
}

void build_object(tool_model *model, const char *name)
{
    model->names = grow(model->names, model->object_count, sizeof *model->names);
    model->names[model->object_count++] = copy_text(name);
}

bool build_parts(tool_model *model, model_shape shape, matrix to_world, uint32_t instance,
                 failure *why)
{
    model_part part = {model->object_count, .instance = instance,
                       .to_world = matrix_product(to_world, matrix_translation(shape.origin))};
    for (part.mesh = shape.first; part.mesh < shape.first + shape.count; part.mesh++) {
        const model_part *last = model->part_count ? &model->parts[model->part_count - 1] : NULL;
        if (last && last->id == part.id) {
            part.first_primitive =
                last->first_primitive + model->meshes[last->mesh].primitive_count;
            part.first_vertex = last->first_vertex + model->meshes[last->mesh].vertex_count;
        }
        const model_mesh *mesh = &model->meshes[part.mesh];
        if (mesh->primitive_count >= UINT32_MAX - part.first_primitive ||
            mesh->vertex_count >= UINT32_MAX - part.first_vertex)
            return FAIL(why, BAD_FILE, "an object has 2^32 primitives or vertices, or more");
        model->parts = grow(model->parts, model->part_count, sizeof part);
        model->parts[model->part_count++] = part;
        bounds_add_box(&model->bounds, mesh->bounds, &part.to_world);
    }
    return true;
}

bool build_finish(const tool_model *model, failure *why)
{
    bounds box = model->bounds;
    if (bounds_empty(box))
        return FAIL(why, BAD_FILE, "it holds no triangles, lines or points to pick");
    return fmax(vec3_length(box.least), vec3_length(box.most)) <= MODEL_MAX_REACH ||
           FAIL(why, BAD_FILE, "it reaches beyond %g, so it is probably damaged", MODEL_MAX_REACH);
}
