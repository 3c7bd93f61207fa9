/* Assimp's way to the files of one model, and its reading of them. */
#ifndef TOOL_SOURCE_H
#define TOOL_SOURCE_H

#include "maths.h"
#include "paths.h"
#include "warnings.h"

#include <assimp/scene.h>

/* Told the size of each file before it is read. */
typedef struct read_hook {
    void (*opened)(void *user, size_t size);
    void *user;
} read_hook;

/* A file that exists only in memory. It answers to any path that ends in its name. */
typedef struct memory_file {
    const char *name;
    bytes content;
} memory_file;

typedef struct model_source {
    const char *path;
    read_hook hook;
    warning_list *warnings;
    upk_vec3 origin; /* what Assimp's vertices are measured from, once it has read them */
    memory_file memory_files[3];
    size_t memory_file_count;
} model_source;

/* Reads the file that `reference` names from the model's. The caller frees the data either way. */
bool source_read(const model_source *source, const char *reference, bytes *read, failure *why);

/* Has Assimp read `path` and cut its polygons into triangles. With `collada_names`, nodes go by
 * the names that people gave them, and otherwise by their ids, which are unique. */
const struct aiScene *source_import(model_source *source, const char *path, bool collada_names,
                                    failure *why);

#endif
