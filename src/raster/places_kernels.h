/* The SIMD kernels of places.c, which test places against a triangle. Each lane is a place. */

static UPK_INLINE void UPK_KERNEL(hide_vector)(hiding_triangle *it, uint32_t first, uint32_t lanes)
{
    const upk_places *places = it->raster->places;
    const upk_projected *corners = it->triangle->corners;
    upk_f64 t = upk_f64_load(places->t + first);
    lanes &= upk_f64_bits(upk_f64_less_equal(upk_f64_splat(it->nearest), t));
    if (!lanes)
        return;
    UPK_COUNT(pixels, 1);
    upk_f64 x = upk_f64_load(places->x + first), y = upk_f64_load(places->y + first);
    upk_f64 u[3], v[3], areas[3];
    UPK_UNROLL
    for (int i = 0; i < 3; i++) {
        upk_f64 w = upk_f64_splat(corners[i].w);
        u[i] = upk_f64_sub(upk_f64_splat(corners[i].x), upk_f64_mul(x, w));
        v[i] = upk_f64_mul(upk_f64_sub(upk_f64_splat(corners[i].y), upk_f64_mul(y, w)),
                           upk_f64_splat(it->sign));
    }
    upk_f64 sum = upk_f64_splat(0), before = sum;
    UPK_UNROLL
    for (int i = 0; i < 3; i++) {
        areas[i] = upk_f64_sub(upk_f64_mul(u[(i + 1) % 3], v[(i + 2) % 3]),
                               upk_f64_mul(v[(i + 1) % 3], u[(i + 2) % 3]));
        sum = upk_f64_add(sum, areas[i]);
        before =
            upk_f64_add(before, upk_f64_mul(areas[i], upk_f64_sub(t, upk_f64_splat(corners[i].t))));
    }
    upk_f64 within = upk_f64_add(upk_f64_min(upk_f64_min(areas[0], areas[1]), areas[2]),
                                 upk_f64_mul(sum, upk_f64_splat(GRAZING_WEIGHT)));
    lanes &= upk_f64_bits(upk_f64_less_equal(upk_f64_splat(0), upk_f64_min(within, before)));
    if (!lanes)
        return;

    double stored[3][UPK_F64_LANES];
    UPK_UNROLL
    for (int i = 0; i < 3; i++)
        upk_f64_store(stored[i], areas[i]);
    for (; lanes; lanes &= lanes - 1) {
        int lane = upk_lowest_bit(lanes);
        judge_place(it, first + (uint32_t)lane,
                    (upk_vec3){stored[0][lane], stored[1][lane], stored[2][lane]});
    }
}

static void UPK_KERNEL(hide_places)(hiding_triangle *it, upk_irect rect)
{
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        uint32_t end, first = upk_places_in_row(it->raster, rect, y, &end);
        for (; first < end; first += UPK_F64_LANES)
            UPK_KERNEL(hide_vector)(it, first, upk_low_bits((int)(end - first)));
    }
}
