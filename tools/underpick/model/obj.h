/* Wavefront OBJ. Assimp would round its vertices to float, and take time that grows with the square
 * of its objects. */
#ifndef TOOL_OBJ_H
#define TOOL_OBJ_H

#include "model/model.h"
#include "paths.h"

#define OBJ_NO_UV UINT32_MAX

typedef struct obj_corner {
    uint32_t vertex, uv; /* from 0; either may be beyond what the file has */
} obj_corner;

/* An `f`, `l` or `p` statement. */
typedef struct obj_element {
    char kind;
    uint32_t size; /* in corners */
    unsigned line;
} obj_element;

/* What comes before the next change of object or material. */
typedef struct obj_run {
    size_t object, material; /* a material is the line that first names it, or 0 */
    size_t first_element, first_corner, first_vertex;
} obj_run;

typedef struct obj_file {
    upk_vec3 *vertices;
    upk_vec2 *uvs;
    obj_corner *corners;
    obj_element *elements;
    obj_run *runs; /* with one more at the end, where the last one stops */
    char **names;  /* of the objects; the first is NULL, and has what comes before any is named */
    size_t vertex_count, uv_count, corner_count, element_count, run_count, object_count;
} obj_file;

/* `text` has a zero after it, and is overwritten. Clear the file either way. */
bool obj_parse(obj_file *file, bytes text, warning_list *warnings, failure *why);
void obj_clear(obj_file *file);

bool obj_import(tool_model *model, const char *path, failure *why);

#endif
