/* Has the library morph and skin one of Assimp's meshes. */
#ifndef TOOL_DEFORM_H
#define TOOL_DEFORM_H

#include "model/pose.h"

/* Writes each vertex after morph weights, then the skin. Those of a mesh with bones are in the
 * world, and the others in their node. A vertex with no weight stays with `owner`, and a bone whose
 * joint is missing does too. The mesh must have vertices. */
bool deform_vertices(const scene_pose *pose, const struct aiMesh *mesh, const posed_node *owner,
                     upk_vec3 *vertices, warning_list *warnings, failure *why);

#endif
