/* Finds the instances near a query. It knows each only as a slot with a position and bounds.
 *
 * An instance is in a dynamic BVH, or it is *loose*: picks scan its bounding sphere instead. New
 * ones, and those that jump, are loose until the next commit. When many move at once the BVH is
 * dropped, since a vector scan is cheaper than keeping any tree true, and commits build it again, a
 * bounded piece each, from those that have come to rest. */
#ifndef UPK_SCENE_INDEX_H
#define UPK_SCENE_INDEX_H

#include "tree/dynamic.h"

/* Instances that a pick must look for in different ways are in different *groups*, each with a tree
 * of its own. So one wide line makes no pick search further for anything else. There are two
 * *levels* of groups, for the instances that are on top and for the others. */
enum {
    UPK_ENDLESS_GROUP = 0, /* a list, with no tree */
    UPK_SURFACE_GROUP,
    UPK_SMALL_SIZED_GROUP, /* surfaces that keep their size on screen: icons, and the larger */
    UPK_LARGE_SIZED_GROUP,
    UPK_FIRST_STROKE_GROUP, /* up to 4 wide; each of the next holds up to four times the last */
    UPK_SIZED_STROKE_GROUP = UPK_FIRST_STROKE_GROUP + 8, /* of any width */
    UPK_GROUPS_A_LEVEL,

    UPK_TOP_LEVEL = 0,
    UPK_MAIN_LEVEL = UPK_GROUPS_A_LEVEL, /* a level is named by its first group */
    UPK_GROUP_COUNT = 2 * UPK_GROUPS_A_LEVEL,
    UPK_NO_GROUP = UPK_GROUP_COUNT /* for what no pick can find */
};

/* Sets of groups, a bit each. Shift the first three by a level. */
#define UPK_SURFACE_GROUPS ((1U << UPK_FIRST_STROKE_GROUP) - 1)
#define UPK_STROKE_GROUPS (((1U << UPK_GROUPS_A_LEVEL) - 1) & ~UPK_SURFACE_GROUPS)
#define UPK_SIZED_GROUPS (3U << UPK_SMALL_SIZED_GROUP | 1U << UPK_SIZED_STROKE_GROUP)
#define UPK_ON_BOTH_LEVELS(groups) ((groups) << UPK_TOP_LEVEL | (groups) << UPK_MAIN_LEVEL)
#define UPK_ALL_GROUPS ((1U << UPK_GROUP_COUNT) - 1)

static inline bool upk_is_endless_group(int group)
{
    return group != UPK_NO_GROUP && group % UPK_GROUPS_A_LEVEL == UPK_ENDLESS_GROUP;
}

/* The greatest width that a group may hold. */
static inline double upk_group_width(int group)
{
    int step = group % UPK_GROUPS_A_LEVEL - UPK_FIRST_STROKE_GROUP;
    return step < 0 ? 0 : 4 << 2 * step;
}

typedef struct upk_sphere {
    float centre[3], radius;
} upk_sphere;

typedef struct upk_extent_3d {
    float half_size[3];
    uint32_t group;
} upk_extent_3d;

typedef UPK_ARRAY(uint64_t) upk_bitset;

/* Makes room for so many bits. The new ones are 0. False if memory ran out. */
bool upk_bitset_extend(const upk_allocator *allocator, upk_bitset *bits, size_t slots);

static inline bool upk_bitset_has(const upk_bitset *bits, uint32_t slot)
{
    return bits->at[slot / 64] >> slot % 64 & 1;
}

static inline void upk_bitset_put(upk_bitset *bits, uint32_t slot, bool value)
{
    uint64_t bit = (uint64_t)1 << slot % 64;
    bits->at[slot / 64] = value ? bits->at[slot / 64] | bit : bits->at[slot / 64] & ~bit;
}

/* A bulk build that commits take turns at. The first `end` of the queue are split at medians, as in
 * a k-d tree, until the last range is small enough to graft. */
typedef struct upk_bulk_build {
    uint32_t end;
    uint32_t starts[48], depth; /* of the ranges that are left */

    /* The split of the last range, which has got as far as `next`; or `next` is 0. */
    int axis;
    double median;
    uint32_t next, below;
} upk_bulk_build;

typedef struct upk_group {
    upk_bitset members;
    uint32_t count;
    upk_dynamic_tree tree;

    /* Loose members that wait to go into the tree. It may also name slots that no longer do, and
     * if it is `incomplete` it lacks some. */
    upk_words queue;
    bool incomplete;
    upk_bulk_build bulk;

    /* Since the last commit: members that came, that jumped, and what moves have cost the tree. */
    uint32_t added, displaced, strain;

    /* The members of a sized group are bounded as points. These are the most, of all that it has
     * had since it was empty, that they reach beyond that in window units, and that they are wide.
     */
    double swell, width;
} upk_group;

