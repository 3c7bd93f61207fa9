/* Chooses among Mesa's software drivers, for tests and benchmarks. If UPK_HARDWARE is set, these
 * calls change nothing, and so leave the program on the machine's own driver. */
#ifndef COMMON_DRIVERS_H
#define COMMON_DRIVERS_H

#include <stdbool.h>

/* "llvmpipe", "softpipe", or "zink", which runs on lavapipe. Call it before any context is made.
 * False if lavapipe is needed and not installed. */
bool drivers_choose(const char *name);

/* Makes lavapipe the only Vulkan driver, unless VK_DRIVER_FILES names one. False if it is not
 * installed. */
bool drivers_choose_lavapipe(void);

/* A GPU never takes the processor from the thread that feeds it, but a software driver's threads do
 * when cores are few. This makes all other threads that exist yield to the caller. Linux only. */
void drivers_yield_to_caller(void);

/* Whether UPK_HARDWARE is set. */
bool drivers_left_alone(void);

/* Whether the renderer or device of this name draws on the CPU. */
bool drivers_is_software(const char *name);

#endif
