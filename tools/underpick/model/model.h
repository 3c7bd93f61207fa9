/* A model, posed and ready for any method: plain arrays, with nothing of Assimp left in them. */
#ifndef TOOL_MODEL_H
#define TOOL_MODEL_H

#include "failure.h"
#include "maths.h"
#include "warnings.h"

#define MODEL_MAX_DEPTH 1024 /* of nodes within nodes */
#define MODEL_MAX_REACH 1e18 /* from the origin; a float still holds its square */

/* The alpha of an image, from its top row down. */
typedef struct model_texture {
    int width, height;
    uint8_t *alphas;
} model_texture;

typedef enum model_wrap {
    MODEL_REPEAT,
    MODEL_CLAMP,
    MODEL_MIRROR
} model_wrap;

/* A place is cut out where the vertices' alpha times the nearest texel's is below the cutoff. */
typedef struct model_cutout {
    /* For each vertex: u and v in the texture, from its top left and with the material's transform
     * applied; then the alpha of its colour times the material's. NULL if nothing is cut out. */
    float *vertices;
    float cutoff;
    int texture; /* an index, or -1 for none */
    model_wrap wrap[2];
} model_cutout;

typedef struct model_mesh {
    uint32_t corners; /* of each primitive: 3 for triangles, 2 for lines, 1 for points */
    uint32_t vertex_count, primitive_count;
    float *positions;  /* three for each vertex, morphed and skinned */
    float *uvs;        /* two for each vertex, the first set as the file has it; or NULL */
    uint32_t *indices; /* `corners` for each primitive, all in range */
    model_cutout cutout;
    bounds bounds;
} model_mesh;

/* One use of a mesh by an object. */
typedef struct model_part {
    upk_id id;
    size_t mesh;
    uint32_t first_primitive, first_vertex; /* how many the object's earlier parts have */
    uint32_t instance; /* of a node that has instances, which it is, from 1; or else 0 */
    matrix to_world;   /* affine; it may mirror */
} model_part;

/* An object is a node that has meshes. Ids count them from 1, parents before children. A hidden one
 * has no parts. */
typedef struct tool_model {
    char **names;      /* of the objects, at id - 1: any bytes, and maybe empty or repeated */
    model_part *parts; /* in the order of their ids */
    model_mesh *meshes;
    model_texture *textures;
    size_t object_count, part_count, mesh_count, texture_count;
    bounds bounds; /* in the world; never empty */
    warning_list warnings;
} tool_model;

typedef struct load_progress {
    /* Called about ten times a second until the file is loaded, and so never for a small one. */
    void (*tick)(void *user);
    void *user;
} load_progress;

/* Reads the file in a child process, with limits on time and memory that grow with its size, so
 * that the worst a file can do is fail. `progress` may be NULL. Clear the model either way. */
bool model_load(tool_model *model, const char *path, const load_progress *progress, failure *why);
void model_clear(tool_model *model);

/* "" if there is no such object. */
const char *model_name(const tool_model *model, upk_id id);

/* The object's part that has a primitive, or a vertex, of that number. NULL if it has no parts. */
const model_part *model_find_part(const tool_model *model, upk_id id, uint32_t number, bool vertex);

/* The unit normal in the world, on either side. False if the primitive is no triangle with an area.
 */
bool model_normal(const tool_model *model, upk_id id, uint32_t primitive, upk_vec3 *normal);

#endif
