#include "model/pose.h"

#include "model/model.h"

#include <stdlib.h>
#include <string.h>

static matrix from_assimp(const struct aiMatrix4x4 *m)
{
    return (matrix){{m->a1, m->b1, m->c1, 0, m->a2, m->b2, m->c2, 0, m->a3, m->b3, m->c3, 0, m->a4,
                     m->b4, m->c4, 1}};
}

static bool add_node(scene_pose *pose, const struct aiNode *node, const struct aiNode *names,
                     const posed_node *parent, int depth)
{
    const gltf_node *exact = gltf_find_node(pose->gltf, node->mName.data);
    const char *name = exact ? exact->name : names->mName.data;
    if (!exact && !strncmp(name, "$ColladaAutoName$", 17))
        name = "";
    matrix to_parent = exact ? exact->to_parent : from_assimp(&node->mTransformation);
    posed_node posed = {node, name, matrix_product(parent->to_world, to_parent),
                        parent->hidden || (exact && exact->hidden)};
    pose->nodes = grow(pose->nodes, pose->count, sizeof *pose->nodes);
    pose->nodes[pose->count++] = posed;

    if (names->mNumChildren != node->mNumChildren)
        names = node;
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (depth == MODEL_MAX_DEPTH ||
            !add_node(pose, node->mChildren[i], names->mChildren[i], &posed, depth + 1))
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
    posed_node world = {.to_world = matrix_identity()};
    if (root && !add_node(pose, root, names, &world, 0))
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

matrix pose_bone(const scene_pose *pose, const struct aiBone *bone, const posed_node *owner)
{
    const posed_node *const *joint = bsearch(bone->mName.data, pose->by_name, pose->count,
                                             sizeof *pose->by_name, compare_to_node);
    return joint ? matrix_product((*joint)->to_world, from_assimp(&bone->mOffsetMatrix))
                 : owner->to_world;
}
