#include "model/gltf_data.h"

#include "base64.h"
#include "model/meshopt.h"

#include <stdlib.h>

const char *const gltf_shapes[17] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};

gltf_data gltf_data_open(const cJSON *root, bytes binary, const model_source *source)
{
    gltf_data data = {source, binary, json_tabulate(root, "accessors"),
                      json_tabulate(root, "bufferViews"), json_tabulate(root, "buffers")};
    data.loaded = allocate(data.buffers.count, sizeof *data.loaded);
    data.unpacked = allocate(data.views.count, sizeof *data.unpacked);
    return data;
}

void gltf_data_close(gltf_data *data)
{
    for (size_t i = 0; i < data->buffers.count; i++)
        free(data->loaded[i].data);
    for (size_t i = 0; i < data->views.count; i++)
        free(data->unpacked[i].data);
    free(data->loaded);
    free(data->unpacked);
    free(data->accessors.items);
    free(data->views.items);
    free(data->buffers.items);
}

static bool load_buffer(gltf_data *data, size_t index, bytes *content, failure *why)
{
    if (index >= data->buffers.count)
        return FAIL(why, BAD_FILE, "a view names a buffer that is not there");
    const char *uri = json_text(data->buffers.items[index], "uri");
    bytes *loaded = &data->loaded[index];
    if (!*uri) {
        *content = data->binary;
        return (!index && content->data) || FAIL(why, BAD_FILE, "buffer %zu has no data", index);
    }
    if (!loaded->data && !strncmp(uri, "data:", 5) &&
        !(strchr(uri, ',') && base64_decode(strchr(uri, ',') + 1, loaded)))
        return FAIL(why, BAD_FILE, "buffer %zu is not valid base64", index);
    if (!loaded->data && !source_read(data->source, uri, loaded, why))
        return false;
    *content = *loaded;
    return true;
}

/* `range` is a view, or the extension that says where its compressed data is. */
static bool read_range(gltf_data *data, const cJSON *range, bytes *content, failure *why)
{
    size_t buffer = json_size(json_get(range, "buffer"), SIZE_MAX);
    size_t start = json_size(json_get(range, "byteOffset"), 0);
    size_t size = json_size(json_get(range, "byteLength"), 0);
    if (!load_buffer(data, buffer, content, why))
        return false;
    if (start > content->size || size > content->size - start)
        return FAIL(why, BAD_FILE, "a view reaches past the end of buffer %zu", buffer);
    *content = (bytes){content->data + start, size};
    return true;
}

bool gltf_read_view(gltf_data *data, const cJSON *index, bytes *content, failure *why)
{
    const cJSON *view = json_follow(data->views, index);
    if (!view)
        return FAIL(why, BAD_FILE, "it names a buffer view that is not there");
    const cJSON *packing = json_extension(view, "KHR_meshopt_compression");
    packing = packing ? packing : json_extension(view, "EXT_meshopt_compression");
    if (!packing)
        return read_range(data, view, content, why);

    bytes *unpacked = &data->unpacked[json_size(index, 0)];
    meshopt_stream stream = {json_text(packing, "mode"), json_text(packing, "filter"),
                             json_size(json_get(packing, "count"), 0),
                             json_size(json_get(packing, "byteStride"), 0)};
    if (!unpacked->data &&
        !(read_range(data, packing, &stream.packed, why) && meshopt_unpack(&stream, unpacked, why)))
        return false;
    *content = *unpacked;
    return true;
}

static size_t type_of(const cJSON *accessor)
{
    return json_size(json_get(accessor, "componentType"), 0);
}

/* 0 if there is no such type. */
static size_t size_of(size_t type)
{
    if (type >= GLTF_BYTE && type <= GLTF_UNSIGNED_SHORT)
        return type >= GLTF_SHORT ? 2 : 1;
    return type == GLTF_UNSIGNED_INT || type == GLTF_FLOAT ? 4 : 0;
}

size_t gltf_components(const cJSON *accessor)
{
    const char *shape = json_text(accessor, "type");
    for (size_t i = 0; i < sizeof gltf_shapes / sizeof *gltf_shapes; i++)
        if (gltf_shapes[i] && !strcmp(shape, gltf_shapes[i]))
            return size_of(type_of(accessor)) ? i : 0;
    return 0;
}

