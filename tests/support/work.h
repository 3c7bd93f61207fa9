/* The work that the library has done, for tests that are added with COUNTED. */
#ifndef TESTS_WORK_H
#define TESTS_WORK_H

#include "src/base/checks.h"

/* Since the last call, on this thread. */
upk_work take_work(void);

/* The same, with all kinds of step added up. */
uint64_t take_steps(void);

#endif
