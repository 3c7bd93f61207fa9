#include "model/pose.h"

#include "model/model.h"

#include <stdlib.h>
#include <string.h>

static matrix from_assimp(const struct aiMatrix4x4 *m)
{
    return (matrix){{m->a1, m->b1, m->c1, 0, m->a2, m->b2, m->c2, 0, m->a3, m->b3, m->c3, 0, m->a4,
                     m->b4, m->c4, 1}};
}

static upk_vec3 widen(struct aiVector3D v)
{
    return (upk_vec3){v.x, v.y, v.z};
}

static bool add_node(scene_pose *pose, const struct aiNode *node, const struct aiNode *names,
                     const matrix *parent, int depth)
{
    const gltf_node *exact = gltf_find_node(pose->gltf, node->mName.data);
    const char *name = exact ? exact->name : names->mName.data;
    if (!exact && !strncmp(name, "$ColladaAutoName$", 17))
        name = "";
    matrix to_world =
        matrix_product(*parent, exact ? exact->to_parent : from_assimp(&node->mTransformation));
    pose->nodes = grow(pose->nodes, pose->count, sizeof *pose->nodes);
    pose->nodes[pose->count++] = (posed_node){node, name, to_world};

    if (names->mNumChildren != node->mNumChildren)
        names = node;
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (depth == MODEL_MAX_DEPTH ||
            !add_node(pose, node->mChildren[i], names->mChildren[i], &to_world, depth + 1))
            return false;
    return true;
}

static int compare_to_node(const void *name, const void *node)
{
    return strcmp(name, (*(const posed_node *const *)node)->node->mName.data);
}

static int compare_nodes(const void *a, const void *b)
{
    return compare_to_node((*(const posed_node *const *)a)->node->mName.data, b);
}

bool pose_nodes(scene_pose *pose, const struct aiNode *root, const struct aiNode *names,
                const gltf_file *gltf, failure *why)
{
    *pose = (scene_pose){.gltf = gltf};
    matrix identity = matrix_identity();
    if (root && !add_node(pose, root, names, &identity, 0))
        return FAIL(why, BAD_FILE, "its nodes nest more than %d deep", MODEL_MAX_DEPTH);
    pose->by_name = allocate(pose->count, sizeof *pose->by_name);
    for (size_t i = 0; i < pose->count; i++)
        pose->by_name[i] = &pose->nodes[i];
    qsort(pose->by_name, pose->count, sizeof *pose->by_name, compare_nodes);
    return true;
}

void pose_clear(scene_pose *pose)
{
    free(pose->nodes);
    free(pose->by_name);
}

static void morph(const struct aiMesh *mesh, upk_vec3 *vertices)
{
    for (unsigned t = 0; t < mesh->mNumAnimMeshes; t++) {
        const struct aiAnimMesh *target = mesh->mAnimMeshes[t];
        if (target->mWeight == 0 || !target->mVertices ||
            target->mNumVertices != mesh->mNumVertices)
            continue;
        for (unsigned i = 0; i < mesh->mNumVertices; i++) {
            upk_vec3 change = vec3_sub(widen(target->mVertices[i]), widen(mesh->mVertices[i]));
            vertices[i] = vec3_step(vertices[i], change, target->mWeight);
        }
    }
}

/* Weights are scaled to a sum of 1. A vertex that no bone moves stays with its node. */
static void skin(const scene_pose *pose, const struct aiMesh *mesh, const posed_node *owner,
                 upk_vec3 *vertices)
{
    struct {
        upk_vec3 sum;
        double weight;
    } *blends = allocate(mesh->mNumVertices, sizeof *blends);
    for (unsigned b = 0; b < mesh->mNumBones; b++) {
        const struct aiBone *bone = mesh->mBones[b];
        const posed_node *const *joint = bsearch(bone->mName.data, pose->by_name, pose->count,
                                                 sizeof *pose->by_name, compare_to_node);
        matrix to_world =
            joint ? matrix_product((*joint)->to_world, from_assimp(&bone->mOffsetMatrix))
                  : owner->to_world;
        for (unsigned w = 0; bone->mWeights && w < bone->mNumWeights; w++) {
            unsigned i = bone->mWeights[w].mVertexId;
            double weight = bone->mWeights[w].mWeight;
            if (i >= mesh->mNumVertices || !(weight > 0))
                continue;
            blends[i].sum = vec3_step(blends[i].sum, matrix_apply(&to_world, vertices[i]), weight);
            blends[i].weight += weight;
        }
    }
    for (unsigned i = 0; i < mesh->mNumVertices; i++)
        vertices[i] = blends[i].weight > 0 ? vec3_scale(blends[i].sum, 1 / blends[i].weight)
                                           : matrix_apply(&owner->to_world, vertices[i]);
    free(blends);
}

upk_vec3 *pose_vertices(const scene_pose *pose, const struct aiMesh *mesh, const posed_node *owner)
{
    upk_vec3 *vertices = allocate(mesh->mNumVertices, sizeof *vertices);
    for (unsigned i = 0; i < mesh->mNumVertices; i++)
        vertices[i] = widen(mesh->mVertices[i]);
    /* For FBX and COLLADA, Assimp reports a weight of 1 for a target that is at rest. */
    if (pose->gltf->root)
        morph(mesh, vertices);
    if (mesh->mNumBones)
        skin(pose, mesh, owner, vertices);
    return vertices;
}
