/* Draws a document as it looks, and its ids beside it. */
#ifndef TOOL_VIEW_ART_H
#define TOOL_VIEW_ART_H

#include "method.h"

#include <underpick/selection.h>

typedef struct document_art {
    /* Returns the state that the other calls take, or NULL. `outputs` is the GLSL that goes before
     * the fragment shader. */
    void *(*open)(const method_desc *desc, const char *outputs, failure *why);
    void (*close)(void *state);
    /* With `only`, just the things that it holds. Blending is on. */
    void (*draw)(void *state, const upk_view *view, const upk_selection *only);
} document_art;

extern const document_art model_art, map_art;

#endif
