/* Kernels of triangles_packet.c. */

static UPK_INLINE upk_f64 UPK_KERNEL(magnitude)(upk_f64 value)
{
    return upk_f64_max(value, upk_f64_sub(upk_f64_splat(0), value));
}

/* Which triangles lie wholly beside the packet along one axis. Each lane is a triangle. */
static UPK_INLINE uint32_t UPK_KERNEL(beside_packet)(const upk_packet *packet, int axis, upk_f64 z,
                                                     upk_f64 low, upk_f64 high)
{
    upk_f64 sides[2];
    UPK_UNROLL
    for (int side = 0; side < 2; side++)
        sides[side] = upk_f64_add(upk_f64_mul(upk_f64_splat(packet->side_slopes[axis][side]), z),
                                  upk_f64_splat(packet->side_offsets[axis][side]));
    return upk_f64_bits(upk_f64_less_equal(high, sides[0])) |
           upk_f64_bits(upk_f64_less_equal(sides[1], low));
}

/* Returns the triangles that the packet may meet, a bit each. Each lane is a triangle. */
static UPK_INLINE uint64_t UPK_KERNEL(set_up_edges)(const packet_at_mesh *it,
                                                    const upk_triangle_batch *batch, uint32_t count,
                                                    edge_batch *edges)
{
    const upk_packet *packet = it->packet;
    const upk_f64 zero = upk_f64_splat(0), tiny = upk_f64_splat(1e-100);
    uint64_t beside = 0;
    for (uint32_t first = 0; first < count; first += UPK_F64_LANES) {
        upk_f64 x[3], y[3], z[3];
        UPK_UNROLL
        for (int i = 0; i < 3; i++) {
            upk_f64 point[3];
            upk_f64_load_points(batch->corners[i] + first, point);
            x[i] = UPK_KERNEL(row_at)(&it->axes[0], point);
            y[i] = UPK_KERNEL(row_at)(&it->axes[1], point);
            z[i] = UPK_KERNEL(row_at)(&it->axes[2], point);
        }
        upk_f64 left = UPK_KERNEL(least_of)(x), right = UPK_KERNEL(greatest_of)(x);
        upk_f64 bottom = UPK_KERNEL(least_of)(y), top = UPK_KERNEL(greatest_of)(y);
        upk_f64 near = UPK_KERNEL(least_of)(z), far = UPK_KERNEL(greatest_of)(z);
        upk_f64 size =
            upk_f64_add(upk_f64_add(upk_f64_sub(right, left), upk_f64_sub(top, bottom)), tiny);

        /* The rays are evaluated at the triangle's middle depth. Over its depth range they move
         * sideways by at most `drifts`. */
        upk_f64 half = upk_f64_mul(upk_f64_sub(far, near), upk_f64_splat(0.5)),
                middle = upk_f64_add(near, half);
        upk_f64 drifts[2] = {upk_f64_mul(half, upk_f64_splat(packet->steepest[0])),
                             upk_f64_mul(half, upk_f64_splat(packet->steepest[1]))};
        upk_f64 depth = upk_f64_max(far, upk_f64_sub(zero, near));
        upk_f64 largest = upk_f64_add(
            upk_f64_mul(depth, upk_f64_splat(packet->steepest[0] + packet->steepest[1])), size);
        upk_f64 rounding =
            upk_f64_add(upk_f64_mul(largest, upk_f64_splat(FLOAT_ERRORS)),
                        upk_f64_splat(FLOAT_ERRORS * packet->spread + it->rounding + 1e-30));
        upk_f64 room = upk_f64_add(upk_f64_max(drifts[0], drifts[1]), rounding);
        upk_f64_store_floats(edges->z + first, middle);

        /* The frustum's sides are not valid before the first ray's origin, so z is clamped to
         * it. */
        upk_f64 ahead = upk_f64_max(middle, upk_f64_splat(packet->least_start));
        beside |= (uint64_t)(UPK_KERNEL(beside_packet)(packet, 0, ahead, upk_f64_sub(left, room),
                                                       upk_f64_add(right, room)) |
                             UPK_KERNEL(beside_packet)(packet, 1, ahead, upk_f64_sub(bottom, room),
                                                       upk_f64_add(top, room)))
                  << first;

        /* Scaled so that they are positive inside, and rise by at most 1 for each unit of length.
         */
        upk_f64 area =
            upk_f64_add(upk_f64_sub(upk_f64_mul(upk_f64_sub(x[1], x[0]), upk_f64_sub(y[2], y[0])),
                                    upk_f64_mul(upk_f64_sub(y[1], y[0]), upk_f64_sub(x[2], x[0]))),
                        tiny);
        upk_f64 scale = upk_f64_div(area, upk_f64_mul(UPK_KERNEL(magnitude)(area), size));
        UPK_UNROLL
        for (int i = 0; i < 3; i++) {
            int next = (i + 1) % 3;
            upk_f64 a = upk_f64_mul(upk_f64_sub(y[i], y[next]), scale),
                    b = upk_f64_mul(upk_f64_sub(x[next], x[i]), scale);
            upk_f64_store_floats(edges->a[i] + first, a);
            upk_f64_store_floats(edges->b[i] + first, b);
            upk_f64_store_floats(
                edges->c[i] + first,
                upk_f64_sub(room, upk_f64_add(upk_f64_mul(a, x[i]), upk_f64_mul(b, y[i]))));
        }
    }
    return ~beside & (((uint64_t)1 << count) - 1);
}

