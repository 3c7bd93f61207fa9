/* Rewrites a glTF 2 file in memory into one that Assimp reads correctly, and keeps what Assimp
 * would lose. Left alone, it rounds transforms to float, finds joints by names that need be neither
 * there nor unique, ignores a node's own morph weights, gives a shared mesh only one skin, takes
 * integer attributes for floats, and passes over most extensions in silence. */
#ifndef TOOL_GLTF_H
#define TOOL_GLTF_H

#include "maths.h"
#include "model/gltf_data.h"

/* The name under which the source holds the rewritten file. */
#define GLTF_REWRITTEN "underpick-rewritten.gltf"

typedef struct gltf_node {
    char *name;
    matrix to_parent;
    bool hidden;       /* by itself; a parent may hide it too */
    matrix *instances; /* each within the node; NULL if its mesh is there just once */
    size_t instance_count;
} gltf_node;

typedef struct gltf_file {
    cJSON *root; /* NULL if the file is not glTF 2 */
    gltf_node *nodes;
    size_t node_count;
    bytes file, binary; /* `binary` is the chunk of a GLB, within `file` */
    bytes plain;        /* the buffer that the rewriting adds */
    char *rewritten;
} gltf_file;

/* If the glTF is of version 2, gives it the memory files to read instead. Clear `gltf` either way,
 * once the source has been imported. */
bool gltf_rewrite(gltf_file *gltf, model_source *source, failure *why);
void gltf_clear(gltf_file *gltf);

/* The node that Assimp has by this name, or NULL for one that Assimp made up. */
const gltf_node *gltf_find_node(const gltf_file *gltf, const char *name);

/* The steps of the rewriting, in their order. The first refuses a required extension that could
 * change a pick and is not followed, and warns of any other such. */
bool gltf_check_extensions(const cJSON *root, warning_list *warnings, failure *why);
bool gltf_rewrite_nodes(gltf_file *gltf, gltf_data *data, failure *why);
bool gltf_rewrite_meshes(gltf_file *gltf, gltf_data *data, model_source *source, failure *why);
void gltf_rewrite_materials(cJSON *root, const model_source *source);

#endif
