/* Adds, moves and removes instances. Each batch is checked whole before anything changes. */
#include "scene/scene.h"

/* With the limit on vertices, this keeps every bounding sphere within a float. */
#define MAX_FACTOR 1e15F

enum {
    MOST_SMALL_SWELL = 48, /* the largest reach of a small screen-sized instance, in window units */
    PREFETCHED_MOVES = 12
};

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
    return upk_taxicab_length(position) <= 1e30;
}

static void set_transform(upk_instance_data *instance, const float *transform)
{
    for (size_t column = 0; column < 4; column++)
        memcpy(instance->columns[column], transform + 4 * column, sizeof *instance->columns);
    const float *m = transform;
    instance->upright =
        m[0] == 1 && m[5] == 1 && m[10] == 1 &&
        fabsf(m[1]) + fabsf(m[2]) + fabsf(m[4]) + fabsf(m[6]) + fabsf(m[8]) + fabsf(m[9]) == 0;
}

static upk_status refuse_entry(upk_scene *scene, size_t entry, upk_status status)
{
    scene->bad_entry = entry;
    return status;
}

/* Lists */

static void join_list(upk_scene *scene, upk_kinship kinship, uint32_t *first, uint32_t slot)
{
    scene->kin.at[slot].previous[kinship] = UPK_NO_SLOT;
    scene->kin.at[slot].next[kinship] = *first;
    if (*first != UPK_NO_SLOT)
        scene->kin.at[*first].previous[kinship] = slot;
    *first = slot;
}

static void leave_list(upk_scene *scene, upk_kinship kinship, uint32_t *first, uint32_t slot)
{
    uint32_t previous = scene->kin.at[slot].previous[kinship],
             next = scene->kin.at[slot].next[kinship];
    *(previous == UPK_NO_SLOT ? first : &scene->kin.at[previous].next[kinship]) = next;
    if (next != UPK_NO_SLOT)
        scene->kin.at[next].previous[kinship] = previous;
}

static bool can_be_hit(upk_id id)
{
    return id != UPK_NONE && id != UPK_BLOCKER;
}

/* There must be room in the table. */
static void take_id(upk_scene *scene, uint32_t slot, upk_id id)
{
    scene->instances.at[slot].id = id;
    if (!can_be_hit(id))
        return;
    size_t known = scene->first_parts.count;
    upk_first_part *first = upk_table_put(&scene->first_parts, id);
    bool shared = scene->first_parts.count == known;
    upk_bitset_put(&scene->shares_id, slot, shared);
    if (shared)
        upk_bitset_put(&scene->shares_id, first->slot, true);
    else
        first->slot = UPK_NO_SLOT;
    join_list(scene, UPK_SAME_ID, &first->slot, slot);
}

static void give_up_id(upk_scene *scene, uint32_t slot)
{
    upk_id id = scene->instances.at[slot].id;
    if (!can_be_hit(id))
        return;
    upk_first_part *first = upk_table_find(&scene->first_parts, id);
    leave_list(scene, UPK_SAME_ID, &first->slot, slot);
    if (first->slot == UPK_NO_SLOT)
        upk_table_remove(&scene->first_parts, first);
}

/* Adding */

upk_status upk_check_instance(const upk_scene *scene, const upk_instance_desc *desc)
{
    if (!upk_scene_geometry(scene, desc->geometry))
        return UPK_STALE_HANDLE;
    if (!is_sane_position(desc->position))
        return UPK_BAD_COORDINATE;
    if ((unsigned)desc->stacking > UPK_STACKING_ON_TOP || (unsigned)desc->facing > UPK_FACING_AXIS)
        return UPK_BAD_ENUM;
    upk_status status = desc->transform ? check_transform(desc->transform) : UPK_OK;
    return status ? status : upk_check_pose(&desc->pose);
}

bool upk_reserve_slots(upk_scene *scene, size_t count, const size_t more[UPK_GROUP_COUNT + 1])
{
    const upk_allocator *allocator = &scene->allocator;
    size_t slots = scene->generations.count + count - UPK_MIN(count, scene->free_slots.count);
    return slots <= UPK_MAX_SLOTS_OF_SCENE && UPK_RESERVE(allocator, scene->generations, slots) &&
           UPK_RESERVE(allocator, scene->free_slots, slots) &&
           UPK_RESERVE(allocator, scene->instances, slots) &&
           UPK_RESERVE(allocator, scene->manners, slots) &&
           UPK_RESERVE(allocator, scene->kin, slots) &&
           upk_bitset_extend(allocator, &scene->shares_id, slots) &&
           /* Reserve an entry for every slot, so that changing an id cannot fail. */
           upk_table_reserve(allocator, &scene->first_parts, slots - scene->first_parts.count) &&
           upk_index_reserve(&scene->index, allocator, slots, more);
}

static uint32_t take_slot(upk_scene *scene)
{
    if (scene->free_slots.count)
        return scene->free_slots.at[--scene->free_slots.count];
    size_t slot = scene->generations.count++;
    scene->instances.count = scene->manners.count = scene->kin.count = slot + 1;
    scene->generations.at[slot] = scene->salt;
    return (uint32_t)slot;
}

