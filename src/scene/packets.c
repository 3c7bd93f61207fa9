/* Rays are sorted along a Morton curve, keyed by a point a short way along each, and the rays in
 * one cell of the curve form a packet. That is faster where rays are about as dense as triangles.
 * Elsewhere a packet soon uses up its budget of work, and its rays are then cast one by one. */
#include "scene/packets.h"

#include "scene/hits.h"
#include "shapes/packet.h"
#include "tree/morton.h"

enum {
    FEWEST_PACKED = 8,
    SAMPLED_RAYS = 256,
    LONGEST_REST = 64, /* the most packets to cast ray by ray, after packets have been too slow */

    /* Costs, in triangles read. */
    COST_OF_RAY = 12, /* for a ray that is cast alone */
    COST_OF_MESH = 12,
    COST_OF_CONTACT = 3 /* for one ray against a shape that has no `cast_packet` */
};

static inline void write_first_hit(const upk_search *search, const upk_probe *probe,
                                   const upk_found *found, upk_hit *hit)
{
    static const upk_hit miss;
    *hit = miss;
    if (found->slot != UPK_NO_SLOT) {
        hit->id = upk_search_role(search, found->slot);
        upk_describe_found(search, probe, found, hit);
    }
}

static void cast_alone(upk_search *search, const upk_probe *probe, upk_found *found)
{
    upk_search_near_probe(search, probe);
    upk_find_first_of_all(search, probe, found);
}

void upk_cast_straight(upk_search *search, const upk_ray *ray, upk_hit *hit)
{
    upk_probe probe;
    upk_found found;
    upk_probe_of_ray(&probe, ray, 0);
    cast_alone(search, &probe, &found);
    write_first_hit(search, &probe, &found, hit);
}

/* The order */

typedef struct ray_points {
    const upk_ray *rays;
    upk_vec3 base;
    double per_length; /* how much a ray's origin counts in its key, relative to its direction */
} ray_points;

static inline upk_vec3 point_of_ray(const ray_points *it, const upk_ray *ray)
{
    /* Directions are projected on a cube, whose faces the curve divides into squares. */
    upk_vec3 size = upk_abs(ray->direction);
    return upk_step(upk_scale(upk_sub(ray->origin, it->base), it->per_length), ray->direction,
                    1 / UPK_MAX(UPK_MAX(size.x, size.y), size.z));
}

static void bound_ray_points(const void *context, const uint32_t *items, uint32_t count,
                             upk_bounds *bounds)
{
    const ray_points *it = context;
    for (uint32_t i = 0; i < count; i++) {
        UPK_PREFETCH_AHEAD(&it->rays[items[i]]);
        upk_vec3 point = point_of_ray(it, &it->rays[items[i]]);
        float x = (float)point.x, y = (float)point.y, z = (float)point.z;
        bounds[i] = (upk_bounds){{x, y, z}, {x, y, z}};
    }
}

/* The curve's bounds come from a sample of the rays. Rays outside them are merely sorted less
 * well. */
static void sort_rays(const upk_ray *rays, uint32_t count, upk_keyed_items order, uint32_t *spare)
{
    ray_points it = {rays, rays->origin};
    uint32_t step = count / SAMPLED_RAYS | 1;
    double apart = 0;
    for (uint32_t i = 0; i < count; i += step)
        apart = fmax(apart, upk_taxicab_length(upk_sub(rays[i].origin, it.base)));
    it.per_length = apart > 0 ? 4 / apart : 1;

    upk_bounds around = UPK_NO_BOUNDS, point;
    for (uint32_t i = 0; i < count; i += step) {
        bound_ray_points(&it, &i, 1, &point);
        for (int axis = 0; axis < 3; axis++) {
            around.low[axis] = fminf(around.low[axis], point.low[axis]);
            around.high[axis] = fmaxf(around.high[axis], point.high[axis]);
        }
    }
    upk_morton_sort(&(upk_static_items){bound_ray_points, NULL, &it}, order, count, around, spare);
}

/* One packet */

typedef struct packet_search {
    upk_search *search;
    upk_packet packet;
    upk_found found[UPK_PACKET_RAYS];
    double limits[UPK_PACKET_RAYS]; /* as in a upk_probe_cast */
    double reach;                   /* upk_packet_reach of those limits; NAN if they have changed */
} packet_search;

static bool packet_reaches_instances(void *context, const upk_box *box)
{
    packet_search *it = context;
    upk_packet *packet = &it->packet;
    if (isnan(it->reach)) {
        memcpy(packet->ends, it->limits, packet->count * sizeof *it->limits);
        it->reach = upk_packet_reach(packet);
    }
    return --packet->budget >= 0 && upk_box_begins_by(box, packet->axes[2], it->reach);
}

static bool meet_with_packet(packet_search *it, uint32_t slot)
{
    upk_packet *packet = &it->packet;
    upk_placed placed;
    upk_place_on_probe(&placed, it->search, slot, packet->probes);
    double room = upk_room_for_ties(&placed);
    for (uint32_t ray = 0; ray < packet->count; ray++)
        packet->ends[ray] = UPK_MIN(it->limits[ray] + room, packet->probes[ray].end);
    packet->met = 0;
    packet->budget -= COST_OF_MESH;
    if (!placed.shape->kind->cast_packet(&placed, packet))
        return false;
    for (uint64_t left = packet->met; left; left &= left - 1) {
        int ray = upk_lowest_bit(left);
        upk_probe_cast cast = {it->search, &packet->probes[ray], it->limits[ray], &it->found[ray]};
        upk_keep_if_in_front(&cast, slot, &packet->contacts[ray]);
        it->limits[ray] = cast.limit;
    }
    return true;
}

