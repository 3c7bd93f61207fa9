/* Adds, moves and removes instances. Each batch is checked whole before anything changes. */
#include "scene/scene.h"

/* With the limit on vertices, these keep every ball within a float. */
#define MAX_FACTOR 1e15F
#define MAX_INSTANCES ((size_t)1 << 29)

static const upk_ball no_ball = {{0}, -INFINITY};

static upk_status check_transform(const float *transform)
{
    float sum = 0;
    for (int i = 0; i < 16; i++)
        sum += fabsf(transform[i]);
    if (!(sum <= MAX_FACTOR))
        return UPK_BAD_TRANSFORM;
    return upk_is_affine(transform) ? UPK_OK : UPK_NOT_AFFINE;
}

static bool is_sane_position(upk_vec3 position)
{
    return fabs(position.x) + fabs(position.y) + fabs(position.z) <= 1e30;
}

static void set_transform(upk_instance_data *instance, const float *transform)
{
    for (size_t column = 0; column < 4; column++)
        memcpy(instance->columns[column], transform + 4 * column, sizeof *instance->columns);
}

static inline void update_ball(upk_scene *scene, uint32_t slot, upk_vec3 position)
{
    upk_ball reach = scene->reaches.at[slot];
    float x = (float)(position.x + reach.centre[0]), y = (float)(position.y + reach.centre[1]);
    float z = (float)(position.z + reach.centre[2]);
    scene->balls.at[slot] =
        (upk_ball){{x, y, z}, reach.radius + 0x1p-21F * (fabsf(x) + fabsf(y) + fabsf(z))};
}

static upk_vec3 column_of(const upk_instance_data *instance, int column)
{
    return upk_widen(instance->columns[column]);
}

void upk_scene_update_reach(upk_scene *scene, uint32_t slot)
{
    const upk_instance_data *instance = &scene->instances.at[slot];
    const upk_shape_data *shape = &scene->shapes.at[instance->geometry];
    const upk_bounds *bounds = &shape->tree.bounds;
    upk_ball reach = no_ball;
    if (shape->desc.type != UPK_GEOMETRY_PLANE && !upk_bounds_are_empty(bounds)) {
        upk_vec3 a = column_of(instance, 0), b = column_of(instance, 1), c = column_of(instance, 2);
        upk_vec3 middle = upk_bounds_centre(bounds);
        upk_vec3 half = upk_sub(upk_widen(bounds->high), middle);
        upk_vec3 centre = upk_step(
            upk_step(upk_step(column_of(instance, 3), a, middle.x), b, middle.y), c, middle.z);

        /* Two bounds, both exact if the transform does not shear: half the longest diagonal of what
         * the box becomes, and the geometry's radius times the most that anything is stretched. */
        double ab = fabs(upk_dot(a, b)), ac = fabs(upk_dot(a, c)), bc = fabs(upk_dot(b, c));
        upk_vec3 rows[3] = {
            {upk_dot(a, a), ab, ac}, {ab, upk_dot(b, b), bc}, {ac, bc, upk_dot(c, c)}};
        double diagonal = upk_dot(half, (upk_vec3){upk_dot(rows[0], half), upk_dot(rows[1], half),
                                                   upk_dot(rows[2], half)});
        double stretch = 0;
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++)
            stretch = UPK_MAX(rows[i].x + rows[i].y + rows[i].z, stretch);
        double radius = sqrt(UPK_MIN(diagonal, stretch * shape->radius * shape->radius));
        radius += 0x1p-21 * (radius + fabs(centre.x) + fabs(centre.y) + fabs(centre.z));
        reach = (upk_ball){{(float)centre.x, (float)centre.y, (float)centre.z}, (float)radius};
    }
    scene->reaches.at[slot] = reach;
    update_ball(scene, slot, scene->positions.at[slot]);
}

/* Adding */

