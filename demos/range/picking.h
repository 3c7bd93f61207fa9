/* What a shot at the crosshair hits, by GPU ids or by CPU rays. Each frame:
 *
 *     picking_fire, for each shot
 *     picking_update, once the world is posed
 *     act on `sight` and `answers` */
#ifndef RANGE_PICKING_H
#define RANGE_PICKING_H

#include "scene.h"

#include <underpick/scene.h>

typedef enum pick_method {
    PICK_IDS,
    PICK_RAYS,
    PICK_METHODS
} pick_method;

typedef enum weapon_kind {
    WEAPON_RIFLE, /* exact: it passes between the fence's slats, and not through them */
    WEAPON_BEAM,  /* forgiving: it has a width, and neither fence nor ground stops it */
    WEAPONS
} weapon_kind;

extern const char *const pick_method_names[PICK_METHODS], *const weapon_names[WEAPONS];

typedef struct pick_answer {
    pick_method method;
    weapon_kind weapon;
    upk_status status;
    upk_hit hit;  /* its id is UPK_BLOCKER for scenery, and UPK_NONE for nothing at all */
    uint32_t age; /* frames since the shot */
} pick_answer;

typedef struct picking_state {
    pick_method method;                          /* may be changed between frames */
    pick_answer sight;                           /* what the rifle would hit */
    pick_answer answers[UPK_MAX_RING + WEAPONS]; /* the shots that landed in this frame */
    int answer_count;

    bool pulled[WEAPONS];
    upk_result *result;

    const scene_renderer *renderer;
    upk_gl *gl;
    scene_program program;
    weapon_kind flying[UPK_MAX_RING]; /* a ring, of the shots that the GPU has yet to answer */
    unsigned fired, landed;

    upk_masks *masks;
    upk_scene *scene;
    upk_geometry geometries[SHAPE_COUNT];
    upk_instance instances[MAX_PARTS];
} picking_state;

/* Even a failure needs picking_destroy. */
upk_status picking_create(picking_state *picking, const scene_renderer *renderer,
                          upk_gl_loader loader);
void picking_destroy(picking_state *picking);

/* Call it when those columns and rows of the hills have changed. */
upk_status picking_reshape_hills(picking_state *picking, upk_irect region);

void picking_fire(picking_state *picking, weapon_kind weapon);
void picking_update(picking_state *picking, const upk_view *view, vec3s eye);

/* Both in window units. The beam has that radius at the targets' usual distance. */
upk_vec2 picking_crosshair(const upk_view *view);
double picking_beam_radius(const upk_view *view);

#endif
