#ifndef COMMON_SHELL_BAND_H
#define COMMON_SHELL_BAND_H

#include "common/shell/canvas.h"

#include <underpick/pointer.h>

/* Draws the box that a cursor is dragging out, if it is. */
static inline void canvas_band(canvas_2d *canvas, const upk_cursor *cursor, canvas_color color)
{
    if (cursor->gesture != UPK_GESTURE_RECT)
        return;
    canvas_box box = {cursor->from.x, cursor->from.y, cursor->at.x - cursor->from.x,
                      cursor->at.y - cursor->from.y};
    canvas_rect(canvas, box, 0, (color & ~0xFFU) | 0x30);
    canvas_outline(canvas, box, 0, 1.5, color);
}

#endif
