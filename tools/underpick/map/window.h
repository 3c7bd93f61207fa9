/* A map may be larger than any view, so each query gets a view of just the part that it reaches. */
#ifndef TOOL_MAP_WINDOW_H
#define TOOL_MAP_WINDOW_H

#include "method.h"

/* Asks a method about a query that is in pixels of the whole map. */
bool map_window_answer(const tool_map *map, const tool_method *method, void *state, upk_query query,
                       upk_result *result, failure *why);

#endif
