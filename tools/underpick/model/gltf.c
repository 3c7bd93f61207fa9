#include "model/gltf.h"

#include "model/json.h"
#include "model/model.h"
#include "text.h"

#include <stdlib.h>

#define BINARY_NAME "underpick-chunk.bin"

static size_t read_word(const unsigned char *at)
{
    return (size_t)at[0] | (size_t)at[1] << 8 | (size_t)at[2] << 16 | (size_t)at[3] << 24;
}

/* Steps over a chunk of a GLB: its length, its type, and the content. */
static bool take_chunk(bytes *rest, const char *type, bytes *content)
{
    if (rest->size < 8 || memcmp(rest->data + 4, type, 4) != 0 ||
        read_word(rest->data) > rest->size - 8)
        return false;
    *content = (bytes){rest->data + 8, read_word(rest->data)};
    size_t padded = (content->size + 11) & ~(size_t)3;
    size_t step = padded < rest->size ? padded : rest->size;
    *rest = (bytes){rest->data + step, rest->size - step};
    return true;
}

static bool parse(gltf_file *gltf, failure *why)
{
    bytes text = gltf->file;
    if (text.size >= 12 && !memcmp(text.data, "glTF", 4)) {
        if (read_word(text.data + 4) != 2)
            return true;
        bytes rest = {text.data + 12, text.size - 12};
        if (!take_chunk(&rest, "JSON", &text) || (!take_chunk(&rest, "BIN", &gltf->binary) &&
                                                  read_word(gltf->file.data + 8) > gltf->file.size))
            return FAIL(why, BAD_FILE, "the GLB is cut short or damaged");
    }
    const char *start = (char *)text.data, *end = start;
    size_t skipped = text_bom_size(start, text.size);
    gltf->root = cJSON_ParseWithLengthOpts(start + skipped, text.size - skipped, &end, false);
    if (!gltf->root)
        return FAIL(why, BAD_FILE, "its JSON is malformed at byte %td", end - start);
    if (json_text(json_get(gltf->root, "asset"), "version")[0] != '2') {
        cJSON_Delete(gltf->root);
        gltf->root = NULL;
    }
    return true;
}

/* Assimp would ignore these, and give a wrong shape in silence. */
static bool check_extensions(const cJSON *root, failure *why)
{
    for (const cJSON *name = json_first(root, "extensionsRequired"); name; name = name->next) {
        const char *text = cJSON_GetStringValue(name);
        if (text && (strstr(text, "_meshopt_compression") || strstr(text, "_mesh_gpu_instancing")))
            return FAIL(why, BAD_FILE, "it requires %.80s, which Assimp cannot read", text);
    }
    return true;
}

/* Leaves the defaults if the key is absent. */
static bool read_numbers(const cJSON *node, const char *key, double *numbers, int count)
{
    const cJSON *array = json_get(node, key);
    if (array && cJSON_GetArraySize(array) != count)
        return false;
    for (const cJSON *item = json_first(node, key); item; item = item->next)
        if (!isfinite(*numbers++ = cJSON_GetNumberValue(item)))
            return false;
    return true;
}

static bool read_transform(const cJSON *node, matrix *to_parent)
{
    double t[3] = {0}, q[4] = {0, 0, 0, 1}, s[3] = {1, 1, 1};
    if (!read_numbers(node, "translation", t, 3) || !read_numbers(node, "rotation", q, 4) ||
        !read_numbers(node, "scale", s, 3))
        return false;
    *to_parent = matrix_translation((upk_vec3){t[0], t[1], t[2]});
    for (size_t i = 0; i < 3; i++) {
        upk_vec3 axis = {i == 0 ? s[0] : 0, i == 1 ? s[1] : 0, i == 2 ? s[2] : 0};
        upk_vec3 vector = {q[0], q[1], q[2]}, twist = vec3_scale(vec3_cross(vector, axis), 2);
        upk_vec3 turned = vec3_step(vec3_step(axis, twist, q[3]), vec3_cross(vector, twist), 1);
        memcpy(&to_parent->m[4 * i], (double[]){turned.x, turned.y, turned.z}, sizeof(double[3]));
    }
    return read_numbers(node, "matrix", to_parent->m, 16);
}

/* Each node is renamed "#" and its index. */
static bool rename_nodes(gltf_file *gltf, json_table nodes, failure *why)
{
    gltf->nodes = allocate(nodes.count, sizeof *gltf->nodes);
    gltf->node_count = nodes.count;
    for (size_t i = 0; i < nodes.count; i++) {
        gltf->nodes[i].name = copy_text(json_text(nodes.items[i], "name"));
        if (!cJSON_IsObject(nodes.items[i]) ||
            !read_transform(nodes.items[i], &gltf->nodes[i].to_parent))
            return FAIL(why, BAD_FILE, "node %zu has a malformed transform", i);
        char name[32];
        snprintf(name, sizeof name, "#%zu", i);
        json_set(nodes.items[i], "name", cJSON_CreateString(name));
    }
    return true;
}

const gltf_node *gltf_find_node(const gltf_file *gltf, const char *name)
{
    size_t index = name[0] == '#' ? strtoul(name + 1, NULL, 10) : SIZE_MAX;
    return index < gltf->node_count ? &gltf->nodes[index] : NULL;
}

