/* Casts a packet of rays at triangles.
 *
 * Each triangle is read once and projected along the packet's axis, and its edge functions are
 * evaluated for all the rays in floats. That is only a conservative filter, with a margin for every
 * error. The few rays that pass get the exact test of triangles.c, so the answers are bit for bit
 * the same. */
#include "shapes/packet.h"
#include "shapes/triangles.h"

/* A generous bound on the relative error of a few float operations. */
#define FLOAT_ERRORS 0x1p-19

typedef struct packet_at_mesh {
    upk_packet *packet;
    upk_placed placed; /* relative to the origin of the last ray tested */
    upk_row axes[3];   /* the packet's, in the geometry's own space */
    double rounding;   /* a bound on the error of a corner's coordinates on those axes */
    double reach;      /* upk_packet_reach; NAN if the ends have changed */
} packet_at_mesh;

/* A ray may meet a triangle only if, at `z`, each of a * x + b * y + c is not negative. */
typedef struct edge_batch {
    float a[3][UPK_TREE_BATCH], b[3][UPK_TREE_BATCH], c[3][UPK_TREE_BATCH], z[UPK_TREE_BATCH];
} edge_batch;

/* The test of cast_triangles, for one triangle. */
static UPK_INLINE bool crosses_triangle(const upk_placed *placed, const upk_probe *probe,
                                        const upk_triangle *triangle, upk_vec3 *areas)
{
    upk_row u_plane = upk_placed_row(placed, probe->u), v_plane = upk_placed_row(placed, probe->v);
    if (!placed->upright && upk_is_seen_edge_on(u_plane, v_plane))
        return false;
    double u[3], v[3];
    UPK_UNROLL
    for (int i = 0; i < 3; i++) {
        u[i] = upk_row_at(u_plane, triangle->corners[i]);
        v[i] = upk_row_at(v_plane, triangle->corners[i]);
    }
    *areas = upk_cross((upk_vec3){u[0], u[1], u[2]}, (upk_vec3){v[0], v[1], v[2]});
    double least = UPK_MIN(UPK_MIN(areas->x, areas->y), areas->z),
           most = UPK_MAX(UPK_MAX(areas->x, areas->y), areas->z);
    double least_u = UPK_MIN(UPK_MIN(u[0], u[1]), u[2]),
           most_u = UPK_MAX(UPK_MAX(u[0], u[1]), u[2]);
    double least_v = UPK_MIN(UPK_MIN(v[0], v[1]), v[2]),
           most_v = UPK_MAX(UPK_MAX(v[0], v[1]), v[2]);
    return ((least >= 0) | (most <= 0)) & (UPK_MAX(least_u, least_v) <= 0) &
           (UPK_MIN(most_u, most_v) >= 0);
}

static UPK_INLINE void meet_triangle(packet_at_mesh *it, int ray, const upk_triangle *triangle)
{
    upk_packet *packet = it->packet;
    const upk_probe *probe = &packet->probes[ray];
    upk_placed *placed = &it->placed;
    if (!packet->one_origin)
        upk_placed_set_base(placed, probe->base);
    upk_contact *contact = &packet->contacts[ray];
    upk_row t_row = upk_placed_row(placed, probe->t);
    upk_vec3 areas;
    UPK_COUNT(primitives, 1);
    if (!crosses_triangle(placed, probe, triangle, &areas) ||
        !upk_judge_triangle(placed, probe, &t_row, triangle, areas, packet->ends[ray],
                            packet->met >> ray & 1, contact)) {
        packet->budget--;
        return;
    }
    packet->met |= (uint64_t)1 << ray;
    packet->ends[ray] = packet->any ? -INFINITY : contact->t;
    it->reach = NAN;
}

#define UPK_KERNELS "shapes/triangles_packet_kernels.h"
#include "simd/each_width.h"

static bool packet_reaches_node(void *context, const upk_box *box)
{
    packet_at_mesh *it = context;
    if (isnan(it->reach))
        it->reach = upk_packet_reach(it->packet);
    return --it->packet->budget >= 0 && upk_box_begins_by(box, it->axes[2], it->reach);
}

bool upk_triangles_cast_packet(const upk_placed *placed, upk_packet *packet)
{
    const upk_shape_data *mesh = placed->shape;
    packet_at_mesh it = {packet, *placed, .rounding = packet->rounding, .reach = NAN};
    upk_vec3 extent = upk_add(upk_abs(mesh->centre), mesh->half_size);
    for (int axis = 0; axis < 3; axis++) {
        upk_row row = it.axes[axis] = upk_placed_row(placed, packet->axes[axis]);
        it.rounding += 0x1p-44 * (upk_dot(upk_abs(row.n), extent) + fabs(row.d));
    }
    upk_sweep sweep = {
        .forward = it.axes[2].n, packet_reaches_node, UPK_DISPATCH(cast_packet_at_triangles), &it};
    for (int i = 0; i < UPK_SWEEP_PLANES; i++) {
        sweep.planes[i] = upk_placed_row(placed, packet->planes[i]);
        sweep.planes[i].d += it.rounding;
    }
    mesh->kind->sweep_primitives(placed, &sweep);
    return packet->budget >= 0;
}