static bool meet_ray_by_ray(packet_search *it, uint32_t slot)
{
    upk_packet *packet = &it->packet;
    if ((packet->budget -= COST_OF_CONTACT * (int)packet->count) < 0)
        return false;
    for (uint32_t ray = 0; ray < packet->count; ray++) {
        upk_probe_cast cast = {it->search, &packet->probes[ray], it->limits[ray], &it->found[ray]};
        upk_meet_instance(&cast, slot);
        it->limits[ray] = cast.limit;
    }
    return true;
}

static bool visit_with_packet(void *context, const uint32_t *slots, uint32_t count)
{
    packet_search *it = context;
    for (const uint32_t *slot = slots; slot < slots + count; slot++) {
        if (!upk_search_admits(it->search, *slot))
            continue;
        it->reach = NAN;
        bool takes_packets = upk_shape_of(it->search->scene, *slot)->kind->cast_packet;
        if (!(takes_packets ? meet_with_packet : meet_ray_by_ray)(it, *slot))
            return false;
    }
    return true;
}

/* False if the packet was abandoned, and its rays must be cast one by one. */
static bool cast_together(packet_search *it)
{
    upk_packet *packet = &it->packet;
    if (!upk_packet_bound(packet))
        return false;
    packet->budget = COST_OF_RAY * (int)packet->count;
    for (uint32_t ray = 0; ray < packet->count; ray++) {
        it->found[ray].slot = UPK_NO_SLOT;
        it->limits[ray] = packet->probes[ray].end;
    }
    it->reach = NAN;
    upk_sweep sweep = {packet->base, .forward = packet->axes[2].n, packet_reaches_instances,
                       visit_with_packet, it};
    memcpy(sweep.planes, packet->planes, sizeof sweep.planes);
    upk_search_near_sweep(it->search, &sweep);

    if (upk_has_any_on_top(it->search)) {
        if (!upk_search_sweep(it->search, UPK_SURFACE_GROUPS << UPK_TOP_LEVEL, &sweep))
            return false;
        for (uint32_t ray = 0; ray < packet->count; ray++)
            it->limits[ray] = it->found[ray].slot == UPK_NO_SLOT ? it->limits[ray] : -INFINITY;
        it->reach = NAN;
    }
    /* A sweep also ends normally if the budget ran out at a node, and the rest were skipped. */
    return upk_search_sweep(it->search, UPK_SURFACE_GROUPS << UPK_MAIN_LEVEL, &sweep) &&
           packet->budget >= 0;
}

/* All of them */

/* How many rays from the start of `keys`, which is sorted, share a cell and fit in one packet. */
static uint32_t size_of_packet(const uint32_t *keys, uint32_t left)
{
    if (left <= UPK_PACKET_RAYS || keys[0] == keys[UPK_PACKET_RAYS])
        return UPK_MIN(left, (uint32_t)UPK_PACKET_RAYS);
    return upk_morton_split(keys, UPK_PACKET_RAYS + 1);
}

static inline void prefetch_whole(const void *object, size_t size)
{
    UPK_UNROLL
    for (size_t offset = 0; offset < size; offset += 64)
        UPK_PREFETCH((const char *)object + offset);
    UPK_PREFETCH((const char *)object + size - 1);
}

bool upk_cast_in_packets(upk_search *search, const upk_ray *rays, uint32_t count, upk_hit *hits)
{
    upk_result *result = search->result;
    packet_search *it = upk_result_scratch(result, UPK_SCRATCH_PACKET, 1, sizeof *it);
    uint32_t *words = upk_result_scratch(result, UPK_SCRATCH_RAYS, count, 4 * sizeof *words);
    if (!it || !words)
        return false;
    upk_keyed_items order = {words, words + count};
    sort_rays(rays, count, order, words + 2 * (size_t)count);

    memset(it, 0, sizeof *it); /* for the lanes beyond a packet's last ray */
    it->search = search;
    upk_packet *packet = &it->packet;
    packet->any = search->query->any;
    for (uint32_t first = 0, rest = 0, resting = 0; first < count; first += packet->count) {
        const uint32_t *numbers = order.items + first;
        packet->count = size_of_packet(order.keys + first, count - first);
        for (uint32_t i = 0; i < packet->count; i++) {
            prefetch_whole(&hits[numbers[i]], sizeof *hits);
            if (upk_ray_check(&rays[numbers[i]]))
                return false;
            upk_probe_of_ray(&packet->probes[i], &rays[numbers[i]], 0);
        }

        bool tried = packet->count >= FEWEST_PACKED && !resting, paid = tried && cast_together(it);
        if (tried)
            resting = rest = paid ? 0 : UPK_MIN(2 * rest + 1, (uint32_t)LONGEST_REST);
        else if (resting)
            resting--;

        for (uint32_t i = 0; i < packet->count; i++) {
            prefetch_whole(&rays[order.items[UPK_MIN(first + i + UPK_PACKET_RAYS, count - 1)]],
                           sizeof *rays);
            if (!paid)
                cast_alone(search, &packet->probes[i], &it->found[i]);
            write_first_hit(search, &packet->probes[i], &it->found[i], &hits[numbers[i]]);
        }
        if (result->out_of_memory || result->failure)
            return false;
    }
    return true;
}
