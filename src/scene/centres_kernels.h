/* Kernels of centres.c. */

/* Returns a bit for each of 64 spheres whose centre may be inside a frustum. `within` gets those
 * that certainly are, even allowing for float rounding. */
static uint64_t UPK_KERNEL(sort_centres)(const upk_frustum *frustum, const upk_sphere *spheres,
                                         uint64_t *within)
{
    uint64_t near = 0, sure = 0;
    for (int i = 0; i < 64; i += UPK_F32_LANES) {
        upk_f32 fields[4], least = upk_f32_splat(INFINITY), zero = upk_f32_splat(0);
        upk_f32_load_fields((const char *)(spheres + i), sizeof *spheres, fields);
        UPK_UNROLL
        for (int j = 0; j < 6; j++) {
            const float *plane = frustum->planes[j];
            upk_f32 height = upk_f32_splat(plane[3]);
            UPK_UNROLL
            for (int axis = 0; axis < 3; axis++)
                height = upk_f32_mul_add(upk_f32_splat(plane[axis]), fields[axis], height);
            least = upk_f32_min(least, height);
        }
        /* The rounding error is bounded by the size of the centre's coordinates, since a plane that
         * passes near the centre involves no larger numbers. */
        upk_f32 size = zero;
        UPK_UNROLL
        for (int axis = 0; axis < 3; axis++)
            size = upk_f32_add(size, upk_f32_max(fields[axis], upk_f32_sub(zero, fields[axis])));
        upk_f32 doubt = upk_f32_mul(size, upk_f32_splat(0x1p-18F));
        near |= (uint64_t)upk_f32_bits(upk_f32_less_equal(upk_f32_sub(zero, doubt), least)) << i;
        sure |= (uint64_t)upk_f32_bits(upk_f32_less(doubt, least)) << i;
    }
    *within = sure;
    return near;
}