/* Assimp recurses through the nodes, and would run out of stack before it could be asked. */
static bool check_depth(json_table nodes, failure *why)
{
    size_t *parents = allocate(nodes.count, sizeof *parents); /* each plus 1, or 0 for none */
    for (size_t i = 0; i < nodes.count; i++)
        for (const cJSON *child = json_first(nodes.items[i], "children"); child;
             child = child->next)
            if (json_follow(nodes, child))
                parents[json_size(child, 0)] = i + 1;
    int depth = 0;
    for (size_t i = 0; i < nodes.count && depth <= MODEL_MAX_DEPTH; i++) {
        depth = 0;
        for (size_t at = i + 1; at && depth <= MODEL_MAX_DEPTH; at = parents[at - 1])
            depth++;
    }
    free(parents);
    return depth <= MODEL_MAX_DEPTH ||
           FAIL(why, BAD_FILE, "its nodes form a loop, or nest more than %d deep", MODEL_MAX_DEPTH);
}

/* Assimp keeps a pose in the mesh, so a node with a pose of its own gets a mesh of its own. */
static void unshare_posed_meshes(cJSON *root, json_table nodes)
{
    json_table meshes = json_tabulate(root, "meshes");
    size_t count = meshes.count;
    for (size_t i = 0; i < nodes.count; i++) {
        cJSON *node = nodes.items[i], *weights = json_get(node, "weights");
        const cJSON *mesh = json_follow(meshes, json_get(node, "mesh"));
        if (!mesh || (!weights && !json_get(node, "skin")))
            continue;
        cJSON *copy = cJSON_Duplicate(mesh, true);
        if (weights)
            json_set(copy, "weights", cJSON_Duplicate(weights, true));
        cJSON_AddItemToArray(meshes.array, copy);
        json_set_size(node, "mesh", count++);
    }
    free(meshes.items);
}

/* Picking needs only the alpha of a MASK. Without the rest, a texture that is missing or in an
 * unknown format does no harm. */
static void strip_materials(cJSON *root)
{
    for (cJSON *material = json_first(root, "materials"); material; material = material->next) {
        bool mask = !strcmp(json_text(material, "alphaMode"), "MASK");
        for (cJSON *next, *item = material->child; item; item = next) {
            next = item->next;
            if (!mask || !item->string ||
                (strncmp(item->string, "alpha", 5) != 0 &&
                 strcmp(item->string, "pbrMetallicRoughness") != 0))
                cJSON_Delete(cJSON_DetachItemViaPointer(material, item));
        }
        cJSON *colors = json_get(material, "pbrMetallicRoughness");
        cJSON_DeleteItemFromObjectCaseSensitive(colors, "metallicRoughnessTexture");
        cJSON *texture = json_get(colors, "baseColorTexture");
        const cJSON *transform = json_get(json_get(texture, "extensions"), "KHR_texture_transform");
        if (json_get(transform, "texCoord"))
            json_set(texture, "texCoord", cJSON_Duplicate(json_get(transform, "texCoord"), false));
    }
}

static bool rewrite(gltf_file *gltf, model_source *source, failure *why)
{
    json_table nodes = json_tabulate(gltf->root, "nodes");
    bool sound = check_extensions(gltf->root, why) && check_depth(nodes, why) &&
                 rename_nodes(gltf, nodes, why) && gltf_rewrite_accessors(gltf, source, why);
    if (sound)
        unshare_posed_meshes(gltf->root, nodes);
    free(nodes.items);
    if (!sound)
        return false;
    strip_materials(gltf->root);
    cJSON_DeleteItemFromObjectCaseSensitive(gltf->root, "animations");

    cJSON *first = json_first(gltf->root, "buffers");
    if (gltf->binary.data && cJSON_IsObject(first) && !json_get(first, "uri")) {
        json_set(first, "uri", cJSON_CreateString(BINARY_NAME));
        source->memory_files[source->memory_file_count++] =
            (memory_file){BINARY_NAME, gltf->binary};
    }
    gltf->rewritten = cJSON_PrintUnformatted(gltf->root);
    if (!gltf->rewritten)
        return FAIL(why, BAD_FILE, "its JSON is too large for memory");
    bytes text = {(unsigned char *)gltf->rewritten, strlen(gltf->rewritten)};
    source->memory_files[source->memory_file_count++] = (memory_file){GLTF_REWRITTEN, text};
    return true;
}

bool gltf_rewrite(gltf_file *gltf, model_source *source, failure *why)
{
    *gltf = (gltf_file){0};
    const char *path = source->path;
    if (!path_has_extension(path, ".gltf") && !path_has_extension(path, ".glb") &&
        !path_has_extension(path, ".vrm"))
        return true;
    return read_whole(path_open(path, &gltf->file.size, why), &gltf->file, why) &&
           parse(gltf, why) && (!gltf->root || rewrite(gltf, source, why));
}

void gltf_clear(gltf_file *gltf)
{
    for (size_t i = 0; i < gltf->node_count; i++)
        free(gltf->nodes[i].name);
    free(gltf->nodes);
    free(gltf->file.data);
    free(gltf->floats.data);
    cJSON_free(gltf->rewritten);
    cJSON_Delete(gltf->root);
}
