#include "shapes.h"

#include <math.h>

/* Arrays */

size_t fuzz_stride(size_t count, size_t number_size)
{
    int byte = fuzz_below(64);
    size_t packed = count * number_size;
    return byte < 48    ? 0
           : byte < 62  ? packed + (size_t)(byte % 3) * number_size
           : byte == 62 ? packed + 1
                        : packed - number_size;
}

bool is_good_stride(size_t stride, size_t count, size_t number_size)
{
    return !stride || (stride >= count * number_size && stride % number_size == 0);
}

void *make_strided(size_t count, size_t stride, size_t size)
{
    size_t bytes = count ? (count - 1) * (stride ? stride : size) + size : 0;
    void *memory = calloc(bytes ? bytes : 1, 1);
    REQUIRE(memory);
    return memory;
}

static void *lend(shape *it, size_t count, size_t stride, size_t size)
{
    REQUIRE(it->loan_count < MOST_LOANS);
    return it->loans[it->loan_count++] = make_strided(count, stride, size);
}

void shape_free(shape *it)
{
    for (int i = 0; i < it->loan_count; i++)
        free(it->loans[i]);
    *it = (shape){it->handle};
}

static float *position_of(const shape *it, size_t vertex)
{
    return STRIDED(it->positions, it->desc.position_stride, 3, vertex);
}

static size_t place_of_height(const shape *it, size_t vertex)
{
    size_t size = it->heights ? sizeof(float) : sizeof(uint16_t),
           columns = (size_t)it->field.columns, stride = it->field.stride ? it->field.stride : size,
           pitch = it->field.pitch ? it->field.pitch : stride * columns;
    return (vertex / columns * pitch + vertex % columns * stride) / size;
}

/* Adding. Each `fill` function returns false if what it made must be refused. */

static bool keep_half(void *user, uint32_t primitive, upk_vec2 barycentric)
{
    REQUIRE(primitive < 2 * ((const shape *)user)->desc.vertex_count + MOST_VERTICES);
    return barycentric.x < 0.5;
}

/* The middle half of the box's plane z = 0. */
static bool meet_card(void *user, const upk_custom_ray *ray, double *distance, upk_vec3 *normal)
{
    (void)normal;
    REQUIRE(ray->world.range > 0);
    upk_vec3 half = ((const shape *)user)->desc.half_size, from = ray->local.origin,
             along = ray->local.direction;
    *distance = along.z == 0 ? -1 : -from.z / along.z;
    return fabs(from.x + *distance * along.x) < half.x / 2 &&
           fabs(from.y + *distance * along.y) < half.y / 2;
}

static bool fill_mesh(shape *it)
{
    upk_geometry_desc *desc = &it->desc;
    /* Copies of the first vertices, side by side, make a tree of several levels. */
    size_t own = 6 * (size_t)(1 + fuzz_below(MOST_VERTICES / 6)) - fuzz_rarely();
    desc->vertex_count = own * (fuzz_below(8) == 7 ? 16 : 1);
    desc->position_stride = fuzz_stride(3, sizeof(float));
    desc->positions = it->positions =
        lend(it, desc->vertex_count, desc->position_stride, 3 * sizeof(float));
    for (size_t i = 0; i < desc->vertex_count; i++)
        for (size_t axis = 0; axis < 3; axis++)
            position_of(it, i)[axis] =
                i < own ? fuzz_float() : position_of(it, i - own)[axis] + (float)axis - 1;
    if (fuzz_flag()) {
        desc->index_count = 6 * (size_t)fuzz_below(5);
        uint32_t *indices = lend(it, desc->index_count, 0, sizeof *indices);
        for (size_t i = 0; i < desc->index_count; i++)
            indices[i] = (uint32_t)fuzz_enum((int)desc->vertex_count);
        desc->indices = indices;
    }
    if (fuzz_below(4) == 3) {
        float *uvs = lend(it, desc->vertex_count, 0, 2 * sizeof *uvs);
        fuzz_spoil(uvs, 6);
        desc->uvs = uvs;
        desc->mask = (upk_mask)fuzz_enum(2);
        desc->wrap_u = (upk_wrap)fuzz_enum(3);
        desc->wrap_v = (upk_wrap)fuzz_enum(3);
        desc->keep = fuzz_rarely() ? keep_half : NULL;
    }
    desc->width = fuzz_flag() ? fuzz_float() : 0;
    desc->width_in_window_units = fuzz_rarely();
    desc->width_in_world = fuzz_rarely();
    return is_good_stride(desc->position_stride, 3, sizeof(float));
}

