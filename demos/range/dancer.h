/* The figure that the crowd shares: one skinned mesh, and the dance that poses its bones. */
#ifndef RANGE_DANCER_H
#define RANGE_DANCER_H

#include "shapes.h"

/* Each limb has two bones in a row: the upper, then the lower. */
typedef enum dancer_bone {
    BONE_HIPS,
    BONE_CHEST,
    BONE_HEAD,
    BONE_LEFT_ARM,
    BONE_LEFT_FOREARM,
    BONE_RIGHT_ARM,
    BONE_RIGHT_FOREARM,
    BONE_LEFT_THIGH,
    BONE_LEFT_SHIN,
    BONE_RIGHT_THIGH,
    BONE_RIGHT_SHIN,
    DANCER_BONES /* part_vertex.glsl has as many */
} dancer_bone;

/* At rest it stands on the origin and faces +z, with its arms hanging and its left at +x. */
#define DANCER_FOREARM XYZ(0.5, 1.05, 0) /* the middle of the left one */
#define DANCER_ARM_RADIUS 0.11F

/* A sphere that holds every pose. */
#define DANCER_CENTRE XYZ(0, 1.3, 0)
#define DANCER_REACH 1.8F

void dancer_build(shape_set *shapes);

/* Each matrix takes the mesh from rest to the pose. `beat` is in radians. */
void dancer_pose(mat4s bones[DANCER_BONES], int dance, float beat);

#endif
