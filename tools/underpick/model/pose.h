/* Where the nodes of a scene put things, in double. */
#ifndef TOOL_POSE_H
#define TOOL_POSE_H

#include "model/gltf.h"

typedef struct posed_node {
    const struct aiNode *node;
    const char *name; /* for the user */
    matrix to_world;
    bool hidden; /* by itself or by a parent */
} posed_node;

typedef struct scene_pose {
    posed_node *nodes; /* parents before children */
    const posed_node **by_name;
    size_t count;
    const gltf_file *gltf;
} scene_pose;

/* `names` is the same tree as `root`, with the names to show. Clear the pose either way. */
bool pose_nodes(scene_pose *pose, const struct aiNode *root, const struct aiNode *names,
                const gltf_file *gltf, failure *why);
void pose_clear(scene_pose *pose);

/* From a mesh's space to the world, by one of its bones; by `owner` if the joint is missing. */
matrix pose_bone(const scene_pose *pose, const struct aiBone *bone, const posed_node *owner);

#endif
