/* The game's state: every instance of every model. */
#ifndef PLANET_WORLD_H
#define PLANET_WORLD_H

#include "models.h"
#include "terrain.h"

#include <underpick/base.h>

enum {
    MAX_INSTANCES = 1 << 15 /* of each model */
};

/* One instance, as the vertex shader gets it. */
typedef struct world_thing {
    vec3s base, side, up; /* its origin, and its x and y axes; the length of `up` stretches it */
    uint8_t paint[4];
    uint32_t model, instance;
} world_thing;

/* The instances of one model. The bounds lie apart, so that culling reads nothing else. */
typedef struct world_group {
    uint32_t count;
    world_thing things[MAX_INSTANCES];
    vec4s spheres[MAX_INSTANCES];
} world_group;

typedef struct world_state {
    world_group groups[MODEL_COUNT];
    mesh_range models[MODEL_GROUND], tiles[TILE_COUNT];
} world_state;

/* Fills a zeroed world, the same way each time, and adds its shapes to the mesh. */
void world_generate(world_state *world, mesh_data *mesh);

const world_thing *world_find(const world_state *world, upk_id id);
uint32_t world_count_buildings(const world_state *world);

/* The next building of a model, as it would stand on a surface. */
world_thing world_plan(const world_state *world, model_kind model, vec3s position, vec3s normal);

/* The same for a building that already stands somewhere. */
world_thing world_plan_move(const world_state *world, const world_thing *thing, vec3s position,
                            vec3s normal);

/* NULL if the plan can be built, or else why not. */
const char *world_check_plan(const world_state *world, const world_thing *plan);

/* Adds a new building, or moves the one that has the plan's instance. */
void world_build(world_state *world, const world_thing *plan);

/* The point on a thing's axis at some share of its height. */
vec3s thing_point(const world_thing *thing, float share);

static inline upk_id thing_id(const world_thing *thing)
{
    return upk_id_pair(thing->model, thing->instance);
}

static inline bool is_building(upk_id id)
{
    return upk_id_model(id) < MODEL_BUILDINGS;
}

static inline upk_vec3 to_upk(vec3s v)
{
    return (upk_vec3){v.x, v.y, v.z};
}

static inline vec3s from_upk(upk_vec3 v)
{
    return (vec3s){{(float)v.x, (float)v.y, (float)v.z}};
}

#endif
