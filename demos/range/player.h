/* The shooter: walking, looking, and the sway that spoils the aim while moving. */
#ifndef RANGE_PLAYER_H
#define RANGE_PLAYER_H

#include "common/shell/app.h"

#include <cglm/struct.h>

#define PLAYER_TURN 0.002F /* radians for each window unit that the mouse moves */

typedef struct player_state {
    vec3s eye, velocity;
    vec2s look, sway; /* radians right and up; the camera has their sum */
    float stride;
    float recoil; /* 1 after a shot, and fading */

    mat4s view_matrix, projection;
    mat4s gun; /* its muzzle is at the origin, and points along -z */
    upk_view view;
} player_state;

player_state player_default(void);
void player_update(player_state *player, const app_frame *frame, float seconds);

#endif
