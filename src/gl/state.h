/* GL state is changed only through here, and each change is logged with the value before it, so
 * none can be left behind. Changes nest: note the log's `count`, change, and undo to that.
 *
 * A blind log never asks GL. It holds the values that were set instead, and undoes a change to the
 * one logged before it, or else to GL's initial value. */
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
    upk_gl_change log[256]; /* well above the longest path's */
} upk_gl_state;

/* glEnable or glDisable. */
void upk_gl_switch(upk_gl_state *state, GLenum name, bool on);

/* `name` is the one by which glGet reads the setting. */
void upk_gl_set(upk_gl_state *state, GLenum name, double value);
void upk_gl_set_4(upk_gl_state *state, GLenum name, int index, double a, double b, double c,
                  double d);

void upk_gl_undo(upk_gl_state *state, int count);

/* Lets whatever is drawn reach the target unchanged, with the nearest in front. */
void upk_gl_set_id_drawing(upk_gl_state *state, upk_irect viewport, upk_irect scissor,
                           bool reversed_z);

/* Also turns off what would keep the library's own triangles from filling their pixels. */
void upk_gl_set_plain_drawing(upk_gl_state *state);

#endif
