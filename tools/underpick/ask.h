#ifndef TOOL_ASK_H
#define TOOL_ASK_H

#include "options.h"

/* The commands `query` and `ids`: loads the file, prints each answer, and saves any picture. */
bool ask_run(const tool_options *options, failure *why);

#endif
