/* One pass over the vertices gives each an outcode, as in Cohen and Sutherland's clipping. One over
 * the indices then keeps the primitives whose corners' codes share no bit. */
#include "shapes/scan.h"

#include "base/checks.h"
#include "shapes/mesh.h"
#include "simd/simd.h"

enum {
    SCANS_FOR_A_TREE = 24,
    CODES_AT_ONCE = 64
};

/* Planes in floats, roughly normalised, and moved outwards by more than their rounding error. */
typedef struct scan_planes {
    float at[UPK_SWEEP_PLANES][4];
    float radius;
} scan_planes;

#define UPK_KERNELS "shapes/scan_kernels.h"
#include "simd/each_width.h"

static scan_planes narrow_planes(const upk_row planes[UPK_SWEEP_PLANES], double radius)
{
    scan_planes narrow = {.radius = (float)(radius * (1 + 0x1p-18))};
    for (int i = 0; i < UPK_SWEEP_PLANES; i++) {
        double length = upk_length(planes[i].n);
        if (!(length > 1e-30 * fabs(planes[i].d)))
            continue;
        double d = planes[i].d / length;
        const double values[4] = {planes[i].n.x / length, planes[i].n.y / length,
                                  planes[i].n.z / length, d + 0x1p-21 * fabs(d)};
        for (int j = 0; j < 4; j++)
            narrow.at[i][j] = (float)values[j];
    }
    return narrow;
}

void upk_scan_codes(const upk_scanned_array *array, size_t first, size_t count,
                    const upk_row planes[UPK_SWEEP_PLANES], uint8_t *codes)
{
    scan_planes narrow = narrow_planes(planes, array->radius);
    UPK_COUNT(items, count / 16);
    /* A vector load reads one float past each point, so the array's last entry is always among
     * those copied to a padded buffer. */
    size_t blocks = UPK_MIN(count, array->count - first - 1) / CODES_AT_ONCE;
    const char *entries = array->first + first * array->stride;
    UPK_DISPATCH(code_blocks)(&narrow, entries, array->stride, array->transforms, blocks, codes);

    size_t done = blocks * CODES_AT_ONCE, size = (array->transforms ? 16 : 3) * sizeof(float);
    if (done == count)
        return;
    float rest[CODES_AT_ONCE * 16] = {0};
    uint8_t rest_codes[CODES_AT_ONCE];
    for (size_t i = done; i < count; i++)
        memcpy((char *)rest + (i - done) * size, entries + i * array->stride, size);
    UPK_DISPATCH(code_blocks)(&narrow, (const char *)rest, size, array->transforms, 1, rest_codes);
    memcpy(codes + done, rest_codes, count - done);
}

/* Meshes */

/* Skips triangles from `first` on that the outcodes rule out. It goes four at a time, so it may
 * stop a little before the first that could be near. */
static inline uint32_t skip_coded_triangles(const uint8_t *codes, const uint32_t *indices,
                                            uint32_t first, uint32_t end)
{
    for (; end - first >= 4; first += 4) {
        const uint32_t *corners = indices + 3 * (size_t)first;
        UPK_PREFETCH_AHEAD(corners);
        UPK_UNROLL
        for (uint32_t i = 0; i < 4; i++, corners += 3)
            if (!(codes[corners[0]] & codes[corners[1]] & codes[corners[2]]))
                return first + i;
    }
    return first;
}

static bool visit_uncoded(const upk_shape_data *mesh, const uint8_t *codes, const upk_sweep *sweep)
{
    uint32_t kept[UPK_TREE_BATCH], count = 0, last = mesh->corner_count - 1;
    const uint32_t *triangles = mesh->corner_count == 3 ? mesh->desc.indices : NULL;
    UPK_COUNT(primitives, mesh->primitive_count / 16);
    for (uint32_t i = 0, end = mesh->primitive_count; i < end; i++) {
        if (triangles && (i = skip_coded_triangles(codes, triangles, i, end)) == end)
            break;
        if (codes[upk_vertex_index(mesh, i, 0)] & codes[upk_vertex_index(mesh, i, last / 2)] &
            codes[upk_vertex_index(mesh, i, last)])
            continue;
        kept[count++] = i;
        if (count == UPK_TREE_BATCH && !sweep->visit(sweep->context, kept, count))
            return false;
        count %= UPK_TREE_BATCH;
    }
    return !count || sweep->visit(sweep->context, kept, count);
}

/* For a mesh that uses a small part of a large vertex buffer, where outcodes for every vertex would
 * be wasted. */
static bool visit_by_bounds(const upk_shape_data *mesh, const upk_sweep *sweep)
{
    upk_static_items items = upk_mesh_items(mesh);
    for (uint32_t primitive = 0; primitive < mesh->primitive_count; primitive++) {
        upk_bounds bounds;
        items.bound(items.context, &primitive, 1, &bounds);
        upk_box box = upk_box_of_bounds(&bounds);
        if (upk_sweep_enters(sweep, &box) && !sweep->visit(sweep->context, &primitive, 1))
            return false;
    }
    return true;
}

static bool scan_once(upk_scanner *scanner, const upk_shape_data *mesh, const upk_sweep *sweep)
{
    const upk_geometry_desc *desc = &mesh->desc;
    if (scanner->depth == UPK_SCAN_DEPTH || desc->vertex_count / 16 > mesh->primitive_count)
        return visit_by_bounds(mesh, sweep);
    upk_bytes *codes = &scanner->codes[scanner->depth];
    if (!UPK_RESERVE(scanner->allocator, *codes, desc->vertex_count)) {
        *scanner->failure = UPK_NO_MEMORY;
        return true;
    }
    upk_scanned_array points = {(const char *)desc->positions, desc->position_stride,
                                desc->vertex_count};
    upk_scan_codes(&points, 0, points.count, sweep->planes, codes->at);
    scanner->depth++;
    bool going = visit_uncoded(mesh, codes->at, sweep);
    scanner->depth--;
    return going;
}

typedef struct scanned_mesh {
    uint64_t address;
    uint32_t scans;
    upk_static_tree tree;
} scanned_mesh;

bool upk_scan_mesh(upk_scanner *scanner, const upk_shape_data *mesh, const upk_sweep *sweep)
{
    upk_box all = upk_box_of_bounds(&mesh->tree.bounds);
    if (!upk_sweep_enters(sweep, &all))
        return true;
    scanner->meshes->item_size = sizeof(scanned_mesh);
    upk_status status = UPK_NO_MEMORY;
    upk_static_tree tree = {0};
    if (upk_table_reserve(scanner->allocator, scanner->meshes, 1)) {
        scanned_mesh *known = upk_table_put(scanner->meshes, (uintptr_t)mesh);
        upk_static_items items = upk_mesh_items(mesh);
        status = ++known->scans != SCANS_FOR_A_TREE
                     ? UPK_OK
                     : upk_static_build(&known->tree, scanner->allocator, &items,
                                        mesh->primitive_count, mesh->tree.bounds);
        tree = known->tree; /* a copy, since a visit may move the table */
    }
    if (status) {
        *scanner->failure = status;
        return true;
    }
    return tree.words.count ? upk_static_sweep(&tree, sweep) : scan_once(scanner, mesh, sweep);
}

void upk_scanner_free_trees(upk_scanner *scanner)
{
    for (size_t i = 0; i < scanner->meshes->count; i++)
        UPK_FREE(scanner->allocator,
                 ((scanned_mesh *)upk_table_item(scanner->meshes, i))->tree.words);
    upk_table_clear(scanner->meshes);
}
