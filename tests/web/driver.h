#ifndef TESTS_WEB_DRIVER_H
#define TESTS_WEB_DRIVER_H

#include "tests/gl/driver.h"

/* Loses the context at once. The browser's event comes on a later tick. */
void driver_lose_context(void);

/* Returns once it is back. */
void driver_restore_context(void);

#endif
