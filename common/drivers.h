/* Chooses among Mesa's software drivers, for tests and benchmarks. */
#ifndef COMMON_DRIVERS_H
#define COMMON_DRIVERS_H

#include <stdbool.h>

/* "llvmpipe", "softpipe", or "zink", which runs on lavapipe. Call it before any context is made.
 * False if lavapipe is needed and not installed. */
bool drivers_choose(const char *name);

/* Makes lavapipe the only Vulkan driver. False if it is not installed. */
bool drivers_choose_lavapipe(void);

/* A GPU never takes the processor from the thread that feeds it, but a software driver's threads do
 * when cores are few. This makes all other threads that exist yield to the caller. Linux only. */
void drivers_yield_to_caller(void);

#endif
