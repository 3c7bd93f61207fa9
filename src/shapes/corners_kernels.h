/* Kernels of triangles.h. Each lane is a triangle. */

/* upk_row_at, with the same rounding. */
static UPK_INLINE upk_f64 UPK_KERNEL(row_at)(const upk_row *row, const upk_f64 point[3])
{
    upk_f64 sum = upk_f64_add(upk_f64_mul(upk_f64_splat(row->n.x), point[0]),
                              upk_f64_mul(upk_f64_splat(row->n.y), point[1]));
    sum = upk_f64_add(sum, upk_f64_mul(upk_f64_splat(row->n.z), point[2]));
    return upk_f64_add(sum, upk_f64_splat(row->d));
}

static UPK_INLINE upk_f64 UPK_KERNEL(least_of)(const upk_f64 values[3])
{
    return upk_f64_min(upk_f64_min(values[0], values[1]), values[2]);
}

static UPK_INLINE upk_f64 UPK_KERNEL(greatest_of)(const upk_f64 values[3])
{
    return upk_f64_max(upk_f64_max(values[0], values[1]), values[2]);
}
