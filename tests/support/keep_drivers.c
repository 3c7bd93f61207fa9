/* Linked into sanitized programs. Mesa keeps a little memory for good, which would look leaked once
 * its driver was unloaded. */
#include <dlfcn.h>

int dlclose(void *handle)
{
    (void)handle;
    return 0;
}
