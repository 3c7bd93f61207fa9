/* Assimp lists the vertices of each bone, and the library wants the bones of each vertex. */
#ifndef TOOL_INFLUENCES_H
#define TOOL_INFLUENCES_H

#include "failure.h"
#include "warnings.h"

#include <assimp/mesh.h>
#include <stdint.h>

/* Joints count the mesh's bones. A vertex that none of them moves has all its weight on one more
 * joint, after the last. */
typedef struct influence_table {
    uint32_t width; /* entries for each vertex; those with a weight come first */
    uint16_t *joints;
    float *weights;
} influence_table;

/* 0 for a weight that is negative or not finite, with a warning unless an exporter's rounding
 * explains it. */
float influence_weight(float given, warning_list *warnings);

/* Clear the table either way. */
bool influences_gather(influence_table *table, const struct aiMesh *mesh, warning_list *warnings,
                       failure *why);
void influences_clear(influence_table *table);

#endif
