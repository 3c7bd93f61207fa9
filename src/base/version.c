/* Reports the version of the library that is linked. */
#include <underpick/version.h>

int upk_version(void)
{
    return UPK_VERSION;
}
