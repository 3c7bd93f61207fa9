/* Picks in a model on the CPU: each part is an instance of its mesh. */
#include "method.h"

#include <underpick/scene.h>

#include <stdlib.h>

/* What the scene knows of a mesh. */
typedef struct ray_mesh {
    const tool_model *model;
    const model_mesh *mesh;
    upk_geometry geometry;
    uint32_t first_primitive;
} ray_mesh;

/* The uses of a mesh share its geometry, which counts primitives as the first of them does. */
typedef struct ray_part {
    upk_instance instance;
    number_shift shift;
} ray_part;

typedef struct ray_caster {
    upk_scene *scene;
    const tool_model *model;
    ray_mesh *meshes;
    ray_part *parts; /* sorted by instance */
} ray_caster;

static size_t texel_of(double coordinate, model_wrap wrap, int size)
{
    if (wrap == MODEL_REPEAT)
        coordinate -= floor(coordinate);
    else if (wrap == MODEL_MIRROR)
        coordinate = 1 - fabs(coordinate - 2 * floor(coordinate / 2) - 1);
    return (size_t)fmin(fmax(coordinate * size, 0), size - 1);
}

/* A mask would not do: alpha varies with the vertices too, and the texture may have uvs of its own.
 */
static bool is_kept(void *user, uint32_t primitive, upk_vec2 barycentric)
{
    const ray_mesh *it = user;
    const model_cutout *cutout = &it->mesh->cutout;
    const double weights[3] = {1 - barycentric.x - barycentric.y, barycentric.x, barycentric.y};
    upk_vec3 at = {0};
    for (size_t i = 0; i < 3; i++) {
        const float *vertex =
            cutout->vertices + 3 * (size_t)it->mesh->indices[3 * (size_t)primitive + i];
        at = vec3_step(at, (upk_vec3){vertex[0], vertex[1], vertex[2]}, weights[i]);
    }
    if (cutout->texture >= 0) {
        const model_texture *texture = &it->model->textures[cutout->texture];
        size_t row = texel_of(at.y, cutout->wrap[1], texture->height);
        at.z *= texture->alphas[row * (size_t)texture->width +
                                texel_of(at.x, cutout->wrap[0], texture->width)] /
                255.0;
    }
    /* An alpha equal to the cutoff is kept, though interpolation may leave it a trace below. */
    return at.z >= cutout->cutoff * 0.999999;
}

static upk_status add_part(ray_caster *self, const tool_model *model, const model_part *part)
{
    const model_mesh *mesh = &model->meshes[part->mesh];
    ray_mesh *known = &self->meshes[part->mesh];
    if (!known->geometry) {
        *known = (ray_mesh){model, mesh, 0, part->first_primitive};
        upk_geometry_desc desc = {.type = mesh->corners == 3   ? UPK_GEOMETRY_TRIANGLES
                                          : mesh->corners == 2 ? UPK_GEOMETRY_LINES
                                                               : UPK_GEOMETRY_POINTS,
                                  .positions = mesh->positions,
                                  .vertex_count = mesh->vertex_count,
                                  .indices = mesh->indices,
                                  .index_count = (size_t)mesh->primitive_count * mesh->corners,
                                  .uvs = mesh->uvs,
                                  .first_primitive = part->first_primitive,
                                  .keep =
                                      mesh->corners == 3 && mesh->cutout.vertices ? is_kept : NULL,
                                  .user = known};
        upk_status status = upk_scene_add_geometry(self->scene, &desc, &known->geometry);
        if (status)
            return status;
    }
    float transform[16];
    matrix_narrow(part->to_world, transform);
    transform[12] = transform[13] = transform[14] = 0;
    upk_instance_desc instance = {known->geometry, part->id, .transform = transform,
                                  .position = matrix_apply(&part->to_world, (upk_vec3){0})};
    ray_part *added = &self->parts[part - model->parts];
    added->shift =
        (number_shift){part->first_vertex, part->first_primitive - known->first_primitive};
    return upk_scene_add_instances(self->scene, &instance, 1, &added->instance);
}

static int compare_parts(const void *a, const void *b)
{
    upk_instance left = ((const ray_part *)a)->instance, right = ((const ray_part *)b)->instance;
    return (left > right) - (left < right);
}

static void close_caster(void *state)
{
    ray_caster *self = state;
    upk_scene_destroy(self->scene);
    free(self->meshes);
    free(self->parts);
    free(self);
}

static void *open_caster(const method_desc *desc, failure *why)
{
    const tool_model *model = &desc->document->model;
    ray_caster *self = allocate(1, sizeof *self);
    self->meshes = allocate(model->mesh_count, sizeof *self->meshes);
    self->parts = allocate(model->part_count, sizeof *self->parts);
    self->model = model;
    upk_status status = upk_scene_create(NULL, &self->scene);
    size_t part = 0;
    while (part < model->part_count && !status)
        status = add_part(self, model, &model->parts[part++]);
    qsort(self->parts, model->part_count, sizeof *self->parts, compare_parts);
    if (status == UPK_BAD_VERTEX)
        (void)FAIL(why, BAD_FILE, "vertex %zu of the object with id %llu: %s",
                   upk_scene_bad_entry(self->scene), (unsigned long long)model->parts[part - 1].id,
                   upk_status_text(status));
    else if (method_succeeded(status ? status : upk_scene_commit(self->scene), why))
        return self;
    close_caster(self);
    return NULL;
}

static bool answer_by_ray(void *state, const upk_view *view, const upk_query *query,
                          upk_result *result, failure *why)
{
    const ray_caster *self = state;
    return method_succeeded(upk_scene_pick(self->scene, view, query, result), why);
}

static number_shift find_numbering(void *state, uint64_t instance)
{
    const ray_caster *self = state;
    const ray_part *part = bsearch(&(ray_part){instance}, self->parts, self->model->part_count,
                                   sizeof *self->parts, compare_parts);
    return part ? part->shift : (number_shift){0};
}

const tool_method model_ray_method = {"ray",
                                      DOCUMENT_MODEL,
                                      true,
                                      open_caster,
                                      close_caster,
                                      answer_by_ray,
                                      .numbering = find_numbering};
