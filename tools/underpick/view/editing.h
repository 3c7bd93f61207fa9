/* The viewer's modes for a model's insides: vertices, edges, faces, and a measuring tape. */
#ifndef TOOL_VIEW_EDITING_H
#define TOOL_VIEW_EDITING_H

#include "model/elements.h"
#include "view/picking.h"

#define BRUSH_RADIUS 30 /* window units */

typedef struct element_list {
    model_element *at;
    size_t count;
} element_list;

typedef struct view_editing {
    view_picking *picking; /* whose `lasso`, `through` and `notice` it shares */
    upk_find mode; /* an element's, or UPK_FIND_SNAP for the tape; UPK_FIND_THINGS if it is off */
    bool brush, painting;
    upk_vec2 painted; /* where the brush or the tape's pointer last was */

    upk_pointer *pointer;
    upk_result *result;
    /* An element is kept as an id, which numbers it through all the objects. */
    upk_selection *selection;
    size_t *firsts; /* the number of each object's first, and then the total */

    element_list found;   /* by the latest click or area */
    element_list hovered; /* one at most */
    element_list shown;   /* all whose centres are visible, as of `shown_version` */
    unsigned shown_version;

    upk_hit snap;     /* under the pointer; its id is UPK_NONE if there is none */
    upk_vec3 ends[2]; /* of the tape */
    int end_count;
} view_editing;

/* Close it after a failure too. */
bool editing_open(view_editing *editing, view_picking *picking, failure *why);
void editing_close(view_editing *editing);

/* Clears the selection and the tape. */
void editing_set_mode(view_editing *editing, upk_find mode);

void editing_follow(view_editing *editing, const app_event *event);

/* Ends the frame. */
void editing_settle(view_editing *editing);

/* Gives up a box or a lasso, or if there is none, the selection and the tape. */
void editing_escape(view_editing *editing);

model_element editing_selected(const view_editing *editing, size_t index);

#endif