static bool fill_joints(shape *it, size_t each)
{
    upk_skin *skin = &it->skin;
    size_t size = fuzz_flag() ? 2 : 1, count = it->desc.vertex_count;
    size_t stride = skin->joint_stride = fuzz_stride(each, size);
    void *joints = lend(it, count, stride, each * size);
    int step = fuzz_below(8), stray = fuzz_rarely() ? fuzz_below(256) : -1;
    for (size_t i = 0; i < count * each; i++) {
        size_t joint = (int)i == stray ? skin->bone_count : i * (size_t)step / 5 % skin->bone_count;
        if (size == 2)
            STRIDED((uint16_t *)joints, stride, each, i / each)[i % each] = (uint16_t)joint;
        else
            STRIDED((uint8_t *)joints, stride, each, i / each)[i % each] = (uint8_t)joint;
    }
    skin->joints_8 = size == 1 ? joints : NULL;
    skin->joints_16 = size == 2 ? joints : NULL;
    return is_good_stride(stride, each, size);
}

static bool fill_weights(shape *it, size_t each)
{
    upk_skin *skin = &it->skin;
    size_t size = (size_t)1 << fuzz_below(3), count = it->desc.vertex_count;
    size_t stride = skin->weight_stride = fuzz_stride(each, size);
    void *weights = lend(it, count, stride, each * size);
    float pattern[7];
    for (int i = 0; i < 7; i++)
        pattern[i] = (float)(85 * fuzz_below(4));
    if (size == 4)
        fuzz_spoil(pattern, 7);
    for (size_t i = 0; i < count * each; i++) {
        float weight = pattern[i % 7];
        if (size == 4)
            STRIDED((float *)weights, stride, each, i / each)[i % each] = weight;
        else if (size == 2)
            STRIDED((uint16_t *)weights, stride, each, i / each)
        [i % each] = (uint16_t)(257 * weight);
        else STRIDED((uint8_t *)weights, stride, each, i / each)[i % each] = (uint8_t)weight;
    }
    skin->weights_8 = size == 1 ? weights : NULL;
    skin->weights_16 = size == 2 ? weights : NULL;
    skin->weights = size == 4 ? weights : NULL;
    return is_good_stride(stride, each, size);
}

static bool fill_morphs(shape *it)
{
    upk_skin *skin = &it->skin;
    skin->morph_targets = it->targets;
    skin->morph_count = (uint32_t)fuzz_below(MOST_MORPHS + 1);
    skin->morph_stride = fuzz_stride(3, sizeof(float));
    for (uint32_t i = 0; i < skin->morph_count; i++) {
        float *shifts = lend(it, it->desc.vertex_count, skin->morph_stride, 3 * sizeof *shifts);
        for (size_t vertex = i; vertex < it->desc.vertex_count; vertex += 3)
            STRIDED(shifts, skin->morph_stride, 3, vertex)[vertex / 3 % 3] = 0.25F;
        if (it->desc.vertex_count)
            fuzz_spoil(shifts, 3);
        it->targets[i] = shifts;
    }
    return is_good_stride(skin->morph_stride, 3, sizeof(float));
}

