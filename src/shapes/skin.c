/* Poses the boxes and the vertices of a skinned mesh. */
#include "shapes/skin.h"

#include "base/checks.h"
#include "simd/simd.h"

/* With the limit on vertices, these keep every posed one within a float. */
#define MOST_BONE_FACTOR 1e12F
#define MOST_MORPH_WEIGHTS 1e6F

bool upk_pose_is_sound(const upk_shape_data *shape)
{
    if (!shape->skin)
        return true;
    const upk_skin *skin = &shape->skin->desc;
    const float *bone = shape->pose.bones;
    UPK_COUNT(items, skin->bone_count / 4);
    /* Sums of squares for each row, through which any NaN or infinity propagates. */
    upk_xyz sums = upk_xyz_splat(0);
    float last_rows = 0, rows[4], weights = 0;
    for (uint32_t i = 0; bone && i < skin->bone_count; i++, bone += 16) {
        upk_xyz own = upk_xyz_splat(0);
        UPK_UNROLL
        for (size_t column = 0; column < 4; column++) {
            upk_xyz values = upk_xyz_load_padded(bone + 4 * column);
            own = upk_xyz_add(own, upk_xyz_mul(values, values));
        }
        sums = upk_xyz_add(sums, own);
        last_rows += (float)!upk_is_affine(bone);
    }
    for (uint32_t i = 0; shape->pose.morph_weights && i < skin->morph_count; i++)
        weights += fabsf(shape->pose.morph_weights[i]);
    upk_xyz_store_padded(rows, sums);
    return rows[0] + rows[1] + rows[2] <= MOST_BONE_FACTOR * MOST_BONE_FACTOR && last_rows == 0 &&
           weights <= MOST_MORPH_WEIGHTS;
}

/* Vertices */

static inline upk_vec3 apply_bone(const float *bone, upk_vec3 point)
{
    return upk_step(upk_step(upk_step(upk_widen(bone + 12), upk_widen(bone), point.x),
                             upk_widen(bone + 4), point.y),
                    upk_widen(bone + 8), point.z);
}

static upk_vec3 pose_vertex(const upk_skin *skin, const upk_pose *pose, uint32_t vertex,
                            upk_vec3 point)
{
    for (uint32_t i = 0; pose->morph_weights && i < skin->morph_count; i++)
        if (pose->morph_weights[i] != 0)
            point =
                upk_step(point, upk_widen(upk_shift_of(skin, vertex, i)), pose->morph_weights[i]);
    upk_vec3 blend = {0};
    double sum = 0;
    for (uint32_t i = 0; pose->bones && i < skin->influences; i++) {
        double weight = upk_weight_of(skin, vertex, i);
        if (weight > 0)
            blend = upk_step(
                blend, apply_bone(pose->bones + 16 * (size_t)upk_joint_of(skin, vertex, i), point),
                weight);
        sum += weight;
    }
    point = sum > 0 ? upk_scale(blend, 1 / sum) : point;
    return (upk_vec3){(float)point.x, (float)point.y, (float)point.z};
}

void upk_skin_pose_vertices(const upk_shape_data *mesh, const uint32_t *vertices, uint32_t count,
                            upk_vec3 *positions)
{
    /* Neighbouring triangles share most of their vertices. */
    uint8_t earlier[64] = {0};
    for (uint32_t i = 0; i < count; i++) {
        uint8_t *known = &earlier[vertices[i] * 0x9E3779B9U >> 26];
        if (*known < i && vertices[*known] == vertices[i]) {
            positions[i] = positions[*known];
            continue;
        }
        UPK_COUNT(primitives, 1);
        positions[i] = pose_vertex(&mesh->skin->desc, &mesh->pose, vertices[i], positions[i]);
        *known = (uint8_t)i;
    }
}

/* Boxes */

static inline upk_xyz sizes_of(upk_xyz values)
{
    return upk_xyz_max(upk_xyz_sub(upk_xyz_splat(0), values), values);
}

/* How far the morph targets may move the vertices under a node. */
static void bound_morphs(const upk_shape_data *mesh, size_t index, upk_xyz *low, upk_xyz *high)
{
    size_t targets = mesh->pose.morph_weights ? mesh->skin->desc.morph_count : 0;
    upk_xyz size = *low = *high = upk_xyz_splat(0);
    for (size_t i = 0; i < targets; i++) {
        const upk_bounds *shifts = &mesh->skin->shifts.at[index * targets + i];
        upk_xyz weight = upk_xyz_splat(mesh->pose.morph_weights[i]);
        upk_xyz a = upk_xyz_mul(upk_xyz_load(shifts->low), weight),
                b = upk_xyz_mul(upk_xyz_load(shifts->high), weight);
        *low = upk_xyz_add(*low, upk_xyz_min(a, b));
        *high = upk_xyz_add(*high, upk_xyz_max(a, b));
        size = upk_xyz_add(size, upk_xyz_max(sizes_of(a), sizes_of(b)));
    }
    upk_xyz rounding = upk_xyz_mul(size, upk_xyz_splat(0x1p-23F * (float)(targets + 2)));
    *low = upk_xyz_sub(*low, rounding);
    *high = upk_xyz_add(*high, rounding);
}

