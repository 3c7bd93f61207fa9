/* Sound files that Assimp would misread, put into a form that it reads. */
#ifndef TOOL_REPAIR_H
#define TOOL_REPAIR_H

#include "maths.h"

#include <stdio.h>

/* Returns the file at its start; or closes it, and returns a repaired copy in memory and its size.
 * `origin` is NULL unless this is the model's own file. It is set if the copy's vertices are
 * measured from elsewhere. */
FILE *repair_file(FILE *file, const char *path, size_t *size, upk_vec3 *origin);

#endif
