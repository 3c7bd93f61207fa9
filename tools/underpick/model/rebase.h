/* Assimp rounds coordinates to float. In the formats that plainly list their vertices, it is given
 * a copy that is measured from nearby. */
#ifndef TOOL_REBASE_H
#define TOOL_REBASE_H

#include "maths.h"
#include "paths.h"

/* PLY, STL, OFF, DXF and COLLADA. */
bool rebase_suits(const char *path);

/* `file` has a zero after it. True if its vertices lie far out and all could be moved: `moved` is
 * then for the caller to free, and adding `origin` to each of its vertices gives the file's. */
bool rebase_file(const char *path, bytes file, bytes *moved, upk_vec3 *origin);

#endif
