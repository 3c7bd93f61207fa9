/* What a scene holds. */
#ifndef UPK_SCENE_SCENE_H
#define UPK_SCENE_SCENE_H

#include <underpick/scene.h>

#include "result/collector.h"
#include "scene/tree.h"

/* A handle is a generation above a slot. Generations are odd while the slot is in use. */
static inline uint32_t upk_handle_slot(uint64_t handle)
{
    return (uint32_t)handle;
}

/* Set in a geometry's handle, so that each kind of handle is beyond the other's slots. */
#define UPK_GEOMETRY_MARK 0x80000000U

static inline uint32_t upk_geometry_slot(upk_geometry geometry)
{
    return upk_handle_slot(geometry) ^ UPK_GEOMETRY_MARK;
}

static inline uint64_t upk_make_handle(uint32_t generation, uint32_t slot)
{
    return (uint64_t)generation << 32 | slot;
}

typedef struct upk_shape_data {
    upk_geometry_desc desc; /* checked, with its defaults filled in */
    uint32_t generation;
    uint32_t corners; /* of each primitive; 0 if it is no mesh */
    uint32_t primitive_count;
    size_t instance_count;
    bool refitted; /* since the last commit */
    upk_ivec2 mask_size;
    upk_tree tree; /* its `bounds` serve every kind but the plane */
    double radius; /* all of it is within this of the centre of those bounds */
} upk_shape_data;

/* What moving an instance does not touch, or only by its transform. */
typedef struct upk_instance_data {
    float columns[4][3];
    upk_id id;
    uint32_t layers;
    unsigned geometry : 31, unclipped : 1;
} upk_instance_data;

typedef struct upk_ball {
    float centre[3], radius;
} upk_ball;

struct upk_scene {
    upk_allocator allocator;
    const upk_masks *masks;
    UPK_ARRAY(upk_shape_data) shapes;
    upk_words free_shapes;

    /* Instances, by slot, in arrays apart so that a move reads no more than it must. */
    upk_words generations, free_slots;
    UPK_ARRAY(upk_instance_data) instances;
    UPK_ARRAY(upk_vec3) positions;
    UPK_ARRAY(upk_ball)
    reaches;                   /* around each, from its position; a radius of -INFINITY for none */
    UPK_ARRAY(upk_ball) balls; /* the same in the world, widened for the rounding of floats */
    upk_words planes;          /* the instances that have no ball */

    /* The tree holds the first slots, unless it is stale, and the others are scanned. */
    upk_tree tree;
    upk_words places; /* in the tree: of its slots, then of its nodes */
    bool stale;
    size_t moves_since_commit, moves_since_fit, adds_since_build;

    bool committed, refitted;
    float widest; /* of all lines and points, in pixels; 0 if there are none */
    upk_clip_plane clip_planes[UPK_MAX_CLIP_PLANES];
    size_t clip_plane_count;
};

/* geometry.c: NULL for a stale handle. */
upk_shape_data *upk_scene_shape(const upk_scene *scene, upk_geometry geometry);

/* instances.c */
static inline bool upk_scene_has(const upk_scene *scene, upk_instance instance)
{
    uint32_t slot = upk_handle_slot(instance), generation = (uint32_t)(instance >> 32);
    return slot < scene->generations.count && scene->generations.at[slot] == generation &&
           generation % 2;
}

/* After its transform or its geometry has changed. */
void upk_scene_update_reach(upk_scene *scene, uint32_t slot);

/* index.c */

/* Keeps the tree true to a ball that has changed, or gives it up for this frame. */
void upk_scene_note_move(upk_scene *scene, uint32_t slot);

/* The same for so many at once. True if the tree is given up, so that none need be noted. */
bool upk_scene_expect_moves(upk_scene *scene, size_t count);

/* How many of the first slots the tree answers for. */
static inline uint32_t upk_scene_indexed(const upk_scene *scene)
{
    return scene->stale ? 0 : (uint32_t)scene->tree.items.count;
}

/* Offers every instance that may lie within planes about the point `base`. Without `use_tree`, only
 * those that the tree does not answer for. Uses scratch 0. False if a visit stopped it. */
bool upk_scene_walk(const upk_scene *scene, upk_vec3 base, const upk_tree_sweep *sweep,
                    bool use_tree, upk_result *result);

#endif
