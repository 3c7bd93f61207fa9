/* Each program here opens one API as its tests do, and prints which driver it got. */
#ifndef TESTS_DRIVERS_IDENTITY_H
#define TESTS_DRIVERS_IDENTITY_H

#include "common/drivers.h"

#include <stdio.h>

/* Both return the program's exit status. */
static inline int print_identity(const char *device, const char *driver, const char *version)
{
    printf("%s: %s, %s %s\n", drivers_is_software(device) ? "software" : "hardware", device, driver,
           version);
    return 0;
}

static inline int print_absence(const char *cause)
{
    printf("absent: %s\n", cause);
    return 1;
}

#endif
