/* Keeps the index up to date as instances are added, moved and removed. */
#include "scene/index.h"

#include "base/checks.h"

enum {
    JUMP_STRAIN = 8 /* the cost of removing and reinserting an instance, in short moves */
};

void upk_index_free(upk_index *index, const upk_allocator *allocator)
{
    UPK_FREE(allocator, index->positions);
    UPK_FREE(allocator, index->reaches);
    UPK_FREE(allocator, index->extents);
    UPK_FREE(allocator, index->spheres);
    UPK_FREE(allocator, index->places);
    UPK_FREE(allocator, index->loose);
    UPK_FREE(allocator, index->restless);
    for (upk_group *group = index->groups; group < index->groups + UPK_GROUP_COUNT; group++) {
        UPK_FREE(allocator, group->members);
        UPK_FREE(allocator, group->queue);
        upk_dynamic_free(&group->tree, allocator);
    }
}

void upk_index_clear(upk_index *index)
{
    index->positions.count = index->reaches.count = index->extents.count = index->spheres.count =
        index->places.count = index->loose.count = index->restless.count = 0;
    index->loose_count = index->used_groups = index->busy_frames = 0;
    index->moves = 0;
    index->any_restless = false;
    for (upk_group *group = index->groups; group < index->groups + UPK_GROUP_COUNT; group++) {
        upk_dynamic_clear(&group->tree);
        group->members.count = group->queue.count = 0;
        group->count = group->added = group->displaced = group->strain = group->bulk.end = 0;
        group->incomplete = false;
        group->swell = group->width = 0;
    }
}

bool upk_bitset_extend(const upk_allocator *allocator, upk_bitset *bits, size_t slots)
{
    size_t words = (slots + 63) / 64;
    if (!UPK_RESERVE(allocator, *bits, words))
        return false;
    while (bits->count < words)
        bits->at[bits->count++] = 0;
    return true;
}

bool upk_index_reserve(upk_index *index, const upk_allocator *allocator, size_t slots,
                       const size_t more[UPK_GROUP_COUNT + 1])
{
    bool done = UPK_RESERVE(allocator, index->positions, slots) &&
                UPK_RESERVE(allocator, index->reaches, slots) &&
                UPK_RESERVE(allocator, index->extents, slots) &&
                UPK_RESERVE(allocator, index->spheres, slots) &&
                UPK_RESERVE(allocator, index->places, slots) &&
                upk_bitset_extend(allocator, &index->loose, slots) &&
                upk_bitset_extend(allocator, &index->restless, slots);
    for (int i = 0; done && i < UPK_GROUP_COUNT; i++) {
        upk_group *group = &index->groups[i];
        size_t count = group->count + more[i];
        done = !more[i] ||
               (UPK_RESERVE(allocator, group->queue, count) &&
                (upk_is_endless_group(i) || (upk_bitset_extend(allocator, &group->members, slots) &&
                                             upk_dynamic_reserve(&group->tree, allocator, count))));
    }
    return done;
}

static upk_box box_of_slot(const void *context, uint32_t slot)
{
    UPK_COUNT(items, 1);
    const upk_index *index = context;
    upk_vec3 centre = upk_index_centre(index, slot);
    return upk_box_around(
        centre, upk_step(upk_widen(index->extents.at[slot].half_size), upk_abs(centre), 0x1p-48));
}

upk_dynamic_items upk_index_items(upk_index *index)
{
    return (upk_dynamic_items){box_of_slot, index, index->places.at};
}

void upk_index_reshape(upk_index *index, uint32_t slot, const upk_reach *reach)
{
    /* The box and the sphere are padded by the error of storing their centre as floats, and rounded
     * up. */
    upk_sphere sphere = {{(float)reach->centre.x, (float)reach->centre.y, (float)reach->centre.z}};
    upk_vec3 lost = upk_step(upk_abs(upk_sub(reach->centre, upk_widen(sphere.centre))),
                             upk_abs(reach->centre), 0x1p-44);
    upk_vec3 half = upk_scale(upk_add(reach->half_size, lost), 1 + 0x1p-21);
    sphere.radius = (float)((reach->radius + upk_taxicab_length(lost)) * (1 + 0x1p-21));
    index->reaches.at[slot] = sphere;
    index->extents.at[slot] =
        (upk_extent_3d){{(float)half.x, (float)half.y, (float)half.z}, (uint32_t)reach->group};
    if (reach->swell > 0 || reach->width > 0) {
        upk_group *group = &index->groups[reach->group];
        group->swell = UPK_MAX(group->swell, reach->swell);
        group->width = UPK_MAX(group->width, reach->width);
    }
}

