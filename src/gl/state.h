/* An undo log for GL state. These functions log each setting's old value as they change it, so that
 * the application's state can always be restored. Changes nest: note the log's `count`, make
 * changes, and undo to that count.
 *
 * A *blind* log never calls glGet. It logs the new values instead. It undoes a change by applying
 * the value that was logged before it, or else GL's initial value. */
#ifndef UPK_GL_STATE_H
#define UPK_GL_STATE_H

#include "gl/api.h"

typedef struct upk_gl_change {
    GLenum name;
    int index; /* the draw buffer, binding point or texture target, where the name has several */
    bool is_switch;
    double values[4];
} upk_gl_change;

typedef struct upk_gl_state {
    const upk_gl_api *api;
    bool blind;
    int count;
    upk_gl_change log[256]; /* far more than any pass needs */
} upk_gl_state;

/* glEnable or glDisable. */
void upk_gl_switch(upk_gl_state *state, GLenum name, bool on);

/* `name` is the one by which glGet reads the setting. */
void upk_gl_set(upk_gl_state *state, GLenum name, double value);
void upk_gl_set_4(upk_gl_state *state, GLenum name, int index, double a, double b, double c,
                  double d);

void upk_gl_undo(upk_gl_state *state, int count);

/* Sets the state for drawing ids: fragments reach the target unaltered, with the nearest in
 * front. */
void upk_gl_set_id_drawing(upk_gl_state *state, upk_irect viewport, upk_irect scissor,
                           bool reversed_z);

/* Turns off the further state, such as culling, that would stop the library's own triangles from
 * filling their pixels. */
void upk_gl_set_plain_drawing(upk_gl_state *state);

#endif
