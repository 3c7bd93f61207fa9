#include "base64.h"
#include "model/gltf.h"
#include "model/influences.h"
#include "model/json.h"

#include <stdlib.h>

#define FLOATS_NAME "underpick-floats.bin"

enum {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE,
    GLTF_SHORT,
    GLTF_UNSIGNED_SHORT,
    GLTF_FLOAT = 5126
};

typedef struct rewriter {
    gltf_file *gltf;
    const model_source *source;
    json_table accessors, views, buffers;
    size_t added_accessors, added_views;
    bytes *loaded; /* for each buffer, once it is needed */
} rewriter;

/* How the components of an accessor are laid out. */
typedef struct layout {
    size_t type, size; /* of a component */
    size_t count, components;
    bool normalized;
} layout;

typedef struct elements {
    const unsigned char *first;
    size_t stride;
} elements;

static bool load_buffer(rewriter *self, size_t index, bytes *content, failure *why)
{
    const char *uri = json_text(self->buffers.items[index], "uri"), *comma = strchr(uri, ',');
    bytes *loaded = &self->loaded[index];
    if (!*uri) {
        *content = self->gltf->binary;
        return true;
    }
    if (!loaded->data && !strncmp(uri, "data:", 5) && !(comma && base64_decode(comma + 1, loaded)))
        return FAIL(why, BAD_FILE, "buffer %zu is not valid base64", index);
    if (!loaded->data && !source_read(self->source, uri, loaded, why))
        return false;
    *content = *loaded;
    return true;
}

static float read_component(const unsigned char *at, layout from)
{
    bool is_signed = from.type == GLTF_BYTE || from.type == GLTF_SHORT;
    int range = 1 << (8 * from.size), greatest = (is_signed ? range / 2 : range) - 1;
    int value = from.size == 2 ? at[0] | at[1] << 8 : at[0];
    if (value > greatest)
        value -= range;
    return from.normalized ? fmaxf((float)value / (float)greatest, -1) : (float)value;
}

/* Points `user` at a new view of so many floats, and returns them to be filled. */
static float *add_floats(rewriter *self, cJSON *user, size_t count)
{
    bytes *floats = &self->gltf->floats;
    size_t start = floats->size;
    floats->size += count * sizeof(float);
    floats->data = reallocate(floats->data, floats->size, 1);

    cJSON *view = cJSON_CreateObject();
    json_set_size(view, "buffer", self->buffers.count);
    json_set_size(view, "byteOffset", start);
    json_set_size(view, "byteLength", count * sizeof(float));
    cJSON_AddItemToArray(self->views.array, view);
    json_set_size(user, "bufferView", self->views.count + self->added_views++);
    json_set_size(user, "byteOffset", 0);
    return (float *)(floats->data + start);
}

/* `user` is an accessor, or the values of a sparse one. `first` is NULL if it has nothing to read.
 */
static bool find_elements(rewriter *self, const cJSON *user, layout from, elements *found,
                          failure *why)
{
    *found = (elements){0};
    const cJSON *view = json_follow(self->views, json_get(user, "bufferView"));
    size_t buffer = json_size(json_get(view, "buffer"), SIZE_MAX);
    if (buffer >= self->buffers.count || !from.count)
        return true; /* its data is all zero or is Draco's, or else Assimp will complain */
    bytes content;
    if (!load_buffer(self, buffer, &content, why))
        return false;

    size_t element = from.components * from.size;
    size_t stride = json_size(json_get(view, "byteStride"), 0);
    size_t start =
        json_size(json_get(view, "byteOffset"), 0) + json_size(json_get(user, "byteOffset"), 0);
    stride = stride ? stride : element;
    if (start + element > content.size ||
        from.count - 1 > (content.size - start - element) / stride)
        return FAIL(why, BAD_FILE, "an accessor reaches past the end of buffer %zu", buffer);
    *found = (elements){content.data + start, stride};
    return true;
}

static bool widen_view(rewriter *self, cJSON *user, layout from, failure *why)
{
    elements data;
    if (!find_elements(self, user, from, &data, why))
        return false;
    if (!data.first)
        return true;
    float *floats = add_floats(self, user, from.count * from.components);
    for (size_t i = 0; i < from.count; i++)
        for (size_t c = 0; c < from.components; c++)
            *floats++ = read_component(data.first + i * data.stride + c * from.size, from);
    return true;
}

/* Assimp drops a weight that is negative or NaN without a word. */
static bool check_weights(rewriter *self, const cJSON *accessor, failure *why)
{
    if (json_size(json_get(accessor, "componentType"), 0) != GLTF_FLOAT ||
        strcmp(json_text(accessor, "type"), "VEC4") != 0)
        return true;
    layout from = {GLTF_FLOAT, sizeof(float), json_size(json_get(accessor, "count"), 0), 4};
    elements data;
    if (!find_elements(self, accessor, from, &data, why))
        return false;
    for (size_t i = 0; data.first && i < from.count; i++) {
        float weights[4];
        memcpy(weights, data.first + i * data.stride, sizeof weights);
        for (size_t c = 0; c < 4; c++)
            if (!influence_is_sound(i, weights[c], why))
                return false;
    }
    return true;
}

