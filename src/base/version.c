#include <underpick/version.h>

int upk_version(void)
{
    return UPK_VERSION;
}