typedef struct upk_index {
    /* By slot, in arrays apart, so that a move and a scan read no more than they must. */
    UPK_ARRAY(upk_vec3) positions;
    UPK_ARRAY(upk_sphere) reaches;    /* around each, from its position */
    UPK_ARRAY(upk_extent_3d) extents; /* a box about that sphere's centre */
    UPK_ARRAY(upk_sphere) spheres;    /* from `anchor`, and widened for the rounding of floats */
    upk_words places;                 /* in its group's tree, or list */
    upk_bitset loose;
    upk_bitset restless; /* loose ones that have moved lately */

    upk_vec3
        anchor; /* follows the loose instances about, so that floats serve far from the origin */
    uint32_t loose_count;
    uint32_t used_groups; /* those that have members, a bit each */
    upk_group groups[UPK_GROUP_COUNT];

    size_t moves;         /* since the last commit */
    uint32_t busy_frames; /* in a row, in which many moved */
    bool any_restless;
} upk_index;

/* An instance's bounds, about its position. */
typedef struct upk_reach {
    upk_vec3 centre, half_size;
    double radius;
    int group;
    double swell, width; /* in a sized group */
} upk_reach;

void upk_index_free(upk_index *index, const upk_allocator *allocator);

/* Takes every instance out, and keeps the memory. */
void upk_index_clear(upk_index *index);

/* Makes room for so many slots, and for `more[group]` new members of each group. */
bool upk_index_reserve(upk_index *index, const upk_allocator *allocator, size_t slots,
                       const size_t more[UPK_GROUP_COUNT + 1]);

/* The slot is one that was removed, or the next new one. */
void upk_index_add(upk_index *index, uint32_t slot, upk_vec3 position, const upk_reach *reach);
void upk_index_remove(upk_index *index, uint32_t slot);

/* For one that has moved and is not loose. False if it is one too many, and its tree is dropped. */
bool upk_index_follow(upk_index *index, uint32_t slot);

/* Takes a new reach, in the same group. upk_index_move must follow. */
void upk_index_reshape(upk_index *index, uint32_t slot, const upk_reach *reach);

static inline void upk_index_place_sphere(upk_index *index, uint32_t slot, upk_vec3 position)
{
    upk_sphere reach = index->reaches.at[slot];
    upk_vec3 at = upk_add(upk_sub(position, index->anchor), upk_widen(reach.centre));
    float x = (float)at.x, y = (float)at.y, z = (float)at.z;
    index->spheres.at[slot] =
        (upk_sphere){{x, y, z}, reach.radius + 0x1p-21F * (fabsf(x) + fabsf(y) + fabsf(z))};
}

static inline void upk_index_move(upk_index *index, uint32_t slot, upk_vec3 position)
{
    index->positions.at[slot] = position;
    upk_index_place_sphere(index, slot, position);
    index->moves++;
    if (upk_bitset_has(&index->loose, slot) || !upk_index_follow(index, slot)) {
        upk_bitset_put(&index->restless, slot, true);
        index->any_restless = true;
    }
}

/* Starts to fetch the node that moving an instance will write to; or, once that has come, its
 * parent. It must be inlined: GCC drops a call that does nothing else. */
static UPK_INLINE void upk_index_prefetch(const upk_index *index, uint32_t slot, bool parent)
{
    uint32_t group = index->extents.at[slot].group;
    if (upk_bitset_has(&index->loose, slot) || group == UPK_NO_GROUP ||
        !index->groups[group].tree.nodes.count)
        return;
    const upk_dynamic_node *nodes = index->groups[group].tree.nodes.at;
    const upk_dynamic_node *node = &nodes[index->places.at[slot] / UPK_TREE_WIDTH];
    if (parent)
        node = &nodes[node->place / UPK_TREE_WIDTH];
    UPK_PREFETCH(node);
    UPK_PREFETCH(&node->origin.y);
    UPK_PREFETCH(&node->place);
}

/* In the world. */
static inline upk_vec3 upk_index_centre(const upk_index *index, uint32_t slot)
{
    return upk_add(index->positions.at[slot], upk_widen(index->reaches.at[slot].centre));
}

/* What a group's tree is to be given. */
upk_dynamic_items upk_index_items(upk_index *index);

/* Makes all of a group's members loose. */
void upk_index_drop_tree(upk_index *index, upk_group *group);

/* Whether so many moves, among so many instances, are more than a tree is worth. */
static inline bool upk_are_many_moves(size_t moves, size_t count)
{
    return moves > 256 + count / 8;
}

/* Whether the counts and the trees agree with the bits. For debug builds. */
bool upk_index_is_valid(upk_index *index);

#endif
