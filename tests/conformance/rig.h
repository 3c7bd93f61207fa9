/* All that the conformance suite needs of a back end: a small application that draws quads with it.
 * Define these functions, and link them with `underpick::conformance`. One picker is open at a
 * time. A rig fails the test itself if its API reports an error. */
#ifndef TESTS_CONFORMANCE_RIG_H
#define TESTS_CONFORMANCE_RIG_H

#include "tests/conformance/drawing.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct rig_desc {
    int way; /* from 0, among the methods and routes that the device has */
    shader_effect effect;
    bool cull; /* back faces */
    upk_allocator allocator;
    bool rays; /* ask for `rays` and `roles`, even of a way that cannot give them */
} rig_desc;

/* The open picker, whose queue has the default settings. */
typedef struct rig_facts {
    upk_queue *queue;
    upk_clip clip; /* that the suite makes its projections for */
    bool positions, primitives, through;
    bool ignores_state; /* as only a route that is asked for by name may */
    bool writes_depth;  /* if not, LOGARITHMIC leaves depth as it is */
    bool rays;          /* they were asked for, and the way draws for each query */
    /* Fragments reach a storage buffer in the order of drawing. Only software drivers do that. */
    bool stores_in_order;
} rig_facts;

/* Before and after each test, as cmocka's fixtures. */
int rig_set_up(void **state);
int rig_tear_down(void **state);

/* False, with nothing opened, if `way` is past the last. */
bool rig_open(const rig_desc *desc, rig_facts *facts);
void rig_close(void);

/* Submits a frame with the back end's part in it: the passes, or the ids and their capture. The
 * view may change from one to the next, in size too. It does not poll. */
void rig_run(const drawing *it);

/* Under WITH_STATE, draws at full size with no picker. Gives each pixel's id, which is below 256,
 * by rows from the top. */
void rig_read_screen(const drawing *it, uint8_t ids[SCREEN_HEIGHT][SCREEN_WIDTH]);

/* Lets the frames so far finish, or comes closer to that. */
void rig_finish(void);

/* The bytes of the device's memory that the picker holds, to within a small factor. */
size_t rig_memory(void);

/* As rig_run, but the frame's work is lost and the picker is not told. Only rig_finish, polls and
 * rig_close follow. */
void rig_lose_frame(const drawing *it);

/* Tells the picker that its device is lost. */
void rig_lose_device(void);

#ifdef __cplusplus
}
#endif

#endif
