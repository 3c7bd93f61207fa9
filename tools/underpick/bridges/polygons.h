/* Assimp's triangulation, for polygons that Assimp did not read. All formats then cut a polygon
 * alike, and so number its triangles alike. */
#ifndef TOOL_BRIDGE_POLYGONS_H
#define TOOL_BRIDGE_POLYGONS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct polygon_list {
    float *points;   /* three for each corner, one polygon after another */
    uint32_t *sizes; /* how many corners each has; more than 3 */
    size_t point_count, count;
} polygon_list;

/* Writes three numbers of points for each triangle, in the order of the polygons, and returns how
 * many triangles there are. A polygon gives two fewer than its corners, or if it crosses itself,
 * maybe fewer still. */
size_t polygons_cut(const polygon_list *polygons, uint32_t *triangles);

#ifdef __cplusplus
}
#endif

#endif
