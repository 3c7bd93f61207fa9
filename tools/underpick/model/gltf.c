#include "model/gltf.h"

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

static bool parse(gltf_file *gltf, warning_list *warnings, failure *why)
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
    if (!gltf_check_extensions(gltf->root, warnings, why))
        return false;
    if (json_text(json_get(gltf->root, "asset"), "version")[0] != '2') {
        cJSON_Delete(gltf->root);
        gltf->root = NULL;
    }
    return true;
}

/* Assimp keeps a pose in the mesh, so a node with a pose of its own gets a mesh of its own. */
static void unshare_posed_meshes(cJSON *root)
{
    json_table meshes = json_tabulate(root, "meshes");
    size_t count = meshes.count;
    for (cJSON *node = json_first(root, "nodes"); node; node = node->next) {
        cJSON *weights = json_get(node, "weights");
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

static bool rewrite(gltf_file *gltf, model_source *source, failure *why)
{
    gltf_data data = gltf_data_open(gltf->root, gltf->binary, source);
    bool sound =
        gltf_rewrite_nodes(gltf, &data, why) && gltf_rewrite_meshes(gltf, &data, source, why);
    gltf_data_close(&data);
    if (!sound)
        return false;
    unshare_posed_meshes(gltf->root);
    gltf_rewrite_materials(gltf->root, source);
    cJSON_DeleteItemFromObjectCaseSensitive(gltf->root, "extensionsRequired");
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
    return read_whole(path_open(source->path, &gltf->file.size, why), &gltf->file, why) &&
           parse(gltf, source->warnings, why) && (!gltf->root || rewrite(gltf, source, why));
}

void gltf_clear(gltf_file *gltf)
{
    for (size_t i = 0; i < gltf->node_count; i++) {
        free(gltf->nodes[i].name);
        free(gltf->nodes[i].instances);
    }
    free(gltf->nodes);
    free(gltf->file.data);
    free(gltf->plain.data);
    cJSON_free(gltf->rewritten);
    cJSON_Delete(gltf->root);
}
