/* Checks a skin's arrays, and bounds each joint's vertices in each node. */
#include "base/checks.h"
#include "shapes/mesh.h"
#include "shapes/skin.h"

#define MOST_BONES 65536

static upk_status check_skin(upk_skin *skin)
{
    int joints = !!skin->joints_8 + !!skin->joints_16,
        weights = !!skin->weights + !!skin->weights_8 + !!skin->weights_16,
        wanted = skin->bone_count > 0;
    skin->influences = !wanted ? 0 : skin->influences ? skin->influences : 4;
    if (joints != wanted || weights != wanted || skin->influences > MOST_BONES ||
        skin->bone_count > MOST_BONES)
        return UPK_BAD_SKIN;
    for (uint32_t i = 0; i < skin->morph_count; i++)
        if (!skin->morph_targets || !skin->morph_targets[i])
            return UPK_NULL_ARGUMENT;
    size_t weight_size = skin->weights ? 4 : skin->weights_16 ? 2 : 1;
    return upk_complete_stride(&skin->joint_stride, skin->influences, skin->joints_16 ? 2 : 1) &&
                   upk_complete_stride(&skin->weight_stride, skin->influences, weight_size) &&
                   upk_complete_stride(&skin->morph_stride, 3, sizeof(float))
               ? UPK_OK
               : UPK_BAD_STRIDE;
}

upk_status upk_skin_check_vertex(const upk_skin *skin, uint32_t vertex)
{
    for (uint32_t i = 0; i < skin->influences; i++) {
        float weight = upk_weight_of(skin, vertex, i);
        if (!(weight >= 0 && weight < INFINITY))
            return UPK_BAD_WEIGHT;
        if (weight > 0 && upk_joint_of(skin, vertex, i) >= skin->bone_count)
            return UPK_BAD_JOINT;
    }
    for (uint32_t i = 0; i < skin->morph_count; i++)
        if (!upk_is_sound_vertex(upk_shift_of(skin, vertex, i)))
            return UPK_BAD_VERTEX;
    return UPK_OK;
}

static void grow_box(float low[3], float high[3], const float *least, const float *most)
{
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = UPK_MIN(least[axis], low[axis]);
        high[axis] = UPK_MAX(most[axis], high[axis]);
    }
}

/* The first pass checks and allocates. A refit makes the same boxes in the same memory. */
typedef struct skin_fitter {
    const upk_shape_data *mesh;
    upk_skin_data *skin;
    const upk_allocator *allocator; /* NULL in a refit */
    size_t bad_entry;
} skin_fitter;

static bool reserve_joint_boxes(const skin_fitter *it, size_t more)
{
    upk_skin_data *skin = it->skin;
    return !it->allocator || UPK_RESERVE(it->allocator, skin->boxes, skin->boxes.count + more);
}