static upk_manner manner_of_desc(const upk_instance_desc *desc)
{
    return (upk_manner){.facing = desc->facing & 3U,
                        .screen_sized = desc->screen_sized,
                        .unclipped = desc->unclipped};
}

upk_instance_record upk_record_of_desc(const upk_scene *scene, const upk_instance_desc *desc)
{
    const upk_shape_data *shape = &upk_scene_geometry(scene, desc->geometry)->shape;
    upk_instance_record record = {
        {.columns = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
         desc->id,
         desc->layers,
         .geometry = upk_handle_slot(desc->geometry) & (UPK_MAX_SLOTS_OF_SCENE - 1),
         .stacking = desc->stacking & 3U,
         .upright = true},
        manner_of_desc(desc),
        desc->position};
    record.data.unusual = upk_follows_camera(record.manner) || desc->unclipped ||
                          shape->kind->endless || shape->empty;
    if (desc->transform)
        set_transform(&record.data, desc->transform);
    return record;
}

uint32_t upk_insert_instance(upk_scene *scene, const upk_instance_record *record)
{
    uint32_t slot = take_slot(scene);
    scene->generations.at[slot]++;
    scene->instances.at[slot] = record->data;
    upk_manner *manner = &scene->manners.at[slot];
    *manner = record->manner;
    const upk_shape_data *shape = upk_shape_of(scene, slot);
    scene->by_corner_count[shape->corner_count]++;
    scene->had_decals |= record->data.stacking == UPK_STACKING_DECAL;
    take_id(scene, slot, record->data.id);
    upk_reach reach = upk_reach_of_shape(scene, slot, shape);
    manner->large = reach.swell > MOST_SMALL_SWELL;
    reach.group = upk_group_of(shape, (upk_stacking)record->data.stacking, *manner);
    upk_index_add(&scene->index, slot, record->position, &reach);
    return slot;
}

static uint32_t *first_of_geometry(upk_scene *scene, uint32_t slot)
{
    return &scene->geometries.at[scene->instances.at[slot].geometry].first_instance;
}

static upk_instance add_instance(upk_scene *scene, const upk_instance_desc *desc)
{
    upk_instance_record record = upk_record_of_desc(scene, desc);
    uint32_t slot = upk_insert_instance(scene, &record);
    join_list(scene, UPK_SAME_GEOMETRY, first_of_geometry(scene, slot), slot);
    if (upk_has_pose(upk_shape_of(scene, slot), &desc->pose)) {
        upk_set_pose(scene, slot, &desc->pose);
        upk_scene_bound_instance(scene, slot, desc->position);
    }
    return upk_handle_of(scene, slot);
}

