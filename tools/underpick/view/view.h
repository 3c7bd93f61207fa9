/* The view command: a window in which to pick. */
#ifndef TOOL_VIEW_VIEW_H
#define TOOL_VIEW_VIEW_H

#include "options.h"

/* Runs until the window closes. A failure has no text if its line has been printed already. */
bool view_run(const tool_options *options, failure *why);

#endif
