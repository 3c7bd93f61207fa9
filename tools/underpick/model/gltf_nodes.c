/* Keeps what Assimp would lose of the nodes: exact transforms, names, visibility and instances. */
#include "model/gltf.h"
#include "model/model.h"

#include <stdlib.h>

/* A translation, a rotation and a scale. */
typedef struct placement {
    double parts[3][4];
} placement;

static const placement at_rest = {{{0}, {0, 0, 0, 1}, {1, 1, 1}}};
static const size_t part_sizes[] = {3, 4, 3};

static matrix compose(const placement *from)
{
    const double *t = from->parts[0], *q = from->parts[1], *s = from->parts[2];
    matrix made = matrix_translation((upk_vec3){t[0], t[1], t[2]});
    for (size_t i = 0; i < 3; i++) {
        upk_vec3 axis = {i == 0 ? s[0] : 0, i == 1 ? s[1] : 0, i == 2 ? s[2] : 0};
        upk_vec3 vector = {q[0], q[1], q[2]}, twist = vec3_scale(vec3_cross(vector, axis), 2);
        upk_vec3 turned = vec3_step(vec3_step(axis, twist, q[3]), vec3_cross(vector, twist), 1);
        memcpy(&made.m[4 * i], (double[]){turned.x, turned.y, turned.z}, sizeof(double[3]));
    }
    return made;
}

/* Leaves the defaults if the key is absent. */
static bool read_numbers(const cJSON *node, const char *key, double *numbers, size_t count)
{
    const cJSON *array = json_get(node, key);
    if (array && (size_t)cJSON_GetArraySize(array) != count)
        return false;
    for (const cJSON *item = json_first(node, key); item; item = item->next)
        if (!isfinite(*numbers++ = cJSON_GetNumberValue(item)))
            return false;
    return true;
}

static bool read_transform(const cJSON *node, matrix *to_parent)
{
    static const char *const keys[] = {"translation", "rotation", "scale"};
    placement given = at_rest;
    for (size_t p = 0; p < 3; p++)
        if (!read_numbers(node, keys[p], given.parts[p], part_sizes[p]))
            return false;
    *to_parent = compose(&given);
    return read_numbers(node, "matrix", to_parent->m, 16);
}

static bool read_instances(gltf_node *to, const cJSON *node, gltf_data *data, failure *why)
{
    static const char *const keys[] = {"TRANSLATION", "ROTATION", "SCALE"};
    const cJSON *given = json_get(json_extension(node, "EXT_mesh_gpu_instancing"), "attributes");
    gltf_values values[3] = {{0}};
    size_t count = SIZE_MAX;
    bool sound = true;
    for (size_t p = 0; sound && p < 3; p++) {
        if (!json_get(given, keys[p]))
            continue;
        sound = gltf_read_accessor(data, json_get(given, keys[p]), &values[p], why) &&
                ((values[p].components == part_sizes[p] &&
                  (count == SIZE_MAX || count == values[p].count)) ||
                 FAIL(why, BAD_FILE, "the %s of a node's instances has the wrong size", keys[p]));
        count = values[p].count;
    }
    if (sound && count != SIZE_MAX) {
        to->instances = allocate(to->instance_count = count, sizeof *to->instances);
        for (size_t i = 0; i < count; i++) {
            placement each = at_rest;
            for (size_t p = 0; p < 3; p++)
                if (values[p].numbers)
                    memcpy(each.parts[p], values[p].numbers + i * part_sizes[p],
                           part_sizes[p] * sizeof(double));
            to->instances[i] = compose(&each);
        }
    }
    for (size_t p = 0; p < 3; p++)
        free(values[p].numbers);
    return sound;
}

/* Each node is renamed "#" and its index. */
static bool take_node(gltf_node *to, cJSON *node, size_t index, gltf_data *data, failure *why)
{
    to->name = copy_text(json_text(node, "name"));
    if (!cJSON_IsObject(node) || !read_transform(node, &to->to_parent))
        return FAIL(why, BAD_FILE, "node %zu has a malformed transform", index);
    if (json_get(node, "mesh") && !read_instances(to, node, data, why))
        return false;
    to->hidden = cJSON_IsFalse(json_get(json_extension(node, "KHR_node_visibility"), "visible"));
    cJSON_DeleteItemFromObjectCaseSensitive(node, "extensions");
    cJSON_DeleteItemFromObjectCaseSensitive(node, "extras");
    char name[32];
    snprintf(name, sizeof name, "#%zu", index);
    json_set(node, "name", cJSON_CreateString(name));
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

static void mark_nodes(json_table nodes, const cJSON *first, bool *marked)
{
    for (const cJSON *index = first; index; index = index->next) {
        const cJSON *node = json_follow(nodes, index);
        if (node && !marked[json_size(index, 0)]) {
            marked[json_size(index, 0)] = true;
            mark_nodes(nodes, json_first(node, "children"), marked);
        }
    }
}

/* What is outside the scene need not be sound, nor its buffers there. */
static void empty_other_nodes(const cJSON *root, json_table nodes)
{
    json_table scenes = json_tabulate(root, "scenes");
    size_t scene = json_size(json_get(root, "scene"), 0);
    bool *shown = allocate(nodes.count, sizeof *shown);
    if (scene < scenes.count)
        mark_nodes(nodes, json_first(scenes.items[scene], "nodes"), shown);
    for (size_t i = 0; i < nodes.count; i++)
        if (!shown[i])
            cJSON_DeleteItemFromObjectCaseSensitive(nodes.items[i], "mesh");
    free(shown);
    free(scenes.items);
}

bool gltf_rewrite_nodes(gltf_file *gltf, gltf_data *data, failure *why)
{
    json_table nodes = json_tabulate(gltf->root, "nodes");
    gltf->nodes = allocate(nodes.count, sizeof *gltf->nodes);
    gltf->node_count = nodes.count;
    bool sound = check_depth(nodes, why);
    if (sound)
        empty_other_nodes(gltf->root, nodes);
    for (size_t i = 0; sound && i < nodes.count; i++)
        sound = take_node(&gltf->nodes[i], nodes.items[i], i, data, why);
    free(nodes.items);
    return sound;
}