static void make_loose(upk_index *index, upk_group *group, uint32_t slot)
{
    upk_bitset_put(&index->loose, slot, true);
    upk_bitset_put(&index->restless, slot, false);
    index->loose_count++;
    if (group->queue.count < group->queue.capacity)
        group->queue.at[group->queue.count++] = slot;
    else
        group->incomplete = true;
}

void upk_index_add(upk_index *index, uint32_t slot, upk_vec3 position, const upk_reach *reach)
{
    if (slot == index->positions.count)
        index->positions.count = index->reaches.count = index->extents.count =
            index->spheres.count = index->places.count = slot + 1;
    index->positions.at[slot] = position;
    upk_index_reshape(index, slot, reach);
    upk_index_place_sphere(index, slot, position);
    if (reach->group == UPK_NO_GROUP)
        return;

    upk_group *group = &index->groups[reach->group];
    group->count++;
    index->used_groups |= 1U << reach->group;
    if (upk_is_endless_group(reach->group)) {
        index->places.at[slot] = (uint32_t)group->queue.count;
        group->queue.at[group->queue.count++] = slot;
    } else {
        upk_bitset_put(&group->members, slot, true);
        group->added++;
        make_loose(index, group, slot);
    }
}

void upk_index_remove(upk_index *index, uint32_t slot)
{
    int number = (int)index->extents.at[slot].group;
    index->extents.at[slot].group = UPK_NO_GROUP;
    if (number == UPK_NO_GROUP)
        return;
    upk_group *group = &index->groups[number];
    if (!--group->count) {
        index->used_groups &= ~(1U << number);
        group->swell = group->width = 0;
    }

    if (upk_is_endless_group(number)) {
        uint32_t last = group->queue.at[--group->queue.count];
        group->queue.at[index->places.at[slot]] = last;
        index->places.at[last] = index->places.at[slot];
        return;
    }
    upk_bitset_put(&group->members, slot, false);
    if (upk_bitset_has(&index->loose, slot)) {
        upk_bitset_put(&index->loose, slot, false);
        index->loose_count--;
    } else {
        upk_dynamic_items items = upk_index_items(index);
        upk_dynamic_remove(&group->tree, &items, slot);
    }
}

void upk_index_drop_tree(upk_index *index, upk_group *group)
{
    UPK_COUNT(items, group->members.count);
    for (size_t i = 0; i < group->members.count; i++)
        index->loose.at[i] |= group->members.at[i];
    index->loose_count += upk_dynamic_count(&group->tree);
    upk_dynamic_clear(&group->tree);
    group->queue.count = 0;
    group->incomplete = true;
    group->bulk.end = 0;
}

bool upk_index_follow(upk_index *index, uint32_t slot)
{
    int number = (int)index->extents.at[slot].group;
    if (number == UPK_NO_GROUP || upk_is_endless_group(number))
        return true;
    upk_group *group = &index->groups[number];
    if (upk_are_many_moves(++group->strain, upk_dynamic_count(&group->tree))) {
        upk_index_drop_tree(index, group);
        index->busy_frames = 0;
        index->moves += group->strain; /* so that this frame counts as a busy one */
        return false;
    }
    upk_dynamic_items items = upk_index_items(index);
    upk_box box = box_of_slot(index, slot);
    if (!upk_dynamic_move(&group->tree, &items, slot, &box)) {
        upk_dynamic_remove(&group->tree, &items, slot);
        make_loose(index, group, slot);
        group->displaced++;
        group->strain += JUMP_STRAIN;
    }
    return true;
}

bool upk_index_is_valid(upk_index *index)
{
    uint32_t members[UPK_GROUP_COUNT + 1] = {0}, loose[UPK_GROUP_COUNT + 1] = {0}, all_loose = 0;
    for (uint32_t slot = 0; slot < index->positions.count; slot++) {
        members[index->extents.at[slot].group]++;
        loose[index->extents.at[slot].group] += upk_bitset_has(&index->loose, slot);
    }
    upk_dynamic_items items = upk_index_items(index);
    bool valid = !loose[UPK_NO_GROUP];
    for (int i = 0; i < UPK_GROUP_COUNT; i++) {
        const upk_group *group = &index->groups[i];
        size_t held =
            upk_is_endless_group(i) ? group->queue.count : upk_dynamic_count(&group->tree);
        valid = valid && members[i] == group->count && held + loose[i] == group->count &&
                (index->used_groups >> i & 1) == (group->count > 0) &&
                upk_dynamic_is_valid(&group->tree, &items);
        all_loose += loose[i];
    }
    return valid && all_loose == index->loose_count;
}