static upk_status check_instances(const upk_scene *scene, const upk_instance_desc *descs,
                                  size_t count, size_t *planes)
{
    for (const upk_instance_desc *desc = descs; desc < descs + count; desc++) {
        const upk_shape_data *shape = upk_scene_shape(scene, desc->geometry);
        if (!shape)
            return UPK_STALE_HANDLE;
        if (!is_sane_position(desc->position))
            return UPK_BAD_COORDINATE;
        upk_status status = desc->transform ? check_transform(desc->transform) : UPK_OK;
        if (status)
            return status;
        *planes += shape->desc.type == UPK_GEOMETRY_PLANE;
    }
    return UPK_OK;
}

static bool reserve_slots(upk_scene *scene, size_t count, size_t planes)
{
    const upk_allocator *allocator = &scene->allocator;
    size_t slots = scene->generations.count + count - UPK_MIN(count, scene->free_slots.count);
    return slots <= MAX_INSTANCES && UPK_RESERVE(allocator, scene->generations, slots) &&
           UPK_RESERVE(allocator, scene->free_slots, slots) &&
           UPK_RESERVE(allocator, scene->instances, slots) &&
           UPK_RESERVE(allocator, scene->positions, slots) &&
           UPK_RESERVE(allocator, scene->reaches, slots) &&
           UPK_RESERVE(allocator, scene->balls, slots) &&
           UPK_RESERVE(allocator, scene->planes, scene->planes.count + planes);
}

static uint32_t take_slot(upk_scene *scene)
{
    if (scene->free_slots.count)
        return scene->free_slots.at[--scene->free_slots.count];
    size_t slot = scene->generations.count++;
    scene->instances.count = scene->positions.count = scene->reaches.count = scene->balls.count =
        slot + 1;
    scene->generations.at[slot] = 0;
    return (uint32_t)slot;
}

static upk_instance add_instance(upk_scene *scene, const upk_instance_desc *desc)
{
    uint32_t slot = take_slot(scene);
    upk_instance_data *instance = &scene->instances.at[slot];
    *instance = (upk_instance_data){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                    desc->id,
                                    desc->layers,
                                    upk_geometry_slot(desc->geometry) & 0x7FFFFFFF,
                                    desc->unclipped};
    if (desc->transform)
        set_transform(instance, desc->transform);
    scene->positions.at[slot] = desc->position;
    upk_shape_data *shape = &scene->shapes.at[instance->geometry];
    shape->instance_count++;
    if (shape->desc.type == UPK_GEOMETRY_PLANE)
        scene->planes.at[scene->planes.count++] = slot;
    upk_scene_update_reach(scene, slot);
    upk_scene_note_move(scene, slot);
    return upk_make_handle(++scene->generations.at[slot], slot);
}

upk_status upk_scene_add_instances(upk_scene *scene, const upk_instance_desc *descs, size_t count,
                                   upk_instance *instances)
{
    if (!scene || (count && !descs))
        return UPK_NULL_ARGUMENT;
    size_t planes = 0;
    upk_status status = count ? check_instances(scene, descs, count, &planes) : UPK_OK;
    if (status)
        return status;
    if (!reserve_slots(scene, count, planes))
        return UPK_NO_MEMORY;

    for (size_t i = 0; i < count; i++) {
        upk_instance instance = add_instance(scene, &descs[i]);
        if (instances)
            instances[i] = instance;
    }
    scene->adds_since_build += count;
    scene->committed = false;
    return UPK_OK;
}

/* Moving */

static const upk_vec3 *position_at(const upk_move *move, size_t index)
{
    return (const upk_vec3 *)((const char *)move->positions + index * move->position_stride);
}

static const float *transform_at(const upk_move *move, size_t index)
{
    return (const float *)((const char *)move->transforms + index * move->transform_stride);
}