/* Computes a node's posed bounds in floats, padded by more than their rounding error. */
static upk_box bound_posed_node(const upk_shape_data *mesh, size_t index)
{
    static const float unmoved[16] = {[0] = 1, [5] = 1, [10] = 1};
    const upk_skin_data *skin = mesh->skin;
    const upk_skin_node *node = &skin->nodes.at[index];
    UPK_COUNT(nodes, 1 + node->box_count / 8);
    upk_xyz least = upk_xyz_splat(INFINITY), most = upk_xyz_splat(-INFINITY), morphs[2];
    upk_xyz rounding = upk_xyz_splat(0x1p-20F);
    bound_morphs(mesh, index, &morphs[0], &morphs[1]);
    for (uint32_t i = 0; i < node->box_count; i++) {
        const upk_joint_box *box = &skin->boxes.at[node->first_box + i];
        const float *bone = mesh->pose.bones && box->joint < skin->desc.bone_count
                                ? mesh->pose.bones + 16 * (size_t)box->joint
                                : unmoved;
        float ends[2][4];
        upk_xyz_store_padded(ends[0], upk_xyz_add(upk_xyz_load(box->low), morphs[0]));
        upk_xyz_store_padded(ends[1], upk_xyz_add(upk_xyz_load(box->high), morphs[1]));
        upk_xyz low = upk_xyz_load_padded(bone + 12), high = low, size = sizes_of(low);
        UPK_UNROLL
        for (size_t axis = 0; axis < 3; axis++) {
            upk_xyz column = upk_xyz_load_padded(bone + 4 * axis);
            upk_xyz a = upk_xyz_mul(column, upk_xyz_splat(ends[0][axis])),
                    b = upk_xyz_mul(column, upk_xyz_splat(ends[1][axis]));
            low = upk_xyz_add(low, upk_xyz_min(a, b));
            high = upk_xyz_add(high, upk_xyz_max(a, b));
            size = upk_xyz_add(size, upk_xyz_max(sizes_of(a), sizes_of(b)));
        }
        size = upk_xyz_mul(size, rounding);
        least = upk_xyz_min(least, upk_xyz_sub(low, size));
        most = upk_xyz_max(most, upk_xyz_add(high, size));
    }
    upk_bounds bounds;
    upk_xyz_store_padded(bounds.low, least);
    upk_xyz_store_padded(bounds.high, most);
    return upk_box_of_bounds(&bounds);
}

upk_box upk_skin_bound(const upk_shape_data *mesh)
{
    return bound_posed_node(mesh, 0);
}

static bool sweep_posed_node(const upk_shape_data *mesh, const upk_sweep *sweep, uint32_t index)
{
    const upk_skin_node *nodes = mesh->skin->nodes.at;
    if (nodes[index].end == index + 1) {
        const upk_static_node *bottom = upk_static_node_at(&mesh->tree, nodes[index].link);
        return sweep->visit(sweep->context, upk_bottom_items(bottom), upk_bottom_count(bottom));
    }
    struct {
        upk_box box;
        double depth;
        uint32_t index;
    } children[UPK_TREE_WIDTH];
    int order[UPK_TREE_WIDTH], count = 0;
    for (uint32_t child = index + 1; child < nodes[index].end; child = nodes[child].end) {
        upk_box *box = &children[count].box;
        *box = bound_posed_node(mesh, children[count].index = child);
        if (!upk_sweep_enters(sweep, box))
            continue;
        double depth = children[count].depth = upk_least_in_box(
            (upk_row){sweep->forward}, upk_box_centre(box), upk_box_half_size(box));
        int place = count;
        for (; place && children[order[place - 1]].depth > depth; place--)
            order[place] = order[place - 1];
        order[place] = count++;
    }
    /* Later children are tested again, since hits in the earlier ones may now rule them out. */
    for (int i = 0; i < count; i++)
        if ((!i || !sweep->enter || sweep->enter(sweep->context, &children[order[i]].box)) &&
            !sweep_posed_node(mesh, sweep, children[order[i]].index))
            return false;
    return true;
}

bool upk_skin_sweep(const upk_shape_data *mesh, const upk_sweep *sweep)
{
    upk_box all = upk_skin_bound(mesh);
    return !upk_sweep_enters(sweep, &all) || sweep_posed_node(mesh, sweep, 0);
}
