#ifndef TOOL_VULKAN_EXAMINE_H
#define TOOL_VULKAN_EXAMINE_H

#include "failure.h"

typedef struct vulkan_facts {
    char device[320]; /* its name and version; left alone if there is none */
    bool primitives;
} vulkan_facts;

/* Picks in a known model with the method `vulkan`, and checks the answers. */
bool vulkan_examine(vulkan_facts *facts, failure *why);

#endif
