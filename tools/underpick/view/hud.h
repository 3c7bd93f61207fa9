/* All that is drawn flat over the document: the box or the lasso, and the panels. */
#ifndef TOOL_VIEW_HUD_H
#define TOOL_VIEW_HUD_H

#include "view/editing.h"

#include "common/shell/panel.h"

typedef struct view_hud {
    canvas_2d *canvas;
    const char *title;
    bool help;
    panel_layer panel; /* has the table of methods, whose rows can be clicked */
} view_hud;

void hud_draw(view_hud *hud, const view_editing *editing, const app_frame *frame);

#endif
