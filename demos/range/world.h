/* The range as a list of parts, in metres. The shooter starts at the origin and faces -z. */
#ifndef RANGE_WORLD_H
#define RANGE_WORLD_H

#include "dancer.h"

#include <underpick/base.h>

enum {
    ROBOTS = 4,
    DRONES = 3,
    DANCERS = 60,
    FIRST_DANCER = ROBOTS + DRONES,
    TARGETS = FIRST_DANCER + DANCERS,
    MAX_PARTS = 512
};

/* A target's id is upk_id_pair(zone, target). The scenery is UPK_BLOCKER. */
typedef enum target_zone {
    ZONE_BODY = 1,
    ZONE_HEAD
} target_zone;

#define ID_SHOOTER ((upk_id)1)
#define ID_FENCE ((upk_id)2)
#define ID_HILLS ((upk_id)3)

enum {
    LAYER_SOLID = 1 << 0,
    LAYER_FENCE = 1 << 1,
    LAYER_GROUND = 1 << 2
};

typedef struct world_part {
    mat4s transform;
    vec4s sphere; /* holds it: the centre, then the radius */
    upk_id id;
    uint32_t layer;
    shape_kind shape;
    uint32_t color;     /* 0xRRGGBB, with how much it glows in the top byte */
    const mat4s *bones; /* of a dancer; else NULL */
} world_part;

typedef struct world_target {
    float wounds; /* it is down at 1 */
    float flash;  /* 1 when hit, and fading */
    float down;   /* seconds since it fell */
} world_target;

/* Every pose has the same parts in the same order. */
typedef struct world_state {
    shape_set shapes;
    world_part parts[MAX_PARTS];
    uint32_t count, first_moving;
    float time;
    world_target targets[TARGETS];
    mat4s bones[DANCERS][DANCER_BONES];
} world_state;

/* What the parts that are being added share. */
typedef struct world_builder {
    world_state *world;
    mat4s frame;
    upk_id id;
    uint32_t layer;
} world_builder;

void world_create(world_state *world);
void world_restart(world_state *world);
void world_advance(world_state *world, float seconds);

/* Places the moving parts. `gun` is the frame of the shooter's gun. */
void world_pose(world_state *world, vec3s eye, mat4s gun);

world_part *world_add(const world_builder *builder, shape_kind shape, vec3s at, vec3s half_size,
                      uint32_t color);

/* The target that an id is part of, or -1. */
int world_target_of(upk_id id);

/* Such as "robot 1", "robot 1 head", "dancer 7" or "fence". */
typedef struct world_name {
    char text[32];
} world_name;

world_name world_name_of(upk_id id);

#endif