static double read_component(const unsigned char *at, size_t type)
{
    if (type <= GLTF_UNSIGNED_BYTE)
        return type == GLTF_BYTE ? (int8_t)at[0] : at[0];
    uint32_t word = at[0] | (uint32_t)at[1] << 8;
    if (type <= GLTF_UNSIGNED_SHORT)
        return type == GLTF_SHORT ? (double)(int16_t)word : word;
    word |= (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
    float real;
    memcpy(&real, &word, sizeof real);
    return type == GLTF_FLOAT ? (double)real : word;
}

/* `user` is an accessor, or the indices or the values of a sparse one. */
static bool read_elements(gltf_data *data, const cJSON *user, size_t type, gltf_values *values,
                          failure *why)
{
    const cJSON *view = json_get(user, "bufferView");
    bytes content;
    if (!gltf_read_view(data, view, &content, why))
        return false;
    size_t size = size_of(type), element = values->components * size;
    size_t start = json_size(json_get(user, "byteOffset"), 0);
    size_t stride = json_size(json_get(json_follow(data->views, view), "byteStride"), 0);
    stride = stride ? stride : element;
    if (!element ||
        (values->count && (start + element > content.size ||
                           values->count - 1 > (content.size - start - element) / stride)))
        return FAIL(why, BAD_FILE, "it reaches past the end of its buffer view");
    double *to = values->numbers = allocate(values->count, values->components * sizeof *to);
    for (size_t i = 0; i < values->count; i++)
        for (size_t c = 0; c < values->components; c++)
            *to++ = read_component(content.data + start + i * stride + c * size, type);
    return true;
}

static bool apply_sparse(gltf_data *data, const cJSON *sparse, size_t type, gltf_values *values,
                         failure *why)
{
    const cJSON *indices = json_get(sparse, "indices");
    size_t count = json_size(json_get(sparse, "count"), 0), width = values->components;
    gltf_values places = {count, 1}, changes = {count, width};
    bool sound = read_elements(data, indices, type_of(indices), &places, why) &&
                 read_elements(data, json_get(sparse, "values"), type, &changes, why);
    for (size_t i = 0; sound && i < count; i++) {
        sound = (places.numbers[i] >= 0 && places.numbers[i] < (double)values->count) ||
                FAIL(why, BAD_FILE, "a sparse index is out of range");
        if (sound)
            memcpy(values->numbers + (size_t)places.numbers[i] * width, changes.numbers + i * width,
                   width * sizeof(double));
    }
    free(places.numbers);
    free(changes.numbers);
    return sound;
}

void gltf_normalize(const cJSON *accessor, gltf_values *values)
{
    static const double greatest[] = {INT8_MAX, UINT8_MAX, INT16_MAX, UINT16_MAX};
    size_t type = type_of(accessor) - GLTF_BYTE;
    if (type < sizeof greatest / sizeof *greatest && cJSON_IsTrue(json_get(accessor, "normalized")))
        for (size_t i = 0; i < values->count * values->components; i++)
            values->numbers[i] = fmax(values->numbers[i] / greatest[type], -1);
}

static bool read_values(gltf_data *data, const cJSON *accessor, gltf_values *values, failure *why)
{
    if (!values->components)
        return FAIL(why, BAD_FILE, "it is not there, or is of an unknown type");
    if (!json_get(accessor, "bufferView"))
        values->numbers = allocate(values->count, values->components * sizeof(double));
    else if (!read_elements(data, accessor, type_of(accessor), values, why))
        return false;
    const cJSON *sparse = json_get(accessor, "sparse");
    return !sparse || apply_sparse(data, sparse, type_of(accessor), values, why);
}

bool gltf_read_accessor(gltf_data *data, const cJSON *index, gltf_values *values, failure *why)
{
    const cJSON *accessor = json_follow(data->accessors, index);
    *values = (gltf_values){json_size(json_get(accessor, "count"), 0), gltf_components(accessor)};
    if (read_values(data, accessor, values, why)) {
        gltf_normalize(accessor, values);
        return true;
    }
    char place[48];
    snprintf(place, sizeof place, "accessor %g", cJSON_GetNumberValue(index));
    failure_locate(why, place);
    return false;
}
