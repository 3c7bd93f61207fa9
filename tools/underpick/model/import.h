#ifndef TOOL_IMPORT_H
#define TOOL_IMPORT_H

#include "model/model.h"
#include "model/source.h"

/* Fills an empty model in this process, which a bad file may bring down. */
bool model_import(tool_model *model, const char *path, read_hook hook, failure *why);

#endif
