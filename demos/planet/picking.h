/* What is under the pointer, found in one of four ways. Each frame:
 *
 *     picking_click, for each click
 *     picking_before_scene
 *     the geometry pass
 *     picking_after_scene
 *     act on `hover` and `answers` */
#ifndef PLANET_PICKING_H
#define PLANET_PICKING_H

#include "peers.h"
#include "scene.h"

typedef enum pick_mode {
    PICK_BLOCKING,
    PICK_RING,
    PICK_CAPTURE,
    PICK_PASS,
    PICK_MODES
} pick_mode;

extern const char *const pick_mode_names[PICK_MODES];

enum {
    MAX_WAITING_CLICKS = 64,
    MAX_ANSWERS = 16 /* more than all the rings hold */
};

typedef struct pick_answer {
    pick_mode mode;
    upk_status status;
    upk_hit hit;  /* its id is UPK_NONE for a miss */
    uint32_t age; /* frames since the pixels were drawn */
} pick_answer;

typedef struct picking_state {
    pick_mode mode; /* may be changed between frames */
    pick_answer hover;
    pick_answer answers[MAX_ANSWERS]; /* the clicks that were answered in this frame */
    int answer_count;

    scene_renderer *scene;
    upk_gl *pickers[PICK_MODES]; /* for PICK_CAPTURE and PICK_PASS */
    upk_result *result;
    GLuint pass_program;
    peer_ring ring;
    upk_vec2 clicks[MAX_WAITING_CLICKS]; /* not yet asked */
    int click_count;
    uint32_t kept[MAX_INSTANCES];
} picking_state;

/* Even a failure needs picking_destroy. */
upk_status picking_create(picking_state *picking, scene_renderer *scene, upk_gl_loader loader);
void picking_destroy(picking_state *picking);

/* False if MAX_WAITING_CLICKS are waiting already. */
bool picking_click(picking_state *picking, upk_vec2 at);

void picking_before_scene(picking_state *picking, const app_frame *frame, const upk_view *view);
void picking_after_scene(picking_state *picking, const app_frame *frame, const upk_view *view);

#endif
