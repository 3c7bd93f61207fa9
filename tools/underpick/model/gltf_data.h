/* Reads the numbers of a glTF file, however they are stored: in any buffer, interleaved, sparse,
 * quantised, or compressed by meshopt. */
#ifndef TOOL_GLTF_DATA_H
#define TOOL_GLTF_DATA_H

#include "model/json.h"
#include "model/source.h"

enum {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE,
    GLTF_SHORT,
    GLTF_UNSIGNED_SHORT,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT
};

/* The `type` of an accessor, by how many numbers each element has; NULL for most. */
extern const char *const gltf_shapes[17];

typedef struct gltf_data {
    const model_source *source;
    bytes binary; /* the chunk of a GLB */
    json_table accessors, views, buffers;
    bytes *loaded, *unpacked; /* for each buffer and each compressed view, once it is needed */
} gltf_data;

typedef struct gltf_values {
    size_t count, components;
    double *numbers; /* the caller frees them, after a failure too */
} gltf_values;

gltf_data gltf_data_open(const cJSON *root, bytes binary, const model_source *source);
void gltf_data_close(gltf_data *data);

/* Both take the JSON number that points to the thing. The content lasts as long as `data`. */
bool gltf_read_view(gltf_data *data, const cJSON *index, bytes *content, failure *why);
bool gltf_read_accessor(gltf_data *data, const cJSON *index, gltf_values *values, failure *why);

/* How many numbers each element has, or 0 if the accessor is malformed. */
size_t gltf_components(const cJSON *accessor);

/* Turns an accessor's integers into fractions, if it says that they are such. */
void gltf_normalize(const cJSON *accessor, gltf_values *values);

#endif
