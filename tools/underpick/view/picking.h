/* From the pointer to the hover and the selection, by whichever method is chosen. */
#ifndef TOOL_VIEW_PICKING_H
#define TOOL_VIEW_PICKING_H

#include "method.h"
#include "view/navigator.h"

#include <underpick/pointer.h>
#include <underpick/selection.h>

#define MAX_METHODS 8

/* How a method did on the latest query of one kind. */
typedef struct method_trial {
    bool answered;
    double milliseconds;
    size_t hits;
    bool warm[2]; /* it has been asked before: for what is visible, and through */
} method_trial;

typedef struct view_method {
    const tool_method *method;
    void *state; /* NULL if it does not work here */
    failure problem;
    method_trial point, area;
} view_method;

typedef struct view_picking {
    const view_navigator *navigator;
    view_method methods[MAX_METHODS];
    size_t method_count, current;
    bool lasso, through; /* what a drag does */

    upk_pointer *pointer;
    upk_selection *selection;
    unsigned version; /* changes whenever the selection may have */
    upk_event click;  /* the latest, if nothing has been selected since; without its `ids` */
    failure notice;   /* why the latest request came to nothing; its kind is 0 if it did not */

    upk_result *result, *hover;
    upk_vec2 hover_at;
    unsigned hover_version; /* the navigator's, when `hover` was picked; 0 if it is out of date */
} view_picking;

/* Opens every method for the document, and fails only if `first` does not work. Close it after a
 * failure too. */
bool picking_open(view_picking *picking, const view_navigator *navigator, const method_desc *desc,
                  const tool_method *first, failure *why);
void picking_close(view_picking *picking);

/* Sets the notice instead if that method does not work. */
void picking_choose(view_picking *picking, size_t index);
void picking_choose_next(view_picking *picking);

/* A press or a release is answered at once, before a later event can move the camera. */
void picking_follow(view_picking *picking, const app_event *event);

/* What a drag does: a pointer's `choose`, for a view_picking. */
upk_gesture picking_gesture(void *user, const upk_event *press);

/* What a click or an area does to a selection. */
upk_select picking_way(uint32_t modifiers);

/* Ends the frame. */
void picking_settle(view_picking *picking);

/* Gives up a box or a lasso, or if there is none, the selection. */
void picking_escape(view_picking *picking);

#endif
