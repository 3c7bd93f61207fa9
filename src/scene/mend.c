#include "scene/mend.h"

#include "base/checks.h"
#include "base/sort.h"

/* The unit of work is inserting one box in a tree, which takes a few hundred nanoseconds. */
enum {
    COMMIT_WORK = 2560,
    LISTED_FOR_WORK = 128, /* slots that can be listed, or below split, in one unit of work */
    SPLIT_FOR_WORK = 16,

    SPLIT_SLICE = 4096,
    MEDIAN_SAMPLES = 31,
    FEW_TO_INSERT = 256, /* a queue longer than this, and than the tree, gets a bulk build */

    /* After this many frames of many moves, the instances that kept still throughout get a tree. */
    FRAMES_TO_SETTLE = 8
};

typedef struct group_mender {
    upk_index *index;
    upk_group *group;
    const upk_allocator *allocator;
    upk_dynamic_items items;
    int64_t work_left;
} group_mender;

static bool is_ready_to_insert(const group_mender *mender, uint32_t slot)
{
    return upk_bitset_has(&mender->group->members, slot) &&
           upk_bitset_has(&mender->index->loose, slot) &&
           !upk_bitset_has(&mender->index->restless, slot);
}

static void list_ready(group_mender *mender)
{
    const upk_index *index = mender->index;
    upk_group *group = mender->group;
    group->queue.count = 0;
    for (uint32_t word = 0; word < group->members.count; word++)
        for (uint64_t bits =
                 group->members.at[word] & index->loose.at[word] & ~index->restless.at[word];
             bits; bits &= bits - 1)
            group->queue.at[group->queue.count++] = 64 * word + (uint32_t)upk_lowest_bit(bits);
    group->incomplete = false;
    mender->work_left -= (int64_t)(group->queue.count / LISTED_FOR_WORK);
}

/* Inserts the queue's entries from `start` on that are ready, as one subtree, and truncates the
 * queue there. Returns false if memory ran out. */
static bool insert_from_queue(group_mender *mender, uint32_t start)
{
    upk_words *queue = &mender->group->queue;
    uint32_t *slots = queue->at + start, count = 0;
    for (size_t i = 0; i < queue->count - start; i++) {
        uint32_t slot = slots[i];
        if (is_ready_to_insert(mender, slot)) {
            slots[i] = slots[count];
            slots[count++] = slot;
        }
    }
    size_t work = count ? upk_dynamic_insert(&mender->group->tree, mender->allocator,
                                             &mender->items, slots, count)
                        : 1 + (queue->count - start) / SPLIT_FOR_WORK;
    if (!work)
        return false;
    for (uint32_t i = 0; i < count; i++)
        upk_bitset_put(&mender->index->loose, slots[i], false);
    mender->index->loose_count -= count;
    mender->work_left -= (int64_t)work;
    queue->count = start;
    return true;
}

/* The bulk build */

static void start_bulk_build(group_mender *mender)
{
    upk_group *group = mender->group;
    upk_index_drop_tree(mender->index, group);
    list_ready(mender);
    group->bulk = (upk_bulk_build){.end = (uint32_t)group->queue.count, .depth = 1};
}

static double coordinate_of(const upk_index *index, uint32_t slot, int axis)
{
    upk_vec3 centre = upk_index_centre(index, slot);
    return axis == 0 ? centre.x : axis == 1 ? centre.y : centre.z;
}

/* Splits at a sample's median, on the axis where its interquartile range is widest. Both statistics
 * ignore a few distant outliers. */
static void choose_split(group_mender *mender, uint32_t start)
{
    upk_bulk_build *bulk = &mender->group->bulk;
    double widest = -1;
    for (int axis = 0; axis < 3; axis++) {
        upk_sort_item samples[2 * MEDIAN_SAMPLES];
        for (uint32_t i = 0; i < MEDIAN_SAMPLES; i++) {
            uint32_t slot =
                mender->group->queue.at[start + upk_hash(start + i) % (bulk->end - start)];
            samples[i] =
                (upk_sort_item){upk_sort_key(coordinate_of(mender->index, slot, axis)), slot};
        }
        upk_sort(samples, MEDIAN_SAMPLES);
        double spread = coordinate_of(mender->index, samples[MEDIAN_SAMPLES * 3 / 4].index, axis) -
                        coordinate_of(mender->index, samples[MEDIAN_SAMPLES / 4].index, axis);
        if (spread > widest) {
            widest = spread;
            bulk->axis = axis;
            bulk->median = coordinate_of(mender->index, samples[MEDIAN_SAMPLES / 2].index, axis);
        }
    }
    bulk->next = bulk->below = start;
}

static void split_a_slice(group_mender *mender, uint32_t start)
{
    upk_bulk_build *bulk = &mender->group->bulk;
    if (!bulk->next)
        choose_split(mender, start);
    uint32_t *slots = mender->group->queue.at, below = bulk->below;
    uint32_t stop = UPK_MIN(bulk->next + SPLIT_SLICE, bulk->end);
    UPK_COUNT(items, (stop - bulk->next) / SPLIT_FOR_WORK);
    for (uint32_t i = bulk->next; i < stop; i++) {
        uint32_t slot = slots[i];
        slots[i] = slots[below];
        slots[below] = slot;
        below += coordinate_of(mender->index, slot, bulk->axis) < bulk->median;
    }
    mender->work_left -= (stop - bulk->next) / SPLIT_FOR_WORK;
    bulk->below = below;
    bulk->next = stop < bulk->end ? stop : 0;
    if (bulk->next)
        return;

    /* If most instances are at one position, the median cannot separate them, so the range is
     * simply halved. */
    uint32_t size = bulk->end - start;
    bool lopsided = below - start < size / 16 || bulk->end - below < size / 16;
    bulk->starts[bulk->depth++] = lopsided ? start + size / 2 : below;
}

