/* The spatial index of a scene's instances. It knows each only as a slot with a position and
 * bounds.
 *
 * An instance is either in a dynamic BVH, or *loose*, which means that picks find it by scanning
 * bounding spheres. New instances, and those that have moved far, are loose until the next commit.
 * When many move at once the BVH is dropped, since a SIMD scan is cheaper than keeping any tree up
 * to date. Commits then rebuild it from the instances that have stopped moving, with a bounded
 * amount of work each. */
#ifndef UPK_SCENE_INDEX_H
#define UPK_SCENE_INDEX_H

#include "tree/dynamic.h"

/* Instances that must be searched for in different ways are in different *groups*, each with its
 * own BVH. So one wide line does not widen the search for anything else. The groups come in two
 * *levels*: one set for instances with UPK_STACKING_ON_TOP, and one for all others. */
enum {
    UPK_ENDLESS_GROUP = 0, /* infinite planes, in a list with no tree */
    UPK_SURFACE_GROUP,
    UPK_SMALL_SIZED_GROUP, /* screen-sized surfaces: small ones such as icons, then the rest */
    UPK_LARGE_SIZED_GROUP,
    /* Lines and points up to 4 wide; each later group allows 4 times more. */
    UPK_FIRST_STROKE_GROUP,
    UPK_SIZED_STROKE_GROUP = UPK_FIRST_STROKE_GROUP + 8, /* screen-sized, of any width */
    UPK_GROUPS_A_LEVEL,

    UPK_TOP_LEVEL = 0,
    UPK_MAIN_LEVEL = UPK_GROUPS_A_LEVEL, /* a level is named by its first group */
    UPK_GROUP_COUNT = 2 * UPK_GROUPS_A_LEVEL,
    UPK_NO_GROUP = UPK_GROUP_COUNT /* for what no pick can find */
};

/* Bit masks of groups. Shift the first three left by a level. */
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

/* Grows the set to hold `slots` bits. The new ones are 0. False if memory ran out. */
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

/* A top-down BVH build that is spread over several commits. The first `end` entries of the group's
 * queue are split at medians, as in a k-d tree, until the last range is small enough to insert as
 * one subtree. */
typedef struct upk_bulk_build {
    uint32_t end;
    uint32_t starts[48], depth; /* a stack of the ranges that remain */

    /* The progress of partitioning the last range. `next` is 0 if that has not begun. */
    int axis;
    double median;
    uint32_t next, below;
} upk_bulk_build;

typedef struct upk_group {
    upk_bitset members;
    uint32_t count;
    upk_dynamic_tree tree;

    /* Loose members that are waiting to be inserted in the tree. Some entries may be out of date,
     * and if `incomplete` is set, some are missing. */
    upk_words queue;
    bool incomplete;
    upk_bulk_build bulk;

    /* Since the last commit: how many members were added, how many moved far enough to become
     * loose, and how much work moves have cost the tree. */
    uint32_t added, displaced, strain;

    /* Screen-sized members are bounded as points. `swell` is the farthest that any reaches from its
     * point, in window units, and `width` is the greatest line or point width. Both are maxima over
     * all members since the group was last empty. */
    double swell, width;
} upk_group;

typedef struct upk_index {
    /* Indexed by slot. The arrays are separate, so that a move or a scan reads only what it
     * needs. */
    UPK_ARRAY(upk_vec3) positions;
    UPK_ARRAY(upk_sphere) reaches;    /* bounding spheres, relative to each position */
    UPK_ARRAY(upk_extent_3d) extents; /* bounding boxes, with the same centres */
    UPK_ARRAY(upk_sphere) spheres;    /* the same, relative to `anchor`, padded for rounding */
    upk_words places;                 /* where each is in its group's tree or list */
    upk_bitset loose;
    upk_bitset restless; /* loose instances that have moved recently */

    upk_vec3 anchor; /* kept near the loose instances, so floats stay precise far from the origin */
    uint32_t loose_count;
    uint32_t used_groups; /* those that have members, a bit each */
    upk_group groups[UPK_GROUP_COUNT];

    size_t moves;         /* since the last commit */
    uint32_t busy_frames; /* consecutive frames in which many instances moved */
    bool any_restless;
} upk_index;

/* An instance's bounds, relative to its position. */
typedef struct upk_reach {
    upk_vec3 centre, half_size;
    double radius;
    int group;
    double swell, width; /* for a screen-sized group: see upk_group */
} upk_reach;

void upk_index_free(upk_index *index, const upk_allocator *allocator);

/* Takes every instance out, and keeps the memory. */
void upk_index_clear(upk_index *index);

/* Reserves memory for `slots` slots, and for `more[group]` new members of each group. */
bool upk_index_reserve(upk_index *index, const upk_allocator *allocator, size_t slots,
                       const size_t more[UPK_GROUP_COUNT + 1]);

/* The slot is one that was removed, or the next new one. */
void upk_index_add(upk_index *index, uint32_t slot, upk_vec3 position, const upk_reach *reach);
void upk_index_remove(upk_index *index, uint32_t slot);

/* Updates the tree for an instance that has moved and is not loose. False if too many have now
 * moved, and the tree was dropped. */
bool upk_index_follow(upk_index *index, uint32_t slot);

/* Sets new bounds, which must be in the same group. Call upk_index_move afterwards. */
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

/* Prefetches the node that moving an instance will write to. With `parent`, it reads that node,
 * which should have been prefetched earlier, and prefetches its parent. It must be inlined, because
 * GCC drops a call that only prefetches. */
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

/* The centre of an instance's bounds, in world space. */
static inline upk_vec3 upk_index_centre(const upk_index *index, uint32_t slot)
{
    return upk_add(index->positions.at[slot], upk_widen(index->reaches.at[slot].centre));
}

/* The instances, in the form in which a dynamic BVH reads its items. */
upk_dynamic_items upk_index_items(upk_index *index);

/* Makes all of a group's members loose. */
void upk_index_drop_tree(upk_index *index, upk_group *group);

/* Whether `moves` moves among `count` instances cost more to apply than a tree saves. */
static inline bool upk_are_many_moves(size_t moves, size_t count)
{
    return moves > 256 + count / 8;
}

/* Whether the counts and the trees agree with the bit sets. For debug builds. */
bool upk_index_is_valid(upk_index *index);

#endif