static void break_skin(shape *it)
{
    static const uint16_t spare;
    upk_skin *skin = &it->skin;
    int choice = fuzz_below(7);
    skin->bone_count = choice == 0 ? UINT32_MAX : skin->bone_count + !skin->bone_count;
    if (choice == 1) {
        skin->influences = UINT32_MAX;
    } else if (choice == 2) {
        skin->joints_16 = &spare;
        skin->joints_8 = (const uint8_t *)&spare;
    } else if (choice == 3) {
        skin->weights_16 = &spare;
        skin->weights_8 = (const uint8_t *)&spare;
    } else if (choice == 4) {
        *skin = (upk_skin){skin->bone_count};
    } else if (choice > 4) {
        skin->morph_count = 1;
        skin->morph_targets = choice == 5 ? it->targets : NULL;
        it->targets[0] = NULL;
    }
}

static bool fill_skin(shape *it)
{
    it->desc.skin = &it->skin;
    it->skin.bone_count = (uint32_t)fuzz_below(MOST_BONES + 1);
    it->skin.influences = (uint32_t)fuzz_below(MOST_INFLUENCES + 1);
    bool good = fill_morphs(it);
    if (it->skin.bone_count) {
        size_t each = it->skin.influences ? it->skin.influences : 4;
        good &= fill_joints(it, each);
        good &= fill_weights(it, each);
    }
    if (fuzz_rarely()) {
        break_skin(it);
        return false;
    }
    return good && it->desc.type <= UPK_GEOMETRY_POINTS && !it->desc.no_tree;
}

static void set_height(const shape *it, size_t vertex, float height)
{
    if (it->heights)
        it->heights[place_of_height(it, vertex)] = height;
    else
        it->heights_16[place_of_height(it, vertex)] =
            height >= 0 && height < 65535 ? (uint16_t)height : UINT16_MAX;
}

static void break_heightfield(shape *it)
{
    upk_heightfield *field = &it->field;
    int choice = fuzz_below(7), side = fuzz_int();
    side = side >= 2 && side < INT32_MAX / 2 ? 1 : side;
    if (choice < 2) {
        *(choice ? &field->rows : &field->columns) = side;
    } else if (choice < 4) {
        field->heights = choice == 2 ? it->loans[0] : NULL;
        field->heights_16 = choice == 2 ? it->loans[0] : NULL;
    } else if (choice == 4) {
        field->stride = field->pitch = sizeof(float);
    } else if (choice == 5) {
        field->pitch |= 1;
    } else {
        it->desc.heightfield = NULL;
    }
}

static bool fill_heightfield(shape *it)
{
    upk_heightfield *field = &it->field;
    size_t size = fuzz_flag() ? sizeof(float) : sizeof(uint16_t);
    size_t columns = 2 + (size_t)fuzz_below(36), rows = 2 + (size_t)fuzz_below(20);
    *field = (upk_heightfield){.columns = (int)columns, (int)rows, fuzz_stride(1, size)};
    field->other_diagonal = fuzz_flag();
    size_t stride = field->stride ? field->stride : size, pitch = stride * columns;
    int layout = fuzz_below(4);
    if (layout == 2)
        pitch = field->pitch = pitch + size;
    if (layout == 3) { /* by columns */
        pitch = field->pitch = stride;
        stride = field->stride = pitch * rows;
    }
    void *heights = lend(it, rows, pitch, (columns - 1) * stride + size);
    field->heights = it->heights = size == sizeof(float) ? heights : NULL;
    field->heights_16 = it->heights_16 = it->heights ? NULL : heights;
    it->desc.heightfield = field;
    it->desc.vertex_count = columns * rows;
    it->desc.keep = fuzz_rarely() ? keep_half : NULL;

    float pattern[5] = {0, 3, 12, 7, 20};
    fuzz_spoil(pattern, 5);
    for (size_t i = 0; i < columns * rows; i++)
        set_height(it, i, pattern[i * i / 7 % 5]);
    if (fuzz_flag()) {
        size_t cells = (columns - 1) * (rows - 1), every = 1 + (size_t)fuzz_below(8);
        field->holes = it->holes = lend(it, cells, 0, 1);
        for (size_t i = 0; i < cells; i += every)
            it->holes[i] = (uint8_t)(i | 128);
    }
    if (fuzz_rarely()) {
        break_heightfield(it);
        return false;
    }
    return stride % size == 0 && pitch % size == 0;
}

