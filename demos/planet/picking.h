/* Answers a pointer's questions, in one of four ways. Each frame:
 *
 *     feed the pointer
 *     picking_before_scene
 *     the geometry pass
 *     picking_after_scene
 *     act on the pointer's events */
#ifndef PLANET_PICKING_H
#define PLANET_PICKING_H

#include "peers.h"
#include "scene.h"

#include "common/shell/panel.h"

typedef enum pick_mode {
    PICK_BLOCKING,
    PICK_RING,
    PICK_CAPTURE,
    PICK_PASS,
    PICK_MODES
} pick_mode;

extern const char *const pick_mode_names[PICK_MODES];

typedef struct picking_state {
    pick_mode mode; /* may be changed between frames */
    upk_pointer *pointer;
    panel_layer panel; /* lies over the scene, so it is asked first */

    scene_renderer *scene;
    upk_gl *pickers[PICK_MODES]; /* for PICK_CAPTURE and PICK_PASS */
    upk_result *result;
    GLuint pass_program;
    peer_ring ring;
    uint32_t kept[MAX_INSTANCES];
} picking_state;

/* Even a failure needs picking_destroy. */
upk_status picking_create(picking_state *picking, scene_renderer *scene, upk_gl_loader loader);
void picking_destroy(picking_state *picking);

void picking_before_scene(picking_state *picking, const upk_view *view);
void picking_after_scene(picking_state *picking, const app_frame *frame, const upk_view *view);

/* What the mouse is over, and what it is doing. */
const upk_cursor *picking_mouse(const picking_state *picking);

/* The age of the pixels behind the mouse's hover, in frames. */
uint32_t picking_lag(const picking_state *picking);

#endif
