/* Random scenes, and their answers by testing every triangle in the world. */
#ifndef TESTS_SCENE_JUMBLE_H
#define TESTS_SCENE_JUMBLE_H

#include "tests/support/check.h"

enum {
    JUMBLE_MESHES = 3,
    JUMBLE_TRIANGLES = 130, /* in each mesh */
    JUMBLE_INSTANCES = 70,
    JUMBLE_WIDTH = 150, /* more than a tile */
    JUMBLE_HEIGHT = 60
};

extern upk_scene *scene;
extern upk_result *result;
extern ledger books;

/* A test's setup and teardown: an empty scene and a result, and then no leak. */
int scene_set_up(void **state);
int scene_tear_down(void **state);
#define SCENE_TEST(name) cmocka_unit_test_setup_teardown(name, scene_set_up, scene_tear_down)

typedef struct jumble {
    float positions[JUMBLE_MESHES][3 * JUMBLE_TRIANGLES][3];
    upk_geometry meshes[JUMBLE_MESHES];
    struct {
        upk_instance handle; /* 0 if it is not in the scene */
        upk_instance_desc desc;
        int mesh;
        float transform[16];
    } instances[JUMBLE_INSTANCES];
    matrix to_eye, projection;
    upk_view view;
} jumble;

/* Fills a new `scene` with soups that are turned, sheared, mirrored and flattened, around `origin`.
 * Ids are from 1; some are shared, and some instances are blockers, ignored, or on other layers. */
void jumble_make(jumble *it, uint64_t seed, upk_vec3 origin);

/* Gives an instance a new random transform and position, in `it` alone. */
void jumble_shake(jumble *it, int instance, uint64_t *seed);

/* A corner of an instance's triangle, relative to the view's origin. */
upk_vec3 jumble_corner(const jumble *it, int instance, int corner);

/* The distance at which a unit ray first meets each instance that the query admits, or INFINITY.
 * Returns the nearest instance, or -1. */
int jumble_cast(const jumble *it, const upk_query *query, upk_ray ray,
                double distances[JUMBLE_INSTANCES]);

upk_ray jumble_random_ray(const jumble *it, uint64_t *seed);

/* Holds the scene's first, any and all hits of random rays to jumble_cast. */
void jumble_check_rays(const jumble *it, uint64_t seed, int count);

/* Small scenes by hand. Each commits. */
upk_geometry add_geometry(upk_geometry_desc desc);
upk_instance add_instance(upk_instance_desc desc);

/* From (-1, -1) to (1, 1) at z = 0, facing +z, with uv (0, 0) at the top left. */
upk_geometry_desc square_desc(void);

/* The first hit, or NULL. */
const upk_hit *cast_ray(upk_vec3 origin, upk_vec3 direction);

matrix scaling(float x, float y, float z);

/* 100 by 100 pixels, ten to a world unit, looking down -z from z = 0 with the near plane at -100.
 */
upk_view flat_view(void);

#endif
