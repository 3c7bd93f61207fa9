/* Meshes that are deformed by bones and morph targets.
 *
 * The BVH is built for the rest pose. Each node has one box per joint, around the vertices under
 * that node which the joint moves. A skinned vertex is a weighted average of its positions under
 * each of its bones, so it lies within the bounds of those boxes once they are transformed. A
 * node's bounds are computed in that way when a pick reaches it, and only the vertices of the nodes
 * that the pick enters are skinned. Nothing is cached. */
#ifndef UPK_SHAPES_SKIN_H
#define UPK_SHAPES_SKIN_H

#include "shapes/shape.h"

typedef struct upk_joint_box {
    uint32_t joint; /* `bone_count` for the vertices that no bone moves */
    float low[3], high[3];
} upk_joint_box;

/* In the order of the tree's own nodes, so a node's first child comes next. */
typedef struct upk_skin_node {
    uint32_t link;
    uint32_t end; /* the index just past the nodes of its subtree */
    uint32_t first_box, box_count;
} upk_skin_node;

struct upk_skin_data {
    upk_skin desc; /* checked, with its defaults filled in */
    UPK_ARRAY(upk_skin_node) nodes;
    UPK_ARRAY(upk_joint_box) boxes;
    UPK_ARRAY(upk_bounds) shifts; /* per node and morph target: bounds of the displacements */
    upk_words box_of_joint;       /* working memory */
};

static inline uint32_t upk_joint_of(const upk_skin *skin, size_t vertex, uint32_t influence)
{
    size_t offset = vertex * skin->joint_stride;
    return skin->joints_8 ? skin->joints_8[offset + influence]
                          : skin->joints_16[offset / sizeof(uint16_t) + influence];
}

static inline float upk_weight_of(const upk_skin *skin, size_t vertex, uint32_t influence)
{
    size_t offset = vertex * skin->weight_stride;
    if (skin->weights)
        return skin->weights[offset / sizeof(float) + influence];
    uint16_t weight = skin->weights_8 ? skin->weights_8[offset + influence]
                                      : skin->weights_16[offset / sizeof(uint16_t) + influence];
    return weight;
}

static inline const float *upk_shift_of(const upk_skin *skin, size_t vertex, uint32_t target)
{
    return skin->morph_targets[target] + vertex * (skin->morph_stride / sizeof(float));
}

/* skin_data.c */

/* For a mesh that has its tree. On failure the shape must still be freed. */
upk_status upk_skin_init(upk_shape_data *mesh, const upk_skin *desc, const upk_allocator *allocator,
                         size_t *bad_entry);
void upk_skin_free(upk_skin_data *skin, const upk_allocator *allocator);

upk_status upk_skin_check_vertex(const upk_skin *skin, uint32_t vertex);

/* After the vertices of its rest pose have moved. */
void upk_skin_refit(upk_shape_data *mesh);

/* skin.c: for an instance's own copy of a mesh. */

/* True for any shape that has no pose. */
bool upk_pose_is_sound(const upk_shape_data *shape);

/* The bounds of the whole mesh, whose pose must be valid. */
upk_box upk_skin_bound(const upk_shape_data *mesh);

bool upk_skin_sweep(const upk_shape_data *mesh, const upk_sweep *sweep);

/* Transforms `positions` from the rest pose to the instance's pose, rounded to floats. */
void upk_skin_pose_vertices(const upk_shape_data *mesh, const uint32_t *vertices, uint32_t count,
                            upk_vec3 *positions);

#endif
