#ifndef TOOL_DOCTOR_H
#define TOOL_DOCTOR_H

#include "failure.h"

/* Prints the driver, and what each method and route does on it. Fails only if none works. */
bool doctor_run(bool json, failure *why);

#endif