/* The rays that may meet one triangle. Each lane is a ray. */
static UPK_INLINE uint64_t UPK_KERNEL(rays_within_edges)(const upk_packet *packet,
                                                         const edge_batch *edges, int triangle)
{
    upk_f32 a[3], b[3], c[3], z = upk_f32_splat(edges->z[triangle]);
    UPK_UNROLL
    for (int i = 0; i < 3; i++) {
        a[i] = upk_f32_splat(edges->a[i][triangle]);
        b[i] = upk_f32_splat(edges->b[i][triangle]);
        c[i] = upk_f32_splat(edges->c[i][triangle]);
    }
    uint64_t outside = 0;
    for (uint32_t first = 0; first < packet->count; first += UPK_F32_LANES) {
        upk_f32 x = upk_f32_mul_add(upk_f32_load(packet->slopes[0] + first), z,
                                    upk_f32_load(packet->offsets[0] + first));
        upk_f32 y = upk_f32_mul_add(upk_f32_load(packet->slopes[1] + first), z,
                                    upk_f32_load(packet->offsets[1] + first));
        upk_f32 heights[3];
        UPK_UNROLL
        for (int i = 0; i < 3; i++)
            heights[i] = upk_f32_mul_add(a[i], x, upk_f32_mul_add(b[i], y, c[i]));
        upk_f32 least = upk_f32_min(upk_f32_min(heights[0], heights[1]), heights[2]);
        outside |= (uint64_t)upk_f32_bits(upk_f32_less(least, upk_f32_splat(0))) << first;
    }
    return ~outside & UINT64_MAX >> (UPK_PACKET_RAYS - packet->count);
}

/* The same for each of a set of triangles. Returns those that any ray may hit. This is the only
 * kernel here that may use fused multiply-adds. */
static UPK_OUT_OF_LINE uint64_t UPK_KERNEL(sift_rays)(const upk_packet *packet,
                                                      const edge_batch *edges, uint64_t triangles,
                                                      uint64_t *restrict rays)
{
    uint64_t crossed = 0;
    for (; triangles; triangles &= triangles - 1) {
        int place = upk_lowest_bit(triangles);
        rays[place] = UPK_KERNEL(rays_within_edges)(packet, edges, place);
        crossed |= (uint64_t)(rays[place] != 0) << place;
    }
    return crossed;
}

static bool UPK_KERNEL(cast_packet_at_triangles)(void *context, const uint32_t *items,
                                                 uint32_t count)
{
    packet_at_mesh *it = context;
    upk_packet *packet = it->packet;
    upk_triangle_batch batch;
    edge_batch edges;
    upk_gather_triangles(it->placed.shape, items, ((uint64_t)1 << count) - 1, &batch);
    uint64_t near = UPK_KERNEL(set_up_edges)(it, &batch, count, &edges);

    uint64_t rays[UPK_TREE_BATCH], crossed = UPK_KERNEL(sift_rays)(packet, &edges, near, rays);
    for (; crossed; crossed &= crossed - 1) {
        int place = upk_lowest_bit(crossed);
        upk_triangle triangle;
        if (!upk_read_from_batch(&it->placed, &batch, (uint32_t)place, &triangle))
            continue;
        for (uint64_t left = rays[place]; left; left &= left - 1)
            meet_triangle(it, upk_lowest_bit(left), &triangle);
    }
    return (packet->budget -= (int)count) >= 0;
}
