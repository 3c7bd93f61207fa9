/* The three ways to pick, behind one query. */
#ifndef VILLAGE_PICKING_H
#define VILLAGE_PICKING_H

#include "renderer.h"

#include "common/shell/panel.h"

#include <underpick/gl.h>
#include <underpick/grid.h>
#include <underpick/pointer.h>

/* Seconds for which a click still goes to a unit that has walked out from under the cursor. */
#define FORGIVE_TIME 0.15

typedef enum pick_method {
    PICK_TILE,
    PICK_PIXEL,
    PICK_COLOR,
    PICK_METHODS
} pick_method;

extern const char *const pick_method_names[PICK_METHODS];

typedef struct picking_state {
    const world_state *world;
    const scene_list *scene;
    quad_renderer *renderer;

    upk_pointer *pointer;
    panel_layer panel; /* lies over the scene, so it is asked first */
    upk_result *result;
    upk_grid *grid;
    upk_masks *masks;
    upk_mask mask_of[ART_KINDS][ART_FRAMES];
    upk_gl *gl;
    GLuint program; /* draws sprites in flat colours */
} picking_state;

/* The first three fields must be set. */
upk_status picking_create(picking_state *picking, upk_gl_loader loader);
void picking_destroy(picking_state *picking);

/* Call it when things have moved. */
upk_status picking_follow_things(picking_state *picking);

/* Answers the pointer's questions. Once a frame, after feeding it and before the scene changes. A
 * pick that fails comes back as a cancel. */
void picking_answer(picking_state *picking, pick_method method, const upk_view *view,
                    double radius);

/* One pick, with no pointer, into `result`. It waits for the GPU. */
upk_status picking_wait(picking_state *picking, pick_method method, const upk_view *view,
                        upk_query query);

/* The tile that shows at a point of the window. False if there is none. */
bool picking_tile_at(picking_state *picking, const upk_view *view, upk_vec2 at, upk_ivec2 *tile);

#endif
