/* A line on standard error that shows a load going on, if that is a terminal. */
#ifndef TOOL_PROGRESS_H
#define TOOL_PROGRESS_H

#include "document.h"

/* document_load, with that line, which is gone again when it returns. */
bool progress_load(tool_document *document, const char *path, failure *why);

#endif