upk_status upk_scene_add_instances(upk_scene *scene, const upk_instance_desc *descs, size_t count,
                                   upk_instance *instances)
{
    if (!scene)
        return UPK_NULL_ARGUMENT;
    scene->bad_entry = SIZE_MAX;
    if (count && !descs)
        return UPK_NULL_ARGUMENT;
    size_t more[UPK_GROUP_COUNT + 1] = {0}, poses = scene->posed.count;
    for (size_t i = 0; i < count; i++) {
        upk_status status = upk_check_instance(scene, &descs[i]);
        if (status)
            return refuse_entry(scene, i, status);
        const upk_shape_data *shape = &upk_scene_geometry(scene, descs[i].geometry)->shape;
        upk_count_room(more, shape, descs[i].stacking, manner_of_desc(&descs[i]));
        poses += upk_has_pose(shape, &descs[i].pose);
    }
    if (!upk_reserve_slots(scene, count, more) ||
        !UPK_RESERVE(&scene->allocator, scene->posed, poses))
        return UPK_NO_MEMORY;

    for (size_t i = 0; i < count; i++) {
        upk_instance instance = add_instance(scene, &descs[i]);
        if (instances)
            instances[i] = instance;
    }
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

static upk_status check_move(upk_scene *scene, upk_move *move)
{
    move->position_stride = move->position_stride ? move->position_stride : sizeof(upk_vec3);
    move->transform_stride = move->transform_stride ? move->transform_stride : 16 * sizeof(float);
    if (move->position_stride < sizeof(upk_vec3) || move->position_stride % _Alignof(upk_vec3) ||
        move->transform_stride < 16 * sizeof(float) || move->transform_stride % sizeof(float))
        return UPK_BAD_STRIDE;
    for (size_t i = 0; i < move->count; i++) {
        if (!upk_scene_has(scene, move->instances[i]))
            return refuse_entry(scene, i, UPK_STALE_HANDLE);
        if (move->positions && !is_sane_position(*position_at(move, i)))
            return refuse_entry(scene, i, UPK_BAD_COORDINATE);
        upk_status status = move->transforms ? check_transform(transform_at(move, i)) : UPK_OK;
        if (status)
            return refuse_entry(scene, i, status);
    }
    return UPK_OK;
}

upk_status upk_scene_move_instances(upk_scene *scene, const upk_move *move)
{
    if (!scene)
        return UPK_NULL_ARGUMENT;
    scene->bad_entry = SIZE_MAX;
    if (!move || (move->count && !move->instances))
        return UPK_NULL_ARGUMENT;
    upk_move batch = *move;
    upk_status status = check_move(scene, &batch);
    if (status)
        return status;

    bool few = !upk_are_many_moves(batch.count, scene->instances.count);
    for (size_t i = 0; (batch.positions || batch.transforms) && i < batch.count; i++) {
        if (few && i + PREFETCHED_MOVES < batch.count) {
            const upk_instance *next = batch.instances + i;
            upk_index_prefetch(&scene->index, upk_handle_slot(next[PREFETCHED_MOVES]), false);
            upk_index_prefetch(&scene->index, upk_handle_slot(next[PREFETCHED_MOVES / 2]), true);
        }
        uint32_t slot = upk_handle_slot(batch.instances[i]);
        upk_vec3 position =
            batch.positions ? *position_at(&batch, i) : scene->index.positions.at[slot];
        if (batch.transforms) {
            set_transform(&scene->instances.at[slot], transform_at(&batch, i));
            upk_scene_bound_instance(scene, slot, position);
        } else {
            upk_index_move(&scene->index, slot, position);
        }
    }
    scene->committed = false;
    return UPK_OK;
}

/* Removing */

static void remove_instance(upk_scene *scene, uint32_t slot)
{
    leave_list(scene, UPK_SAME_GEOMETRY, first_of_geometry(scene, slot), slot);
    upk_set_pose(scene, slot, &(upk_pose){0});
    give_up_id(scene, slot);
    upk_leave_section(scene, slot);
    scene->instances.at[slot].id = UPK_NONE; /* so that a scan of all the slots skips it */
    scene->by_corner_count[upk_shape_of(scene, slot)->corner_count]--;
    upk_index_remove(&scene->index, slot);
    scene->free_slots.at[scene->free_slots.count++] = slot;
}

upk_status upk_scene_remove_instances(upk_scene *scene, const upk_instance *instances, size_t count)
{
    if (!scene)
        return UPK_NULL_ARGUMENT;
    scene->bad_entry = SIZE_MAX;
    if (count && !instances)
        return UPK_NULL_ARGUMENT;
    /* Each handle goes stale as it is checked, which also catches one that is listed twice. */
    for (size_t i = 0; i < count; i++) {
        if (!upk_scene_has(scene, instances[i])) {
            for (size_t j = 0; j < i; j++)
                scene->generations.at[upk_handle_slot(instances[j])]--;
            return refuse_entry(scene, i, UPK_STALE_HANDLE);
        }
        scene->generations.at[upk_handle_slot(instances[i])]++;
    }
    for (size_t i = 0; i < count; i++)
        remove_instance(scene, upk_handle_slot(instances[i]));
    scene->committed = false;
    return UPK_OK;
}

/* Changing */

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
    if (!status) {
        give_up_id(scene, upk_handle_slot(instance));
        take_id(scene, upk_handle_slot(instance), id);
    }
    return status;
}

upk_status upk_scene_set_layers(upk_scene *scene, upk_instance instance, uint32_t layers)
{
    upk_status status = begin_change(scene, instance);
    if (!status)
        scene->instances.at[upk_handle_slot(instance)].layers = layers;
    return status;
}

upk_status upk_scene_set_geometry(upk_scene *scene, upk_instance instance, upk_geometry geometry,
                                  const upk_pose *pose)
{
    if (!scene)
        return UPK_NULL_ARGUMENT;
    const upk_geometry_data *data = upk_scene_geometry(scene, geometry);
    if (!data || !upk_scene_has(scene, instance))
        return UPK_STALE_HANDLE;
    uint32_t slot = upk_handle_slot(instance);
    upk_instance_data *changed = &scene->instances.at[slot];
    upk_pose kept = pose ? *pose : upk_shape_of(scene, slot)->pose;
    if (upk_check_pose(&kept))
        return UPK_BAD_POSE;
    size_t more[UPK_GROUP_COUNT + 1] = {0};
    more[upk_group_of(&data->shape, (upk_stacking)changed->stacking, scene->manners.at[slot])]++;
    if (!upk_index_reserve(&scene->index, &scene->allocator, scene->instances.count, more) ||
        !UPK_RESERVE(&scene->allocator, scene->posed,
                     scene->posed.count + upk_has_pose(&data->shape, &kept)))
        return UPK_NO_MEMORY;

    scene->by_corner_count[upk_shape_of(scene, slot)->corner_count]--;
    scene->by_corner_count[data->shape.corner_count]++;
    leave_list(scene, UPK_SAME_GEOMETRY, first_of_geometry(scene, slot), slot);
    changed->geometry = upk_handle_slot(geometry) & (UPK_MAX_SLOTS_OF_SCENE - 1);
    if (data->shape.kind->endless || data->shape.empty)
        changed->unusual = true;
    join_list(scene, UPK_SAME_GEOMETRY, first_of_geometry(scene, slot), slot);
    upk_set_pose(scene, slot, &kept);
    upk_scene_bound_instance(scene, slot, scene->index.positions.at[slot]);
    scene->committed = false;
    return UPK_OK;
}
