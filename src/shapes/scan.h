/* Finds what lies within a set of planes without a BVH, by a SIMD scan. */
#ifndef UPK_SHAPES_SCAN_H
#define UPK_SHAPES_SCAN_H

#include "base/table.h"
#include "shapes/placed.h"

enum {
    UPK_SCAN_DEPTH = 2 /* a scan's visitor may start one nested scan, to test for occlusion */
};

/* What the scans of one pick share. */
struct upk_scanner {
    const upk_allocator *allocator;
    upk_bytes *codes;  /* one for each depth */
    upk_table *meshes; /* that have been scanned */
    upk_status *failure;
    int depth;
};

/* A kind's `sweep_primitives`. A pick that comes back to a mesh again and again builds a tree for
 * itself, once it has spent about as long on scans as that takes. */
bool upk_scan_mesh(upk_scanner *scanner, const upk_shape_data *mesh, const upk_sweep *sweep);

void upk_scanner_free_trees(upk_scanner *scanner);

static inline void upk_scanner_end(upk_scanner *scanner)
{
    if (scanner->meshes->count)
        upk_scanner_free_trees(scanner);
}

/* An array of spheres of one radius, each given by a position or by a transform. */
typedef struct upk_scanned_array {
    const char *first; /* three floats, or 16 */
    size_t stride, count;
    bool transforms;
    double radius; /* about the origin of each */
} upk_scanned_array;

/* Writes an outcode for each of `count` entries from `first` on: a byte with a bit for each plane
 * that the entry is certainly outside. An entry that is not finite gets no bits. */
void upk_scan_codes(const upk_scanned_array *array, size_t first, size_t count,
                    const upk_row planes[UPK_SWEEP_PLANES], uint8_t *codes);

#endif