static bool widen_accessor(rewriter *self, cJSON *accessor, failure *why)
{
    const char *shape = json_text(accessor, "type");
    size_t type = json_size(json_get(accessor, "componentType"), 0);
    if (type < GLTF_BYTE || type > GLTF_UNSIGNED_SHORT || strncmp(shape, "VEC", 3) != 0 ||
        shape[3] < '2' || shape[3] > '4')
        return true;
    layout dense = {type, type >= GLTF_SHORT ? 2 : 1, json_size(json_get(accessor, "count"), 0),
                    (size_t)(shape[3] - '0'), cJSON_IsTrue(json_get(accessor, "normalized"))};
    layout sparse = dense;
    const cJSON *changes = json_get(accessor, "sparse");
    sparse.count = json_size(json_get(changes, "count"), 0);
    json_set_size(accessor, "componentType", GLTF_FLOAT);
    cJSON_DeleteItemFromObjectCaseSensitive(accessor, "normalized");
    return widen_view(self, accessor, dense, why) &&
           widen_view(self, json_get(changes, "values"), sparse, why);
}

/* Assimp gives a colour of three components an alpha of 0, and only alpha matters here. */
static bool is_needed(const char *name, const cJSON *accessor)
{
    if (!strncmp(name, "COLOR", 5))
        return !strcmp(name, "COLOR_0") && !strcmp(json_text(accessor, "type"), "VEC4");
    return strcmp(name, "NORMAL") != 0 && strcmp(name, "TANGENT") != 0;
}

static bool rewrite_attributes(rewriter *self, cJSON *attributes, failure *why)
{
    for (cJSON *next, *item = cJSON_IsObject(attributes) ? attributes->child : NULL; item;
         item = next) {
        next = item->next;
        cJSON *accessor = json_follow(self->accessors, item);
        if (!strncmp(item->string, "WEIGHTS", 7) && !check_weights(self, accessor, why))
            return false;
        if (!is_needed(item->string, accessor))
            cJSON_Delete(cJSON_DetachItemViaPointer(attributes, item));
        else if (strncmp(item->string, "JOINTS", 6) != 0 && !widen_accessor(self, accessor, why))
            return false;
    }
    return true;
}

static bool rewrite_primitive(rewriter *self, cJSON *primitive, failure *why)
{
    const cJSON *draco = json_get(json_get(primitive, "extensions"), "KHR_draco_mesh_compression");
    cJSON *packed = json_get(draco, "attributes"), *attributes = json_get(primitive, "attributes");
    if (!rewrite_attributes(self, attributes, why))
        return false;
    for (cJSON *next, *item = cJSON_IsObject(packed) ? packed->child : NULL; item; item = next) {
        next = item->next;
        if (!json_get(attributes, item->string))
            cJSON_Delete(cJSON_DetachItemViaPointer(packed, item));
    }
    for (cJSON *target = json_first(primitive, "targets"); target; target = target->next)
        if (!rewrite_attributes(self, target, why))
            return false;
    return true;
}

static void supply_bind_matrices(rewriter *self, cJSON *skin)
{
    size_t count = (size_t)cJSON_GetArraySize(json_get(skin, "joints"));
    if (!count || json_get(skin, "inverseBindMatrices"))
        return;
    cJSON *accessor = cJSON_CreateObject();
    json_set_size(accessor, "componentType", GLTF_FLOAT);
    json_set_size(accessor, "count", count);
    json_set(accessor, "type", cJSON_CreateString("MAT4"));
    float *floats = add_floats(self, accessor, 16 * count);
    for (size_t i = 0; i < count; i++)
        matrix_narrow(matrix_identity(), floats + 16 * i);
    cJSON_AddItemToArray(self->accessors.array, accessor);
    json_set_size(skin, "inverseBindMatrices", self->accessors.count + self->added_accessors++);
}

static bool rewrite_all(rewriter *self, failure *why)
{
    const cJSON *root = self->gltf->root;
    for (const cJSON *mesh = json_first(root, "meshes"); mesh; mesh = mesh->next)
        for (cJSON *primitive = json_first(mesh, "primitives"); primitive;
             primitive = primitive->next)
            if (!rewrite_primitive(self, primitive, why))
                return false;
    for (cJSON *skin = json_first(root, "skins"); skin; skin = skin->next)
        supply_bind_matrices(self, skin);
    return true;
}

bool gltf_rewrite_accessors(gltf_file *gltf, model_source *source, failure *why)
{
    rewriter self = {gltf, source, json_tabulate(gltf->root, "accessors"),
                     json_tabulate(gltf->root, "bufferViews"),
                     json_tabulate(gltf->root, "buffers")};
    self.loaded = allocate(self.buffers.count, sizeof *self.loaded);
    bool done = rewrite_all(&self, why);
    if (done && gltf->floats.size) {
        cJSON *buffer = cJSON_CreateObject();
        json_set(buffer, "uri", cJSON_CreateString(FLOATS_NAME));
        json_set_size(buffer, "byteLength", gltf->floats.size);
        cJSON_AddItemToArray(self.buffers.array, buffer);
        source->memory_files[source->memory_file_count++] =
            (memory_file){FLOATS_NAME, gltf->floats};
    }
    for (size_t i = 0; i < self.buffers.count; i++)
        free(self.loaded[i].data);
    free(self.loaded);
    free(self.accessors.items);
    free(self.views.items);
    free(self.buffers.items);
    return done;
}