static bool continue_bulk_build(group_mender *mender)
{
    upk_bulk_build *bulk = &mender->group->bulk;
    uint32_t start = bulk->starts[bulk->depth - 1];
    if (bulk->end - start > UPK_LARGEST_GRAFT) {
        if (bulk->depth < UPK_COUNT_OF(bulk->starts)) {
            split_a_slice(mender, start);
            return true;
        }
        start = bulk->end - UPK_LARGEST_GRAFT;
    }
    bool only_graft = !start && !upk_dynamic_count(&mender->group->tree);
    if (!insert_from_queue(mender, start))
        return false;
    bulk->end = start;
    bulk->depth -= start == bulk->starts[bulk->depth - 1];
    if (start || only_graft)
        return true;
    size_t work = upk_dynamic_rebuild_top(&mender->group->tree, mender->allocator, &mender->items);
    mender->work_left -= (int64_t)work;
    return work > 0;
}

/* Frames */

static bool mend_group(group_mender *mender, bool everything)
{
    upk_group *group = mender->group;
    int64_t budget = mender->work_left;
    uint32_t owed = group->added + group->displaced;
    if (everything) {
        start_bulk_build(mender);
        mender->work_left = INT64_MAX;
    }

    bool going = true;
    while (going && mender->work_left > 0 && upk_dynamic_count(&group->tree) < group->count) {
        size_t waiting = group->queue.count - group->bulk.end;
        if (!group->bulk.end && waiting > FEW_TO_INSERT + upk_dynamic_count(&group->tree)) {
            start_bulk_build(mender);
        } else if (waiting) {
            int64_t before = mender->work_left;
            going = insert_from_queue(mender, (uint32_t)group->queue.count - 1);
            mender->work_left = owed ? before : mender->work_left;
            owed -= owed > 0;
        } else if (group->bulk.end) {
            going = continue_bulk_build(mender);
        } else if (group->incomplete) {
            list_ready(mender);
        } else {
            break;
        }
    }
    if (upk_dynamic_count(&group->tree) == group->count)
        group->queue.count = group->bulk.end = 0;
    mender->work_left = everything ? budget : mender->work_left;
    return going;
}

/* Moves the anchor if a sample of loose instances are all so far from it that float rounding
 * noticeably enlarges their spheres. */
static void move_anchor_if_far(upk_index *index)
{
    uint32_t slot = 0;
    for (size_t sample = 0, words = index->loose.count; sample < 3; sample++) {
        size_t word = sample * words / 3;
        while (!index->loose.at[word])
            word = (word + 1) % words;
        slot = 64 * (uint32_t)word + (uint32_t)upk_lowest_bit(index->loose.at[word]);
        if (index->spheres.at[slot].radius <= 1.25F * index->reaches.at[slot].radius)
            return;
    }
    upk_vec3 centre = upk_index_centre(index, slot);
    double span = 0;
    for (size_t word = 0; word < index->loose.count; word += 1 + index->loose.count / 8) {
        if (index->loose.at[word]) {
            uint32_t other = 64 * (uint32_t)word + (uint32_t)upk_lowest_bit(index->loose.at[word]);
            span += upk_taxicab_length(upk_sub(upk_index_centre(index, other), centre));
        }
    }
    /* Points have no size to compare the rounding with, so the new anchor must also be much nearer
     * to them. */
    if (upk_taxicab_length(upk_sub(centre, index->anchor)) <= 4 * span)
        return;
    index->anchor = centre;
    for (slot = 0; slot < index->positions.count; slot++)
        upk_index_place_sphere(index, slot, index->positions.at[slot]);
}

/* Allows the group's recently moved instances to be inserted in the tree after all. */
static void forget_restless(upk_index *index, upk_group *group)
{
    for (size_t word = 0; word < group->members.count; word++) {
        group->incomplete |= (index->restless.at[word] & group->members.at[word]) != 0;
        index->restless.at[word] &= ~group->members.at[word];
    }
}

bool upk_index_mend(upk_index *index, const upk_allocator *allocator, bool everything)
{
    size_t count = 0;
    for (uint32_t used = index->used_groups; used; used &= used - 1)
        count += index->groups[upk_lowest_bit(used)].count;
    bool busy = upk_are_many_moves(index->moves, count);
    index->busy_frames = busy ? index->busy_frames + 1 : 0;

    group_mender mender = {index, NULL, allocator, upk_index_items(index), COMMIT_WORK};
    for (uint32_t used = index->used_groups; used; used &= used - 1) {
        int number = upk_lowest_bit(used);
        upk_group *group = mender.group = &index->groups[number];
        if (upk_is_endless_group(number))
            continue;
        bool anew = everything || group->added > group->count / 4;
        if ((anew || !busy) && index->any_restless)
            forget_restless(index, group);
        if ((anew || !busy || index->busy_frames >= FRAMES_TO_SETTLE) && !mend_group(&mender, anew))
            return false;
        group->added = group->displaced = group->strain = 0;
    }
    if (busy && index->loose_count)
        move_anchor_if_far(index);
    index->moves = 0;
    index->any_restless &= busy;
    UPK_ASSERT(count > 4096 || upk_index_is_valid(index));
    return true;
}
