#include "shapes/packet.h"

/* The cosine of the widest angle between a ray and the packet's axis. */
#define LEAST_COSINE 0.9

typedef struct packet_span {
    double low, high;
} packet_span;

static inline void widen_packet_span(packet_span *span, double value)
{
    span->low = UPK_MIN(value, span->low);
    span->high = UPK_MAX(value, span->high);
}

/* The frustum's sides are valid from the smallest z of any ray's origin onwards. Where z is
 * negative, the greatest slope gives the lowest coordinate. */
static void set_packet_sides(upk_packet *packet, const packet_span offsets[2],
                             const packet_span slopes[2], packet_span starts)
{
    const upk_row *axes = packet->axes, one = {.d = 1};
    packet->spread = 0;
    for (int axis = 0; axis < 2; axis++) {
        packet->spread += UPK_MAX(offsets[axis].high, -offsets[axis].low);
        packet->steepest[axis] = UPK_MAX(slopes[axis].high, -slopes[axis].low);
    }
    packet->least_start = starts.low;
    double rounding = packet->rounding = 0x1p-40 * (packet->spread + starts.high - starts.low);
    for (size_t axis = 0; axis < 2; axis++) {
        double room = rounding - starts.low * (slopes[axis].high - slopes[axis].low);
        double *offset = packet->side_offsets[axis], *slope = packet->side_slopes[axis];
        offset[0] = offsets[axis].low - room;
        offset[1] = offsets[axis].high + room;
        slope[0] = slopes[axis].low - 0x1p-44;
        slope[1] = slopes[axis].high + 0x1p-44;
        packet->planes[2 * axis] =
            upk_row_mix(upk_row_mix(axes[axis], 1, axes[2], -slope[0]), 1, one, -offset[0]);
        packet->planes[2 * axis + 1] =
            upk_row_mix(upk_row_mix(axes[axis], -1, axes[2], slope[1]), 1, one, offset[1]);
    }
    packet->planes[4] = (upk_row){axes[2].n, rounding - starts.low};
    packet->planes[5] = (upk_row){upk_scale(axes[2].n, -1), upk_packet_reach(packet)};
}

/* The packet's z is midway between its first and last rays, which are at opposite corners of their
 * Morton cell. Its x and y follow the other two world axes, as the cell's sides do. */
static void choose_packet_axes(upk_packet *packet)
{
    upk_vec3 z =
        upk_add(packet->probes[0].line.along, packet->probes[packet->count - 1].line.along);
    z = upk_scale(z, 1 / upk_length(z));
    upk_vec3 size = upk_abs(z);
    upk_vec3 across[3] = {{0, z.z, -z.y}, {-z.z, 0, z.x}, {z.y, -z.x, 0}};
    int chief = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    packet->axes[0] = (upk_row){across[(chief + 1) % 3]};
    packet->axes[1] = (upk_row){across[(chief + 2) % 3]};
    packet->axes[2] = (upk_row){z};
}

bool upk_packet_bound(upk_packet *packet)
{
    choose_packet_axes(packet);
    const upk_vec3 base = packet->base = packet->probes[0].base;
    const upk_row axes[3] = {packet->axes[0], packet->axes[1], packet->axes[2]};
    packet->one_origin = true;

    packet_span offsets[2] = {0}, slopes[2] = {0}, starts = {0};
    for (uint32_t ray = 0; ray < packet->count; ray++) {
        const upk_probe *probe = &packet->probes[ray];
        double cosine = upk_dot(axes[2].n, probe->line.along), slope[2], offset[2] = {0}, start = 0;
        if (!(cosine >= LEAST_COSINE))
            return false;
        UPK_UNROLL
        for (int axis = 0; axis < 2; axis++) {
            slope[axis] = upk_dot(axes[axis].n, probe->line.along) * (1 / cosine);
            widen_packet_span(&slopes[axis], slope[axis]);
        }
        if (memcmp(&probe->base, &base, sizeof base) != 0) { /* NOLINT: -0 may count as apart */
            upk_vec3 apart = upk_sub(probe->base, base);
            packet->one_origin = false;
            widen_packet_span(&starts, start = upk_dot(axes[2].n, apart));
            UPK_UNROLL
            for (int axis = 0; axis < 2; axis++) {
                offset[axis] = upk_dot(axes[axis].n, apart) - start * slope[axis];
                widen_packet_span(&offsets[axis], offset[axis]);
            }
        }
        UPK_UNROLL
        for (int axis = 0; axis < 2; axis++) {
            packet->offsets[axis][ray] = (float)offset[axis];
            packet->slopes[axis][ray] = (float)slope[axis];
        }
        packet->starts[ray] = start;
        packet->ends[ray] = probe->end;
    }
    set_packet_sides(packet, offsets, slopes, starts);
    return true;
}

double upk_packet_reach(const upk_packet *packet)
{
    double reach = -INFINITY;
    for (uint32_t ray = 0; ray < packet->count && reach < INFINITY; ray++)
        reach = UPK_MAX(packet->starts[ray] + packet->ends[ray], reach);
    return reach > -INFINITY ? reach + 0x1p-40 * fabs(reach) + packet->rounding : reach;
}
