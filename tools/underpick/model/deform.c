#include "model/deform.h"

#include "model/influences.h"

#include <underpick/scene.h>

#include <stdlib.h>

/* A mesh in the library's terms. Those are floats, so the mesh at rest and the posed mesh are each
 * measured from an origin near them. */
typedef struct rig {
    upk_vec3 rest_origin, posed_origin;
    float *positions;
    float **targets;
    float *morph_weights;
    float *bones;
    uint32_t morph_count, bone_count;
    influence_table influences;
} rig;

static upk_vec3 widen(struct aiVector3D v)
{
    return (upk_vec3){v.x, v.y, v.z};
}

static void read_targets(rig *self, const struct aiMesh *mesh)
{
    self->targets = allocate(mesh->mNumAnimMeshes, sizeof *self->targets);
    self->morph_weights = allocate(mesh->mNumAnimMeshes, sizeof *self->morph_weights);
    for (unsigned t = 0; t < mesh->mNumAnimMeshes; t++) {
        const struct aiAnimMesh *target = mesh->mAnimMeshes[t];
        if (target->mWeight == 0 || !target->mVertices ||
            target->mNumVertices != mesh->mNumVertices)
            continue;
        /* Assimp's targets are positions, and the library's are displacements. */
        float *shifts = allocate(mesh->mNumVertices, sizeof(float[3]));
        for (size_t i = 0; i < mesh->mNumVertices; i++)
            vec3_narrow(vec3_sub(widen(target->mVertices[i]), widen(mesh->mVertices[i])),
                        shifts + 3 * i);
        self->targets[self->morph_count] = shifts;
        self->morph_weights[self->morph_count++] = target->mWeight;
    }
}

static void read_positions(rig *self, const upk_vec3 *rest, size_t count)
{
    self->rest_origin = self->posed_origin = origin_near(rest, count);
    self->positions = allocate(count, sizeof(float[3]));
    for (size_t i = 0; i < count; i++)
        vec3_narrow(vec3_sub(rest[i], self->rest_origin), self->positions + 3 * i);
}

static void read_bones(rig *self, const scene_pose *pose, const struct aiMesh *mesh,
                       const posed_node *owner)
{
    self->bone_count = mesh->mNumBones + 1;
    matrix *to_world = allocate(self->bone_count, sizeof *to_world);
    for (unsigned b = 0; b < mesh->mNumBones; b++)
        to_world[b] = pose_bone(pose, mesh->mBones[b], owner);
    to_world[mesh->mNumBones] = owner->to_world;

    /* A bone that moves nothing may be far away, or not even finite, so it is left out. */
    const influence_table *table = &self->influences;
    bool *used = allocate(self->bone_count, sizeof *used);
    bounds reach = bounds_none();
    for (size_t i = 0; i < (size_t)mesh->mNumVertices * table->width; i++)
        if (table->weights[i] > 0) {
            used[table->joints[i]] = true;
            bounds_add(&reach, matrix_apply(&to_world[table->joints[i]],
                                            widen(mesh->mVertices[i / table->width])));
        }
    self->posed_origin = bounds_origin(reach);

    matrix before = matrix_translation(self->rest_origin);
    matrix after = matrix_translation(vec3_scale(self->posed_origin, -1));
    self->bones = allocate(self->bone_count, sizeof(float[16]));
    for (size_t b = 0; b < self->bone_count; b++)
        matrix_narrow(used[b] ? matrix_product(after, matrix_product(to_world[b], before))
                              : matrix_identity(),
                      self->bones + 16 * b);
    free(used);
    free(to_world);
}

static void clear_rig(rig *self)
{
    for (uint32_t i = 0; i < self->morph_count; i++)
        free(self->targets[i]);
    free(self->targets);
    free(self->morph_weights);
    free(self->positions);
    free(self->bones);
    influences_clear(&self->influences);
}

/* Nothing is picked in this scene, so its one primitive is a point that the mesh really uses. That
 * spares building a tree, and a vertex that no face names cannot fail the check of positions. */
static bool ask_library(const rig *self, const struct aiMesh *mesh, upk_vec3 *vertices,
                        failure *why)
{
    uint32_t point = mesh->mNumFaces && mesh->mFaces->mNumIndices ? *mesh->mFaces->mIndices : 0;
    upk_skin skin = {.bone_count = self->bone_count,
                     .influences = self->influences.width,
                     .joints_16 = self->influences.joints,
                     .weights = self->influences.weights,
                     .morph_targets =
                         self->morph_count ? (const float *const *)self->targets : NULL,
                     .morph_count = self->morph_count};
    upk_geometry_desc desc = {.type = UPK_GEOMETRY_POINTS,
                              .positions = self->positions,
                              .vertex_count = mesh->mNumVertices,
                              .indices = &point,
                              .index_count = 1,
                              .skin = &skin};
    upk_instance_desc placed = {
        .id = 1,
        .position = self->posed_origin,
        .pose = {.bones = self->bones,
                 .morph_weights = self->morph_count ? self->morph_weights : NULL}};
    uint32_t *numbers = allocate(mesh->mNumVertices, sizeof *numbers);
    for (uint32_t i = 0; i < mesh->mNumVertices; i++)
        numbers[i] = i;

    upk_scene *scene = NULL;
    upk_instance instance = 0;
    upk_status status = upk_scene_create(NULL, &scene);
    if (!status)
        status = upk_scene_add_geometry(scene, &desc, &placed.geometry);
    if (!status)
        status = upk_scene_add_instances(scene, &placed, 1, &instance);
    if (!status)
        status = upk_scene_vertices(scene, instance, numbers, mesh->mNumVertices, vertices);
    upk_scene_destroy(scene);
    free(numbers);
    return !status || FAIL(why, BAD_FILE, "a mesh cannot be posed: %s", upk_status_text(status));
}

bool deform_vertices(const scene_pose *pose, const struct aiMesh *mesh, const posed_node *owner,
                     upk_vec3 *vertices, warning_list *warnings, failure *why)
{
    for (unsigned i = 0; i < mesh->mNumVertices; i++)
        vertices[i] = widen(mesh->mVertices[i]);
    rig self = {0};
    /* For FBX and COLLADA, Assimp reports a weight of 1 for a target that is at rest. */
    if (pose->gltf->root)
        read_targets(&self, mesh);
    bool sound = !mesh->mNumBones || influences_gather(&self.influences, mesh, warnings, why);
    if (sound && (self.morph_count || mesh->mNumBones)) {
        read_positions(&self, vertices, mesh->mNumVertices);
        if (mesh->mNumBones)
            read_bones(&self, pose, mesh, owner);
        sound = ask_library(&self, mesh, vertices, why);
    }
    clear_rig(&self);
    return sound;
}
