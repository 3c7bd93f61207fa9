/* Streams an XML file out of a zip archive. */
#ifndef TOOL_ZIPPED_XML_H
#define TOOL_ZIPPED_XML_H

#include "failure.h"

#include <zip.h>

typedef struct xml_start {
    const char *space, *name; /* its namespace, or "", and its local name */
    const char *const *attributes;
} xml_start;

/* `element` is false to stop, having set the failure. */
typedef struct xml_listener {
    bool (*element)(void *user, const xml_start *start, failure *why);
    void (*prefix)(void *user, const char *prefix, const char *space);
    void *user;
} xml_listener;

/* `name` may start with a slash, and be in the wrong case. A failure has the name and the line. */
bool zipped_xml_read(zip_t *archive, const char *name, xml_listener listener, failure *why);

/* An attribute by its local name, or NULL. */
const char *xml_attribute(const xml_start *start, const char *name);

#endif
