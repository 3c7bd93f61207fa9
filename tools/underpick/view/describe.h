/* Words for the things in a document. */
#ifndef TOOL_VIEW_DESCRIBE_H
#define TOOL_VIEW_DESCRIBE_H

#include "document.h"

typedef struct description {
    char text[80]; /* any bytes; a long name is cut short */
} description;

/* Such as "door", "Walls cell 3,4" or "Props object 7". */
description describe(const tool_document *document, upk_id id);

/* One line on standard output: "WHAT: COUNT: NAME; NAME; ...", with only the first few names. */
void describe_print(const tool_document *document, const char *what, const upk_id *ids,
                    size_t count);

#endif