void shape_add(upk_scene *scene, shape *it)
{
    shape_free(it);
    upk_geometry_desc *desc = &it->desc;
    /* Triangles and heightfields come more often than the others. */
    int type = fuzz_enum(UPK_GEOMETRY_HEIGHTFIELD + 1), often = fuzz_below(8);
    desc->type = often == 7   ? UPK_GEOMETRY_HEIGHTFIELD
                 : often == 6 ? UPK_GEOMETRY_TRIANGLES
                              : (upk_geometry_type)type;
    desc->cull_back_faces = fuzz_rarely();
    desc->cull_front_faces = fuzz_rarely();
    desc->no_tree = fuzz_below(4) == 3;
    desc->user = it;
    bool good = true;
    if (desc->type <= UPK_GEOMETRY_POINTS) {
        good = fill_mesh(it);
    } else if (desc->type == UPK_GEOMETRY_HEIGHTFIELD) {
        good = fill_heightfield(it);
    } else {
        desc->half_size = fuzz_vec3();
        desc->radius = fuzz_number();
        desc->intersect = meet_card;
    }
    if (it->positions ? fuzz_flag() : fuzz_rarely())
        good &= fill_skin(it);

    /* The scene must not look at these again. */
    upk_geometry_desc given = *desc;
    upk_skin skin = it->skin;
    upk_heightfield field = it->field;
    given.skin = desc->skin ? &skin : NULL;
    given.heightfield = desc->heightfield ? &field : NULL;
    given.vertex_count = it->positions ? desc->vertex_count : 0;
    it->added = !upk_scene_add_geometry(scene, &given, &it->handle);
    REQUIRE(good || !it->added);
}

/* Changing */

static upk_status deform_mesh(upk_scene *scene, shape *it)
{
    uint32_t vertices[3];
    float before[3][3];
    size_t count = (size_t)fuzz_below(4), total = it->desc.vertex_count;
    bool exist = true;
    for (size_t i = 0; i < count; i++) {
        vertices[i] = (uint32_t)fuzz_enum((int)total);
        exist &= vertices[i] < total;
        memcpy(before[i], position_of(it, vertices[i] % total), sizeof *before);
        fuzz_spoil(position_of(it, vertices[i] % total), 3);
    }
    bool whole = fuzz_below(4) == 3;
    upk_status status = whole ? upk_scene_refit(scene, it->handle, NULL)
                              : upk_scene_refit_vertices(scene, it->handle, vertices, count);
    size_t bad = upk_scene_bad_entry(scene);
    REQUIRE(whole || exist || status);
    REQUIRE(status == UPK_BAD_INDEX    ? bad < count && vertices[bad] >= total
            : status == UPK_BAD_VERTEX ? bad < total
                                       : bad == SIZE_MAX);
    while (status && count--)
        memcpy(position_of(it, vertices[count] % total), before[count], sizeof *before);
    return status;
}

static bool is_within(int at, int first, int count)
{
    return at >= first && at < (int64_t)first + count;
}

static upk_status deform_heightfield(upk_scene *scene, shape *it)
{
    int column = fuzz_below(it->field.columns), row = fuzz_below(it->field.rows);
    size_t vertex = (size_t)row * (size_t)it->field.columns + (size_t)column;
    if (it->holes)
        it->holes[vertex % (size_t)((it->field.columns - 1) * (it->field.rows - 1))] ^= 1;
    upk_irect region = fuzz_flag() ? fuzz_box() : (upk_irect){column, row, 1, 1};
    double size;
    float before = (float)shape_vertex(it, &(upk_pose){0}, (uint32_t)vertex, &size).y;
    float height =
        is_within(column, region.x, region.width) && is_within(row, region.y, region.height)
            ? fuzz_float()
            : before;
    set_height(it, vertex, height);
    upk_status status = fuzz_rarely() ? upk_scene_refit(scene, it->handle, NULL)
                                      : upk_scene_refit_region(scene, it->handle, region);
    REQUIRE(status ? status == UPK_BAD_HEIGHT && upk_scene_bad_entry(scene) == vertex
                   : !it->heights || isfinite(height));
    if (status)
        set_height(it, vertex, before);
    return status;
}

