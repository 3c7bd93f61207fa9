/* A loaded file. It knows nothing of any method or graphics API. */
#ifndef TOOL_DOCUMENT_H
#define TOOL_DOCUMENT_H

#include "camera.h"
#include "map/map.h"
#include "model/model.h"

typedef enum document_kind {
    DOCUMENT_MODEL,
    DOCUMENT_MAP
} document_kind;

typedef struct tool_document {
    document_kind kind;
    tool_model model; /* the one that `kind` does not name is empty */
    tool_map map;
} tool_document;

/* Goes by the name and the first bytes, so that a bad call is refused before a long load. */
document_kind document_kind_of(const char *path);

/* Fails for a kind of file that the tool knows and does not read, and says which it is. */
bool document_check(const char *path, failure *why);

/* It forks, so call it before a graphics context or a thread exists. `progress` may be NULL. Close
 * the document after a failure too. */
bool document_load(tool_document *document, const char *path, const load_progress *progress,
                   failure *why);
void document_close(tool_document *document);

const warning_list *document_warnings(const tool_document *document);

/* The camera through which queries see it. A map's is a 2D view of its whole image. */
bool document_frame(const tool_document *document, const camera_options *options,
                    tool_camera *camera, failure *why);

#endif
