/* Keeps a mesh's BVH and bounds up to date as its vertices move. */
#include "base/checks.h"
#include "base/sort.h"
#include "shapes/mesh.h"
#include "shapes/skin.h"

upk_status upk_mesh_refit(upk_shape_data *mesh, const float *positions, size_t *bad_entry)
{
    const float *before = mesh->desc.positions;
    upk_bounds around;
    mesh->desc.positions = positions ? positions : before;
    if (upk_mesh_check_vertices(mesh, &around, bad_entry)) {
        mesh->desc.positions = before;
        return UPK_BAD_VERTEX;
    }
    upk_static_items items = upk_mesh_items(mesh);
    mesh->tree.bounds = around;
    upk_static_refit(&mesh->tree, &items);
    UPK_ASSERT(mesh->desc.no_tree ||
               upk_static_is_valid(&mesh->tree, &items, mesh->primitive_count));
    upk_sliced_build_restart(mesh->build);
    upk_mesh_take_bounds(mesh);
    if (mesh->skin)
        upk_skin_refit(mesh);
    return UPK_OK;
}

upk_status upk_mesh_build(upk_shape_data *mesh, const upk_allocator *allocator)
{
    if (!mesh->empty) {
        if (!mesh->build)
            mesh->build = upk_sliced_build_create(allocator, mesh->primitive_count);
        upk_static_items items = upk_mesh_items(mesh);
        upk_status status = mesh->build
                                ? upk_sliced_build_step(mesh->build, allocator, &items, &mesh->tree)
                                : UPK_NO_MEMORY;
        if (status)
            return status;
    }
    upk_sliced_build_free(mesh->build, allocator);
    mesh->build = NULL;
    mesh->desc.no_tree = false;
    return UPK_OK;
}

/* Partial refits. `vertex_nodes` lists the bottom nodes of the BVH that use each vertex. It starts
 * with the offset of each vertex's list and the end of the last, and the lists of node links
 * follow. */

typedef struct vertex_lister {
    const upk_shape_data *mesh;
    uint32_t *places; /* by vertex: how many nodes it has, and then where the next goes */
    uint32_t *last_nodes;
    uint32_t *words; /* NULL while counting */
} vertex_lister;

static void list_vertices_under(const vertex_lister *it, uint32_t link)
{
    const upk_static_node *node = upk_static_node_at(&it->mesh->tree, link);
    if (!node->boxes.bottom) {
        for (int i = 0; i < node->boxes.count; i++)
            list_vertices_under(it, node->links[i]);
        return;
    }
    uint32_t vertices[3 * UPK_TREE_BATCH], count = upk_bottom_count(node);
    upk_mesh_read_vertices(it->mesh, upk_bottom_items(node), count, vertices);
    for (uint32_t i = 0; i < count * it->mesh->corner_count; i++) {
        if (it->last_nodes[vertices[i]] == link)
            continue;
        it->last_nodes[vertices[i]] = link;
        uint32_t place = it->places[vertices[i]]++;
        if (it->words)
            it->words[place] = link;
    }
}

static bool make_vertex_nodes(upk_shape_data *mesh, const upk_allocator *allocator)
{
    size_t count = mesh->desc.vertex_count, total = count + 1;
    uint32_t *spare =
        count <= SIZE_MAX / 8 ? upk_allocate(allocator, 2 * count * sizeof *spare) : NULL;
    if (!spare)
        return false;
    vertex_lister lister = {mesh, spare, memset(spare + count, 0xFF, count * sizeof *spare)};
    list_vertices_under(&lister, 0);
    for (size_t i = 0; i < count; i++)
        total += lister.places[i];
    bool made = total <= UINT32_MAX && UPK_RESERVE(allocator, mesh->vertex_nodes, total);
    if (made) {
        lister.words = mesh->vertex_nodes.at;
        lister.words[0] = (uint32_t)count + 1;
        for (size_t i = 0; i < count; i++) {
            lister.words[i + 1] = lister.words[i] + lister.places[i];
            lister.places[i] = lister.words[i];
            lister.last_nodes[i] = UINT32_MAX;
        }
        list_vertices_under(&lister, 0);
        mesh->vertex_nodes.count = total;
    }
    upk_release(allocator, spare, 2 * count * sizeof *spare);
    return made;
}

enum {
    NODES_A_REFIT = 256
};

typedef struct changed_nodes {
    upk_sort_item links[2 * NODES_A_REFIT];
    size_t count;
} changed_nodes;

static bool holds_changed_node(const void *context, uint32_t link, uint32_t end, const upk_box *box)
{
    (void)box;
    const changed_nodes *changed = context;
    size_t low = 0;
    for (size_t high = changed->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (changed->links[middle].key < link)
            low = middle + 1;
        else
            high = middle;
    }
    return low < changed->count && changed->links[low].key < end;
}

static void refit_changed_nodes(upk_shape_data *mesh, changed_nodes *changed)
{
    upk_static_items items = upk_mesh_items(mesh);
    upk_sort(changed->links, changed->count);
    upk_static_refit_some(&mesh->tree, &items, holds_changed_node, changed);
    changed->count = 0;
}

static void refit_nodes_of(upk_shape_data *mesh, const uint32_t *vertices, size_t count)
{
    const uint32_t *words = mesh->vertex_nodes.at;
    changed_nodes changed;
    changed.count = 0;
    uint32_t known[64]; /* a cache, since neighbouring vertices share the same few nodes */
    memset(known, 0xFF, sizeof known);
    for (size_t i = 0; i < count; i++) {
        for (uint32_t place = words[vertices[i]]; place < words[vertices[i] + 1]; place++) {
            uint32_t *last = &known[upk_hash(words[place]) % UPK_COUNT_OF(known)];
            if (*last == words[place])
                continue;
            changed.links[changed.count++].key = *last = words[place];
            if (changed.count == NODES_A_REFIT)
                refit_changed_nodes(mesh, &changed);
        }
    }
    refit_changed_nodes(mesh, &changed);
}

upk_status upk_mesh_refit_vertices(upk_shape_data *mesh, const upk_allocator *allocator,
                                   const uint32_t *vertices, size_t count, size_t *bad_entry)
{
    upk_bounds grown = mesh->tree.bounds;
    for (size_t i = 0; i < count; i++) {
        bool exists = vertices[i] < mesh->desc.vertex_count;
        if (!exists || !upk_is_sound_vertex(upk_vertex_floats(mesh, vertices[i]))) {
            *bad_entry = exists ? vertices[i] : i;
            return exists ? UPK_BAD_VERTEX : UPK_BAD_INDEX;
        }
        for (int axis = 0; axis < 3; axis++) {
            float value = upk_vertex_floats(mesh, vertices[i])[axis];
            grown.low[axis] = UPK_MIN(value, grown.low[axis]);
            grown.high[axis] = UPK_MAX(value, grown.high[axis]);
        }
    }
    if (mesh->empty || !count)
        return UPK_OK;
    if (mesh->skin || count > mesh->desc.vertex_count / 4)
        return upk_mesh_refit(mesh, NULL, bad_entry);

    if (mesh->desc.no_tree) {
        mesh->tree.bounds = grown;
        upk_sliced_build_restart(mesh->build);
    } else if (mesh->vertex_nodes.count || make_vertex_nodes(mesh, allocator)) {
        refit_nodes_of(mesh, vertices, count);
    } else {
        return UPK_NO_MEMORY;
    }
    upk_take_box_of_tree(mesh);
    return UPK_OK;
}
