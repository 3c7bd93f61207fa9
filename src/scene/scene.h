/* A scene's data. Geometries and instances are stored in arrays, and an index into those is a
 * *slot*. */
#ifndef UPK_SCENE_SCENE_H
#define UPK_SCENE_SCENE_H

#include <underpick/scene.h>

#include "base/table.h"
#include "scene/index.h"
#include "shapes/placed.h"

/* A handle has a generation in its high word and a slot in its low word. Generations start at the
 * scene's salt, and are odd while the slot is in use. */
static inline uint32_t upk_handle_slot(uint64_t handle)
{
    return (uint32_t)handle;
}

static inline uint64_t upk_make_handle(uint32_t generation, uint32_t slot)
{
    return (uint64_t)generation << 32 | slot;
}

/* Set in a geometry's handle, so that neither type of handle is ever a valid slot of the other
 * type. */
#define UPK_GEOMETRY_MARK 0x80000000U

/* The limit for geometries, and separately for instances. */
#define UPK_MAX_SLOTS_OF_SCENE ((size_t)1 << 28)

#define UPK_NO_SLOT UINT32_MAX

typedef struct upk_geometry_data {
    upk_shape_data shape;
    uint32_t generation;
    uint32_t first_instance; /* or UPK_NO_SLOT */
} upk_geometry_data;

/* What a pick reads of an instance, apart from its position. It fits one cache line. */
typedef struct upk_instance_data {
    float columns[4][3];
    upk_id id;
    uint32_t layers;
    unsigned geometry : 28, stacking : 2, upright : 1;
    unsigned unusual : 1; /* it has a nonzero upk_manner, or an infinite or empty shape */
} upk_instance_data;

/* The properties that few instances have, kept apart so that picks seldom read them. */
typedef struct upk_manner {
    unsigned section : 27; /* 1 + the index of its own clip planes in `sections`, or 0 */
    unsigned facing : 2, screen_sized : 1, large : 1, unclipped : 1;
    uint32_t posed; /* 1 + the index of its own copy of its shape in `posed`, or 0 */
} upk_manner;

typedef struct upk_posed {
    upk_shape_data shape;
    uint32_t slot;
} upk_posed;

/* Clip planes that some instances share. */
typedef struct upk_section {
    upk_clip_set planes;
    uint32_t users;
    uint32_t next_free; /* as an index + 1 */
} upk_section;

/* Each instance is in two linked lists: one of the instances that share its geometry, for refits,
 * and one of those that share its id, for `inside` queries. */
typedef enum upk_kinship {
    UPK_SAME_GEOMETRY,
    UPK_SAME_ID
} upk_kinship;

typedef struct upk_kin {
    uint32_t previous[2], next[2]; /* by upk_kinship; UPK_NO_SLOT at either end */
} upk_kin;

typedef struct upk_first_part {
    upk_id id;
    uint32_t slot;
} upk_first_part;

struct upk_scene {
    upk_allocator allocator;
    const upk_masks *masks;
    uint32_t salt;
    bool committed;
    bool had_decals;
    size_t bad_entry;

    UPK_ARRAY(upk_geometry_data) geometries;
    upk_words free_geometries;

    /* Instances, by slot. */
    upk_words generations, free_slots;
    UPK_ARRAY(upk_instance_data) instances;
    UPK_ARRAY(upk_manner) manners;
    UPK_ARRAY(upk_kin) kin;
    upk_bitset shares_id;  /* by slot: another instance has, or once had, the same id */
    upk_table first_parts; /* for each pickable id, the head of its list of instances */
    upk_index index;

    size_t by_corner_count[5]; /* how many instances have a shape with each `corner_count` */

    UPK_ARRAY(upk_posed) posed;
    size_t poses_to_read; /* how many have no bounding sphere, and so are read by each commit */

    upk_clip_set clip_planes;
    UPK_ARRAY(upk_section) sections;
    uint32_t first_free_section; /* as an index + 1 */
    size_t sections_in_use;
};

/* NULL for a stale handle. */
static inline upk_geometry_data *upk_scene_geometry(const upk_scene *scene, upk_geometry geometry)
{
    uint32_t slot = upk_handle_slot(geometry) ^ UPK_GEOMETRY_MARK,
             generation = (uint32_t)(geometry >> 32);
    bool valid = slot < scene->geometries.count &&
                 scene->geometries.at[slot].generation == generation && generation % 2;
    return valid ? &scene->geometries.at[slot] : NULL;
}

static inline bool upk_scene_has(const upk_scene *scene, upk_instance instance)
{
    uint32_t slot = upk_handle_slot(instance), generation = (uint32_t)(instance >> 32);
    return slot < scene->generations.count && scene->generations.at[slot] == generation &&
           generation % 2;
}

