/* Decodes what picking needs of the meshes and skins into one plain buffer, and drops the rest. */
#include "bridges/draco.h"
#include "buffer.h"
#include "model/gltf.h"
#include "model/influences.h"

#include <stdlib.h>

#define PLAIN_NAME "underpick-plain.bin"

enum {
    GLTF_TRIANGLES = 4
};

/* What an accessor is used as. */
typedef enum usage {
    AS_FLOATS,
    AS_WEIGHTS,
    AS_JOINTS,
    AS_INDICES,
    USAGES
} usage;

typedef struct plain_accessor {
    size_t index; /* 0 until it is made, as the file's own come first */
    size_t count;
    double greatest;
} plain_accessor;

typedef struct rewriter {
    gltf_file *gltf;
    gltf_data *data;
    warning_list *warnings;
    size_t added;
    plain_accessor (*made)[USAGES]; /* for each of the file's accessors */
} rewriter;

static void write_component(unsigned char *to, double value, usage use)
{
    if (use == AS_JOINTS)
        memcpy(to, &(uint16_t){value >= 0 && value < UINT16_MAX ? (uint16_t)value : UINT16_MAX}, 2);
    else if (use == AS_INDICES)
        memcpy(to, &(uint32_t){value >= 0 && value < UINT32_MAX ? (uint32_t)value : UINT32_MAX}, 4);
    else
        memcpy(to, &(float){(float)value}, 4);
}

static plain_accessor add_accessor(rewriter *self, gltf_values values, usage use)
{
    static const size_t types[] = {GLTF_FLOAT, GLTF_FLOAT, GLTF_UNSIGNED_SHORT, GLTF_UNSIGNED_INT};
    size_t size = use == AS_JOINTS ? 2 : 4, total = values.count * values.components;
    cJSON *view = cJSON_CreateObject(), *accessor = cJSON_CreateObject();
    json_set_size(view, "buffer", self->data->buffers.count);
    json_set_size(view, "byteOffset", self->gltf->plain.size);
    json_set_size(view, "byteLength", total * size);
    json_append(self->data->views, view);
    json_set_size(accessor, "bufferView", self->data->views.count + self->added);
    json_set_size(accessor, "componentType", types[use]);
    json_set_size(accessor, "count", values.count);
    json_set(accessor, "type", cJSON_CreateString(gltf_shapes[values.components]));
    json_append(self->data->accessors, accessor);

    plain_accessor made = {self->data->accessors.count + self->added++, values.count};
    unsigned char *to = buffer_extend(&self->gltf->plain, (total * size + 3) & ~(size_t)3);
    for (size_t i = 0; i < total; i++) {
        double value = values.numbers[i];
        made.greatest = value > made.greatest ? value : made.greatest;
        write_component(to + i * size,
                        use == AS_WEIGHTS ? influence_weight((float)value, self->warnings) : value,
                        use);
    }
    return made;
}

/* Points a JSON number at the plain form of the accessor that it points at. */
static bool rewrite_accessor(rewriter *self, cJSON *index, usage use, plain_accessor *plain,
                             failure *why)
{
    size_t at = json_size(index, SIZE_MAX);
    if (at >= self->data->accessors.count)
        return FAIL(why, BAD_FILE, "%.40s names an accessor that is not there", index->string);
    plain_accessor *made = &self->made[at][use];
    gltf_values values = {0};
    bool sound = made->index || gltf_read_accessor(self->data, index, &values, why);
    if (sound && !made->index)
        *made = add_accessor(self, values, use);
    free(values.numbers);
    *plain = *made;
    cJSON_SetNumberHelper(index, (double)made->index);
    return sound;
}

static bool unpack_attribute(rewriter *self, cJSON *index, usage use, const draco_geometry *draco,
                             const cJSON *id, plain_accessor *plain, failure *why)
{
    const cJSON *accessor = json_follow(self->data->accessors, index);
    gltf_values values = {draco_vertex_count(draco), gltf_components(accessor)};
    values.numbers = allocate(values.count, sizeof(double[4]));
    bool are_integers,
        sound = values.components && values.components <= 4 &&
                draco_read_attribute(draco, (uint32_t)json_size(id, UINT32_MAX), values.components,
                                     values.numbers, &are_integers);
    if (sound) {
        if (are_integers)
            gltf_normalize(accessor, &values);
        *plain = add_accessor(self, values, use);
        cJSON_SetNumberHelper(index, (double)plain->index);
    }
    free(values.numbers);
    return sound || FAIL(why, BAD_FILE, "its Draco data has no sound %.40s", index->string);
}

/* Assimp gives a colour of three components an alpha of 0, and only alpha matters here. */
static bool is_needed(const char *name, const cJSON *accessor)
{
    if (!strcmp(name, "COLOR_0"))
        return gltf_components(accessor) == 4;
    return !strcmp(name, "POSITION") || !strncmp(name, "TEXCOORD", 8) ||
           !strncmp(name, "JOINT", 5) || !strncmp(name, "WEIGHT", 6);
}

