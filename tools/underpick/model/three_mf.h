/* 3MF: XML in a zip. Assimp crashes on a thumbnail, and passes over the parts in other files of the
 * package, where slicers put every mesh. */
#ifndef TOOL_THREE_MF_H
#define TOOL_THREE_MF_H

#include "model/model.h"

bool three_mf_import(tool_model *model, const char *path, failure *why);

#endif