static inline const upk_shape_data *upk_shape_of(const upk_scene *scene, uint32_t slot)
{
    const upk_instance_data *instance = &scene->instances.at[slot];
    uint32_t posed = instance->unusual ? scene->manners.at[slot].posed : 0;
    return posed ? &scene->posed.at[posed - 1].shape
                 : &scene->geometries.at[instance->geometry].shape;
}

static inline upk_instance upk_handle_of(const upk_scene *scene, uint32_t slot)
{
    return upk_make_handle(scene->generations.at[slot], slot);
}

static inline uint32_t upk_first_part_of(const upk_scene *scene, upk_id id)
{
    const upk_first_part *first = upk_table_find(&scene->first_parts, id);
    return first ? first->slot : UPK_NO_SLOT;
}

static inline uint32_t upk_next_part(const upk_scene *scene, uint32_t slot)
{
    return scene->kin.at[slot].next[UPK_SAME_ID];
}

static inline bool upk_follows_camera(upk_manner manner)
{
    return manner.facing || manner.screen_sized;
}

/* placing.c: applies an instance's upk_manner. */
void upk_place_unusual(upk_placed *placed, const upk_scene *scene, uint32_t slot,
                       const upk_camera *camera);

/* Prepares an instance for one pick, with coordinates relative to `base`. `camera` may be NULL
 * unless the instance is a billboard or screen-sized, in which case `base` must be the camera's
 * origin. */
static inline void upk_place(upk_placed *placed, const upk_scene *scene, uint32_t slot,
                             upk_vec3 base, const upk_camera *camera)
{
    const upk_instance_data *instance = &scene->instances.at[slot];
    placed->shape = upk_shape_of(scene, slot);
    placed->id = instance->id;
    placed->clip_sets[0] = &scene->clip_planes;
    placed->clip_set_count = scene->clip_planes.count > 0;
    placed->culled = placed->shape->culled;
    placed->scanner = NULL;
    placed->upright = instance->upright;
    UPK_UNROLL
    for (int i = 0; i < 3; i++)
        placed->columns[i] = upk_widen(instance->columns[i]);
    placed->shift = upk_widen(instance->columns[3]);
    placed->position = scene->index.positions.at[slot];
    if (instance->unusual)
        upk_place_unusual(placed, scene, slot, camera);
    upk_placed_set_base(placed, base);
}

/* instances.c */

upk_status upk_check_instance(const upk_scene *scene, const upk_instance_desc *desc);

/* Reserves memory for `count` new instances, of which `more[group]` go in each group. */
bool upk_reserve_slots(upk_scene *scene, size_t count, const size_t more[UPK_GROUP_COUNT + 1]);

/* An instance's data, without its links in the scene's lists. */
typedef struct upk_instance_record {
    upk_instance_data data;
    upk_manner manner;
    upk_vec3 position;
} upk_instance_record;

/* Converts a descriptor that has been checked. Its pose is left out. */
upk_instance_record upk_record_of_desc(const upk_scene *scene, const upk_instance_desc *desc);

/* Puts the instance in a slot, which must have been reserved. It is not added to its geometry's
 * list. */
uint32_t upk_insert_instance(upk_scene *scene, const upk_instance_record *record);

/* poses.c */

static inline bool upk_has_pose(const upk_shape_data *shape, const upk_pose *pose)
{
    return shape->skin && (pose->bones || pose->morph_weights);
}

/* Checks only the bounding sphere. The arrays are checked when they are read. */
upk_status upk_check_pose(const upk_pose *pose);

/* Gives an instance its own copy of its geometry's shape, with that pose, or removes the copy if
 * the pose is empty. The memory must have been reserved, and the instance's bounds must be updated
 * afterwards. */
void upk_set_pose(upk_scene *scene, uint32_t slot, const upk_pose *pose);

/* Computes a shape's bounds from its pose, if it has a pose with no bounding sphere. False if the
 * pose is invalid. */
bool upk_bound_pose(upk_shape_data *shape);

/* Bounds the instances whose poses have no sphere. */
upk_status upk_read_poses(upk_scene *scene);

/* bounds.c */

/* The group that an instance of a shape belongs in. */
int upk_group_of(const upk_shape_data *shape, upk_stacking stacking, upk_manner manner);

/* Adds a new instance to the counts of each group that it may go in. */
void upk_count_room(size_t more[UPK_GROUP_COUNT + 1], const upk_shape_data *shape,
                    upk_stacking stacking, upk_manner manner);

/* The bounds that an instance would have with that shape. */
upk_reach upk_reach_of_shape(const upk_scene *scene, uint32_t slot, const upk_shape_data *shape);

/* Updates the index after an instance's transform or geometry has changed. Its group must have room
 * for it. */
void upk_scene_bound_instance(upk_scene *scene, uint32_t slot, upk_vec3 position);

/* sections.c: takes away an instance's own clip planes. */
void upk_leave_section(upk_scene *scene, uint32_t slot);

#endif
