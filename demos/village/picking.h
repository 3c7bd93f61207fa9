/* The three ways to pick, behind one query. */
#ifndef VILLAGE_PICKING_H
#define VILLAGE_PICKING_H

#include "renderer.h"

#include <underpick/gl.h>
#include <underpick/grid.h>

typedef enum pick_method {
    PICK_TILE,
    PICK_PIXEL,
    PICK_COLOR,
    PICK_METHODS
} pick_method;

extern const char *const pick_method_names[PICK_METHODS];

/* Gets each answer, at once or some frames later. The result's ending says if it failed. */
typedef void pick_listener(void *user, pick_method method, bool hover, const upk_result *result);

typedef struct picking_state {
    const world_state *world;
    const scene_list *scene;
    quad_renderer *renderer;
    pick_listener *listener;
    void *user;

    upk_result *result;
    upk_grid *grid;
    upk_masks *masks;
    upk_mask mask_of[ART_KINDS][ART_FRAMES];
    upk_gl *gl;
    GLuint program; /* draws sprites in flat colours */
} picking_state;

/* The first five fields must be set. */
upk_status picking_create(picking_state *picking, upk_gl_loader loader);
void picking_destroy(picking_state *picking);

/* Call it when units have walked. */
upk_status picking_follow_units(picking_state *picking);

/* Asks about the scene as it stands. A failure is returned, and does not reach the listener. */
upk_status picking_ask(picking_state *picking, pick_method method, const upk_view *view,
                       upk_query query, bool hover);

/* Once a frame, after the asking and before the scene changes. With `wait`, every answer has
 * reached the listener when it returns. */
void picking_run_gpu(picking_state *picking, const upk_view *view, bool wait);

#endif