/* `ids` says which of them are in `draco`. Sets `positions` if they are among them. */
static bool rewrite_attributes(rewriter *self, cJSON *attributes, const draco_geometry *draco,
                               const cJSON *ids, plain_accessor *positions, failure *why)
{
    for (cJSON *next, *item = cJSON_IsObject(attributes) ? attributes->child : NULL; item;
         item = next) {
        next = item->next;
        const char *name = item->string;
        const cJSON *id = json_get(ids, name);
        usage use = *name == 'J' ? AS_JOINTS : *name == 'W' ? AS_WEIGHTS : AS_FLOATS;
        plain_accessor other, *plain = *name == 'P' ? positions : &other;
        if (!is_needed(name, json_follow(self->data->accessors, item)))
            cJSON_Delete(cJSON_DetachItemViaPointer(attributes, item));
        else if (id ? !unpack_attribute(self, item, use, draco, id, plain, why)
                    : !rewrite_accessor(self, item, use, plain, why))
            return false;
    }
    return true;
}

static void unpack_indices(rewriter *self, cJSON *primitive, const draco_geometry *draco)
{
    gltf_values values = {draco_index_count(draco), 1};
    cJSON_DeleteItemFromObjectCaseSensitive(primitive, "indices");
    if (!values.count)
        return;
    values.numbers = allocate(values.count, sizeof *values.numbers);
    draco_read_indices(draco, values.numbers);
    json_set_size(primitive, "indices", add_accessor(self, values, AS_INDICES).index);
    json_set_size(primitive, "mode", GLTF_TRIANGLES);
    free(values.numbers);
}

static bool rewrite_primitive(rewriter *self, cJSON *primitive, failure *why)
{
    const cJSON *packing = json_extension(primitive, "KHR_draco_mesh_compression");
    bytes packed = {0};
    if (packing && !gltf_read_view(self->data, json_get(packing, "bufferView"), &packed, why))
        return false;
    draco_geometry *draco = packing ? draco_decode(packed.data, packed.size) : NULL;
    if (packing && !draco)
        return FAIL(why, BAD_FILE, "its Draco data is damaged");

    plain_accessor positions = {0}, indices = {0}, shifts;
    bool sound = rewrite_attributes(self, json_get(primitive, "attributes"), draco,
                                    json_get(packing, "attributes"), &positions, why);
    if (draco)
        unpack_indices(self, primitive, draco);
    else if (sound && json_get(primitive, "indices"))
        sound = rewrite_accessor(self, json_get(primitive, "indices"), AS_INDICES, &indices, why);
    draco_destroy(draco);
    cJSON_DeleteItemFromObjectCaseSensitive(primitive, "extensions");
    if (positions.count && indices.greatest >= (double)positions.count)
        warning_add(self->warnings, "faces that name a vertex which is not there are left out");
    for (cJSON *target = json_first(primitive, "targets"); sound && target; target = target->next)
        sound = rewrite_attributes(self, target, NULL, NULL, &shifts, why);
    return sound;
}

/* Assimp needs the inverse bind matrices that a skin may leave out. */
static bool rewrite_skin(rewriter *self, cJSON *skin, failure *why)
{
    cJSON *given = json_get(skin, "inverseBindMatrices");
    gltf_values values = {(size_t)cJSON_GetArraySize(json_get(skin, "joints")), 16};
    plain_accessor plain;
    if (!values.count)
        return true;
    if (given)
        return rewrite_accessor(self, given, AS_FLOATS, &plain, why) &&
               (plain.count >= values.count ||
                FAIL(why, BAD_FILE, "a skin has fewer inverse bind matrices than joints"));
    values.numbers = allocate(values.count, sizeof(matrix));
    for (size_t i = 0; i < 16 * values.count; i++)
        values.numbers[i] = i % 16 % 5 == 0;
    json_set_size(skin, "inverseBindMatrices", add_accessor(self, values, AS_FLOATS).index);
    free(values.numbers);
    return true;
}

/* Those that a node uses, each once. */
static bool rewrite_used_meshes(rewriter *self, failure *why)
{
    json_table meshes = json_tabulate(self->gltf->root, "meshes");
    bool sound = true;
    for (cJSON *node = json_first(self->gltf->root, "nodes"); sound && node; node = node->next) {
        const cJSON *index = json_get(node, "mesh"), *mesh = json_follow(meshes, index);
        if (mesh)
            meshes.items[json_size(index, 0)] = NULL;
        for (cJSON *each = json_first(mesh, "primitives"); sound && each; each = each->next)
            sound = rewrite_primitive(self, each, why);
    }
    free(meshes.items);
    return sound;
}

bool gltf_rewrite_meshes(gltf_file *gltf, gltf_data *data, model_source *source, failure *why)
{
    rewriter self = {gltf, data, source->warnings};
    self.made = allocate(data->accessors.count, sizeof *self.made);
    bool done = rewrite_used_meshes(&self, why);
    for (cJSON *skin = json_first(gltf->root, "skins"); done && skin; skin = skin->next)
        done = rewrite_skin(&self, skin, why);
    if (done && gltf->plain.size) {
        cJSON *buffer = cJSON_CreateObject();
        json_set(buffer, "uri", cJSON_CreateString(PLAIN_NAME));
        json_set_size(buffer, "byteLength", gltf->plain.size);
        json_append(data->buffers, buffer);
        source->memory_files[source->memory_file_count++] = (memory_file){PLAIN_NAME, gltf->plain};
    }
    free(self.made);
    return done;
}