static upk_status check_move(const upk_scene *scene, upk_move *move)
{
    move->position_stride = move->position_stride ? move->position_stride : sizeof(upk_vec3);
    move->transform_stride = move->transform_stride ? move->transform_stride : 16 * sizeof(float);
    if (move->position_stride < sizeof(upk_vec3) || move->position_stride % _Alignof(upk_vec3) ||
        move->transform_stride < 16 * sizeof(float) || move->transform_stride % sizeof(float))
        return UPK_BAD_STRIDE;
    for (size_t i = 0; i < move->count; i++) {
        if (!upk_scene_has(scene, move->instances[i]))
            return UPK_STALE_HANDLE;
        if (move->positions && !is_sane_position(*position_at(move, i)))
            return UPK_BAD_COORDINATE;
        upk_status status = move->transforms ? check_transform(transform_at(move, i)) : UPK_OK;
        if (status)
            return status;
    }
    return UPK_OK;
}

upk_status upk_scene_move_instances(upk_scene *scene, const upk_move *move)
{
    if (!scene || !move || (move->count && !move->instances))
        return UPK_NULL_ARGUMENT;
    upk_move batch = *move;
    upk_status status = check_move(scene, &batch);
    if (status)
        return status;

    for (size_t i = 0; batch.positions && i < batch.count; i++) {
        uint32_t slot = upk_handle_slot(batch.instances[i]);
        upk_vec3 position = *position_at(&batch, i);
        scene->positions.at[slot] = position;
        if (!batch.transforms)
            update_ball(scene, slot, position);
    }
    for (size_t i = 0; batch.transforms && i < batch.count; i++) {
        uint32_t slot = upk_handle_slot(batch.instances[i]);
        set_transform(&scene->instances.at[slot], transform_at(&batch, i));
        upk_scene_update_reach(scene, slot);
    }
    if (!upk_scene_expect_moves(scene, batch.count))
        for (size_t i = 0; i < batch.count; i++)
            upk_scene_note_move(scene, upk_handle_slot(batch.instances[i]));
    scene->committed = false;
    return UPK_OK;
}

/* Removing */

static void remove_instance(upk_scene *scene, uint32_t slot)
{
    upk_instance_data *instance = &scene->instances.at[slot];
    upk_shape_data *shape = &scene->shapes.at[instance->geometry];
    shape->instance_count--;
    for (size_t i = 0; shape->desc.type == UPK_GEOMETRY_PLANE && i < scene->planes.count; i++)
        if (scene->planes.at[i] == slot)
            scene->planes.at[i] = scene->planes.at[--scene->planes.count];
    instance->id = UPK_NONE;
    scene->reaches.at[slot] = scene->balls.at[slot] = no_ball;
    scene->free_slots.at[scene->free_slots.count++] = slot;
}

upk_status upk_scene_remove_instances(upk_scene *scene, const upk_instance *instances, size_t count)
{
    if (!scene || (count && !instances))
        return UPK_NULL_ARGUMENT;
    /* Each handle goes stale as it is checked, which also catches one that is listed twice. */
    for (size_t i = 0; i < count; i++) {
        if (!upk_scene_has(scene, instances[i])) {
            while (i--)
                scene->generations.at[upk_handle_slot(instances[i])]--;
            return UPK_STALE_HANDLE;
        }
        scene->generations.at[upk_handle_slot(instances[i])]++;
    }
    for (size_t i = 0; i < count; i++)
        remove_instance(scene, upk_handle_slot(instances[i]));
    scene->committed = false;
    return UPK_OK;
}

/* Relabelling */

static upk_status begin_change(upk_scene *scene, upk_instance instance)
{
    if (!scene)
        return UPK_NULL_ARGUMENT;
    if (!upk_scene_has(scene, instance))
        return UPK_STALE_HANDLE;
    scene->committed = false;
    return UPK_OK;
}

upk_status upk_scene_set_id(upk_scene *scene, upk_instance instance, upk_id id)
{
    upk_status status = begin_change(scene, instance);
    if (!status)
        scene->instances.at[upk_handle_slot(instance)].id = id;
    return status;
}

upk_status upk_scene_set_layers(upk_scene *scene, upk_instance instance, uint32_t layers)
{
    upk_status status = begin_change(scene, instance);
    if (!status)
        scene->instances.at[upk_handle_slot(instance)].layers = layers;
    return status;
}
