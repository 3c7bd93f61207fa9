/* The viewer's camera: it orbits a model, and pans over a map. */
#ifndef TOOL_VIEW_NAVIGATOR_H
#define TOOL_VIEW_NAVIGATOR_H

#include "document.h"

#include "common/shell/app.h"

typedef struct view_navigator {
    const tool_document *document;
    camera_options start;
    upk_view screen; /* only its sizes */

    camera_options pose; /* over a map, `target` is in the middle and `ortho` is the height seen */
    tool_camera camera;
    unsigned version; /* changes whenever the camera does */
    bool orbiting, panning;
} view_navigator;

/* Needs no window, so that a bad camera is refused before one opens. */
bool navigator_open(view_navigator *navigator, const tool_document *document,
                    const camera_options *start, failure *why);

/* Call it first in each frame. */
void navigator_resize(view_navigator *navigator, const app_frame *frame);

void navigator_follow(view_navigator *navigator, const app_event *event);
void navigator_reset(view_navigator *navigator);

/* Slides the camera so that it looks at that place, and orbits it from then on. */
void navigator_centre(view_navigator *navigator, upk_vec3 place);

/* The pixel of a map that a point of the window shows. */
upk_vec3 navigator_map_place(const view_navigator *navigator, upk_vec2 at);

#endif
