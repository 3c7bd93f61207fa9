/* Shows the document, with outlines. It is drawn again only when the camera or the selection has
 * changed, so that a heavy file stays quick to point at. */
#ifndef TOOL_VIEW_STAGE_H
#define TOOL_VIEW_STAGE_H

#include "view/art.h"
#include "view/picking.h"

#include "common/gl.h"

enum {
    STAGE_COLORS,
    STAGE_IDS,
    STAGE_SELECTED_IDS, /* of the selection, drawn alone */
    STAGE_IMAGES
};

typedef struct view_stage {
    bool overlay; /* show the id buffer */

    const document_art *art;
    void *state;
    GLuint program, array, framebuffer, depth, images[STAGE_IMAGES];
    int width, height;
    unsigned camera_version, selection_version; /* of what the images hold */
} view_stage;

/* Close it after a failure too. */
bool stage_open(view_stage *stage, const method_desc *desc, failure *why);
void stage_close(view_stage *stage);

void stage_draw(view_stage *stage, const view_picking *picking, const app_frame *frame);

#endif
