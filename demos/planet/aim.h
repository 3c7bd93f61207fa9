/* Finds things for the script and the tests to click on, from the world's geometry alone. It uses
 * no picking, so that picks can be checked against it. */
#ifndef PLANET_AIM_H
#define PLANET_AIM_H

#include "camera.h"
#include "world.h"

typedef struct aim_target {
    upk_id id;
    upk_vec2 at;            /* in window units */
    vec3s position, normal; /* the normal is for the ground only */
} aim_target;

/* Each looks for what is in plain sight and nearest to a point of the window, and returns a target
 * of UPK_NONE if there is none. */
aim_target aim_at_building(const world_state *world, const orbit_camera *camera, model_kind model,
                           upk_vec2 near);
aim_target aim_at_free_ground(const world_state *world, const orbit_camera *camera, upk_vec2 near);

aim_target aim_at_thing(const orbit_camera *camera, const world_thing *thing);

/* Gives app_list buildings all over the window and along its top, a meadow, and the sea. */
void aim_list_targets(const world_state *world, const orbit_camera *camera, const app_frame *frame);

#endif
