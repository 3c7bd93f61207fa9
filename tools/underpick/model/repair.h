/* Sound files that Assimp would misread, put into a form that it reads. */
#ifndef TOOL_REPAIR_H
#define TOOL_REPAIR_H

#include <stdio.h>

/* Returns the file at its start; or closes it, and returns a repaired copy in memory and its size.
 */
FILE *repair_file(FILE *file, size_t *size);

#endif