/* Adds a box to a joint's bounds in `node`, whose boxes must be the last in the array. */
static void add_to_joint(upk_skin_data *skin, upk_skin_node *node, uint32_t joint, const float *low,
                         const float *high)
{
    uint32_t *place = &skin->box_of_joint.at[joint];
    if (*place < node->first_box || *place >= skin->boxes.count ||
        skin->boxes.at[*place].joint != joint) {
        UPK_ASSERT(skin->boxes.count < skin->boxes.capacity);
        *place = (uint32_t)skin->boxes.count++;
        skin->boxes.at[*place] =
            (upk_joint_box){joint, {low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
        node->box_count++;
    }
    grow_box(skin->boxes.at[*place].low, skin->boxes.at[*place].high, low, high);
}

static upk_status fit_skinned_bottom(skin_fitter *it, upk_skin_node *node, upk_bounds *shifts)
{
    const upk_skin *desc = &it->skin->desc;
    const upk_static_node *bottom = upk_static_node_at(&it->mesh->tree, node->link);
    uint32_t vertices[3 * UPK_TREE_BATCH], count = upk_bottom_count(bottom);
    upk_mesh_read_vertices(it->mesh, upk_bottom_items(bottom), count, vertices);
    count *= it->mesh->corner_count;
    if (!reserve_joint_boxes(it, UPK_MIN(count * (desc->influences + 1), desc->bone_count + 1)))
        return UPK_NO_MEMORY;
    for (const uint32_t *vertex = vertices; vertex < vertices + count; vertex++) {
        upk_status status = it->allocator ? upk_skin_check_vertex(desc, *vertex) : UPK_OK;
        if (status) {
            it->bad_entry = *vertex;
            return status;
        }
        const float *point = upk_vertex_floats(it->mesh, *vertex);
        bool moved = false;
        for (uint32_t i = 0; i < desc->influences; i++) {
            if (upk_weight_of(desc, *vertex, i) > 0) {
                add_to_joint(it->skin, node, upk_joint_of(desc, *vertex, i), point, point);
                moved = true;
            }
        }
        if (!moved)
            add_to_joint(it->skin, node, desc->bone_count, point, point);
        for (uint32_t i = 0; i < desc->morph_count; i++)
            grow_box(shifts[i].low, shifts[i].high, upk_shift_of(desc, *vertex, i),
                     upk_shift_of(desc, *vertex, i));
    }
    return UPK_OK;
}

static upk_status merge_skinned_children(const skin_fitter *it, upk_skin_node *node,
                                         upk_bounds *shifts)
{
    upk_skin_data *skin = it->skin;
    size_t targets = skin->desc.morph_count;
    for (size_t index = (size_t)(node - skin->nodes.at) + 1; index < node->end;) {
        const upk_skin_node *child = &skin->nodes.at[index];
        if (!reserve_joint_boxes(it, child->box_count))
            return UPK_NO_MEMORY;
        for (uint32_t i = child->first_box; i < child->first_box + child->box_count; i++)
            add_to_joint(skin, node, skin->boxes.at[i].joint, skin->boxes.at[i].low,
                         skin->boxes.at[i].high);
        for (size_t i = 0; i < targets; i++)
            grow_box(shifts[i].low, shifts[i].high, skin->shifts.at[index * targets + i].low,
                     skin->shifts.at[index * targets + i].high);
        index = child->end;
    }
    return UPK_OK;
}

static upk_status fit_skinned_node(skin_fitter *it, uint32_t link)
{
    upk_skin_data *skin = it->skin;
    const upk_static_node *own = upk_static_node_at(&it->mesh->tree, link);
    size_t index = skin->nodes.count++, targets = skin->desc.morph_count;
    for (int i = 0; !own->boxes.bottom && i < own->boxes.count; i++) {
        upk_status status = fit_skinned_node(it, own->links[i]);
        if (status)
            return status;
    }
    upk_skin_node *node = &skin->nodes.at[index];
    *node = (upk_skin_node){link, (uint32_t)skin->nodes.count, (uint32_t)skin->boxes.count};
    upk_bounds *shifts = skin->shifts.at + index * targets;
    for (size_t i = 0; i < targets; i++)
        shifts[i] = UPK_NO_BOUNDS;
    return own->boxes.bottom ? fit_skinned_bottom(it, node, shifts)
                             : merge_skinned_children(it, node, shifts);
}

static size_t count_tree_nodes(const upk_static_tree *tree, uint32_t link)
{
    const upk_static_node *node = upk_static_node_at(tree, link);
    size_t count = 1;
    for (int i = 0; !node->boxes.bottom && i < node->boxes.count; i++)
        count += count_tree_nodes(tree, node->links[i]);
    return count;
}

upk_status upk_skin_init(upk_shape_data *mesh, const upk_skin *desc, const upk_allocator *allocator,
                         size_t *bad_entry)
{
    upk_skin checked = *desc;
    upk_status status = check_skin(&checked);
    if (status || mesh->empty)
        return status;
    upk_skin_data *skin = mesh->skin = upk_allocate(allocator, sizeof *skin);
    size_t nodes = count_tree_nodes(&mesh->tree, 0), joints = (size_t)checked.bone_count + 1;
    if (!skin || checked.morph_count >= SIZE_MAX / nodes ||
        !UPK_RESERVE(allocator, skin->nodes, nodes) ||
        !UPK_RESERVE(allocator, skin->shifts, nodes * checked.morph_count + 1) ||
        !UPK_RESERVE(allocator, skin->box_of_joint, joints))
        return UPK_NO_MEMORY;
    skin->desc = checked;
    memset(skin->box_of_joint.at, 0, joints * sizeof *skin->box_of_joint.at);
    skin_fitter fitter = {mesh, skin, allocator, SIZE_MAX};
    status = fit_skinned_node(&fitter, 0);
    *bad_entry = fitter.bad_entry;
    return status;
}

void upk_skin_refit(upk_shape_data *mesh)
{
    mesh->skin->nodes.count = mesh->skin->boxes.count = 0;
    fit_skinned_node(&(skin_fitter){mesh, mesh->skin}, 0);
}

void upk_skin_free(upk_skin_data *skin, const upk_allocator *allocator)
{
    if (!skin)
        return;
    UPK_FREE(allocator, skin->nodes);
    UPK_FREE(allocator, skin->boxes);
    UPK_FREE(allocator, skin->shifts);
    UPK_FREE(allocator, skin->box_of_joint);
    upk_release(allocator, skin, sizeof *skin);
}
