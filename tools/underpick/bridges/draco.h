/* Draco's decoder, for C. */
#ifndef TOOL_BRIDGE_DRACO_H
#define TOOL_BRIDGE_DRACO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct draco_geometry draco_geometry;

/* NULL if the data is damaged. */
draco_geometry *draco_decode(const void *data, size_t size);
void draco_destroy(draco_geometry *geometry);

size_t draco_vertex_count(const draco_geometry *geometry);
size_t draco_index_count(const draco_geometry *geometry); /* 0 for a point cloud */
void draco_read_indices(const draco_geometry *geometry, double *indices);

/* Writes `components` numbers for each vertex, at most 4, with integers as they were stored. False
 * if there is no attribute of that id. */
bool draco_read_attribute(const draco_geometry *geometry, uint32_t id, size_t components,
                          double *numbers, bool *are_integers);

#ifdef __cplusplus
}
#endif

#endif
