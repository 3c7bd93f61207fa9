/* A model's vertices, edges and faces. An object numbers its vertices through all its parts, as it
 * does its primitives. */
#ifndef TOOL_MODEL_ELEMENTS_H
#define TOOL_MODEL_ELEMENTS_H

#include "method.h"

typedef struct model_element {
    upk_id id;
    upk_find kind;
    uint32_t numbers[2]; /* an edge has both */
} model_element;

/* An answer, and how far its elements have been read. */
typedef struct answer_reader {
    const tool_method *method;
    void *state;
    const upk_result *result;
    upk_find kind;
    size_t run, next;
} answer_reader;

/* False past the last. */
bool elements_next(answer_reader *reader, model_element *element);

/* The vertex, edge or face that a snap's hit is on. */
model_element element_of_snap(const tool_method *method, void *state, const upk_hit *hit);

/* In the world. Returns how many there are. */
int element_corners(const tool_model *model, const model_element *element, upk_vec3 corners[3]);

/* The mean of those. */
upk_vec3 element_position(const tool_model *model, const model_element *element);

/* As --elements and --snap spell them. */
const char *element_kind_name(upk_find kind);
const char *snap_kind_name(upk_snap_kind kind);

#endif
