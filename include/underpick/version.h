/* The version. A program written for one version works with every later one, once recompiled. */
#ifndef UPK_VERSION_H
#define UPK_VERSION_H

#include <underpick/base.h>

#ifdef __cplusplus
extern "C" {
#endif

#define UPK_VERSION_MAJOR 1
#define UPK_VERSION_MINOR 1
#define UPK_VERSION_PATCH 0

/* One number that rises with each version, for #if: 1.2.3 is 1002003. */
#define UPK_VERSION (UPK_VERSION_MAJOR * 1000000 + UPK_VERSION_MINOR * 1000 + UPK_VERSION_PATCH)

/* The UPK_VERSION of the library that the program is linked to. */
UPK_API int upk_version(void);

#ifdef __cplusplus
}
#endif

#endif
