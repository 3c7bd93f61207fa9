/* Draws elements, the brush and the tape, flat over the model. */
#ifndef TOOL_VIEW_MARKS_H
#define TOOL_VIEW_MARKS_H

#include "view/editing.h"

#include "common/shell/canvas.h"

#define HOVER 0x4DE6FFFFU
#define SELECTED 0xFF9926FFU

void marks_draw(canvas_2d *canvas, const view_editing *editing, const app_frame *frame);

#endif