upk_status shape_deform(upk_scene *scene, shape *it)
{
    if (!it->positions)
        REQUIRE(upk_scene_refit_vertices(scene, it->handle, &(uint32_t){0}, 1) == UPK_NOT_A_MESH);
    if (it->desc.heightfield)
        return deform_heightfield(scene, it);
    REQUIRE(upk_scene_refit_region(scene, it->handle, (upk_irect){0, 0, 1, 1}) ==
            UPK_BAD_HEIGHTFIELD);
    return it->positions ? deform_mesh(scene, it) : upk_scene_refit(scene, it->handle, NULL);
}

/* Vertices */

bool shape_uses(const shape *it, uint32_t vertex)
{
    for (size_t i = 0; i < it->desc.index_count; i++)
        if (it->desc.indices[i] == vertex)
            return true;
    return !it->desc.indices && vertex < it->desc.vertex_count;
}

upk_vec3 apply_matrix(const float *matrix, upk_vec3 point)
{
    double to[3];
    for (int i = 0; i < 3; i++)
        to[i] = matrix[i] * point.x + matrix[4 + i] * point.y + matrix[8 + i] * point.z +
                matrix[12 + i];
    return (upk_vec3){to[0], to[1], to[2]};
}

double size_of(upk_vec3 point)
{
    return fabs(point.x) + fabs(point.y) + fabs(point.z);
}

static upk_vec3 add_term(upk_vec3 sum, upk_vec3 term, double weight, double *size)
{
    *size += fabs(weight) * size_of(term);
    return (upk_vec3){sum.x + weight * term.x, sum.y + weight * term.y, sum.z + weight * term.z};
}

static upk_vec3 blend_bones(const upk_skin *skin, const float *bones, uint32_t vertex,
                            upk_vec3 point, double *size)
{
    size_t each = skin->influences ? skin->influences : 4, stride = skin->weight_stride;
    double weights[MOST_INFLUENCES], sum = 0;
    for (size_t i = 0; i < each; i++)
        sum += weights[i] = skin->weights ? STRIDED(skin->weights, stride, each, vertex)[i]
                            : skin->weights_8
                                ? (float)STRIDED(skin->weights_8, stride, each, vertex)[i]
                                : (float)STRIDED(skin->weights_16, stride, each, vertex)[i];
    upk_vec3 blend = {0};
    for (size_t i = 0; i < each; i++) {
        size_t joint = skin->joints_8
                           ? STRIDED(skin->joints_8, skin->joint_stride, each, vertex)[i]
                           : STRIDED(skin->joints_16, skin->joint_stride, each, vertex)[i];
        if (weights[i] > 0)
            blend =
                add_term(blend, apply_matrix(bones + 16 * joint, point), weights[i] / sum, size);
    }
    return sum > 0 ? blend : point;
}

upk_vec3 shape_vertex(const shape *it, const upk_pose *pose, uint32_t vertex, double *size)
{
    upk_vec3 point;
    if (it->positions) {
        const float *own = position_of(it, vertex);
        point = (upk_vec3){own[0], own[1], own[2]};
    } else {
        size_t place = place_of_height(it, vertex);
        uint32_t columns = (uint32_t)it->field.columns, row = vertex / columns;
        point = (upk_vec3){vertex % columns,
                           it->heights ? it->heights[place] : (float)it->heights_16[place], row};
    }
    *size = size_of(point);
    for (uint32_t i = 0; pose->morph_weights && i < it->skin.morph_count; i++) {
        const float *shift = STRIDED(it->targets[i], it->skin.morph_stride, 3, vertex);
        point =
            add_term(point, (upk_vec3){shift[0], shift[1], shift[2]}, pose->morph_weights[i], size);
    }
    return pose->bones && it->skin.bone_count
               ? blend_bones(&it->skin, pose->bones, vertex, point, size)
               : point;
}
