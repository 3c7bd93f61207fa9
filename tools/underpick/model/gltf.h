/* Rewrites a glTF 2 file in memory into one that Assimp reads correctly, and keeps what Assimp
 * would lose. Left alone, it rounds transforms to float, finds joints by names that need be neither
 * there nor unique, ignores a node's own morph weights, gives a shared mesh only one skin, and
 * takes integer attributes for floats. */
#ifndef TOOL_GLTF_H
#define TOOL_GLTF_H

#include "maths.h"
#include "model/source.h"

#include <cJSON.h>

/* The name under which the source holds the rewritten file. */
#define GLTF_REWRITTEN "underpick-rewritten.gltf"

typedef struct gltf_node {
    char *name;
    matrix to_parent;
} gltf_node;

typedef struct gltf_file {
    cJSON *root; /* NULL if the file is not glTF 2 */
    gltf_node *nodes;
    size_t node_count;
    bytes file, binary; /* `binary` is the chunk of a GLB, within `file` */
    bytes floats;       /* the buffer that the rewriting adds */
    char *rewritten;
} gltf_file;

/* If the source is glTF 2, gives it the memory files to read instead. Clear `gltf` either way, once
 * the source has been imported. */
bool gltf_rewrite(gltf_file *gltf, model_source *source, failure *why);
void gltf_clear(gltf_file *gltf);

/* The node that Assimp has by this name, or NULL for one that Assimp made up. */
const gltf_node *gltf_find_node(const gltf_file *gltf, const char *name);

/* The part of the rewriting that turns integer attributes into floats, checks bone weights, and
 * supplies the inverse bind matrices that a skin leaves out. */
bool gltf_rewrite_accessors(gltf_file *gltf, model_source *source, failure *why);

#endif
