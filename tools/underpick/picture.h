/* The picture of the id buffer, with queries and their hits marked. */
#ifndef TOOL_PICTURE_H
#define TOOL_PICTURE_H

#include "method.h"

#define PICTURE_MAX_PIXELS (1 << 25)

typedef struct id_picture {
    int width, height;
    upk_id *ids;
    bool *traced; /* the pixels on the outline of a query */
    upk_id *hits;
    size_t hit_count;
    bool marked; /* there was a query, so what it did not hit is dimmed */
} id_picture;

/* Clear the picture after a failure too. */
bool picture_draw(id_picture *picture, const tool_method *method, void *state, const upk_view *view,
                  upk_result *scratch, failure *why);
void picture_clear(id_picture *picture);

void picture_mark(id_picture *picture, const upk_query *query, const upk_result *result);

/* As a PNG. */
bool picture_save(id_picture *picture, const char *path, failure *why);

/* Ids that are close get colours that are far apart. None is dark or white. */
void picture_color(upk_id id, uint8_t rgb[3]);

#endif
