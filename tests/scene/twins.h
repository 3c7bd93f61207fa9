/* Holds one way of giving things to a scene to another, by seeded queries of every kind. */
#ifndef TESTS_SCENE_TWINS_H
#define TESTS_SCENE_TWINS_H

#include "tests/scene/worlds.h"

typedef struct twins {
    const upk_scene *plain;           /* `scene` is the one on trial */
    const upk_instance_array *arrays; /* picked along with it; may be NULL */
    size_t array_count;
    upk_vec3 origin;  /* the things lie within about 12 of it */
    bool same_bounds; /* so that their centres are the same too */
} twins;

void compare_twins(const twins *it, uint64_t seed, int count);

/* A transform that turns, shears and may mirror. */
matrix random_transform(uint64_t *seed, float size);
upk_vec3 random_place(uint64_t *seed, upk_vec3 origin);

/* A tube of so many rings, along y from -2 to 2, with 12 vertices in each and 24 triangles between
 * each two. */
enum {
    TUBE_RINGS = 40,
    TUBE_VERTICES = 12 * TUBE_RINGS,
    TUBE_INDICES = 72 * (TUBE_RINGS - 1)
};
upk_geometry_desc tube_desc(float positions[TUBE_VERTICES][3]);

#endif
