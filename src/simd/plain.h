/* The 16-byte vectors in plain C, for all other processors. simd.h says what each operation
 * does. */
#if defined(UPK_SIMD_PLAIN) && !defined(UPK_SIMD_PLAIN_H)
#define UPK_SIMD_PLAIN_H

typedef union upk_plain {
    float f32[4];
    double f64[2];
    uint8_t u8[16];
    uint32_t u32[4];
    int32_t i32[4];
    uint64_t u64[2];
} upk_plain;

typedef upk_plain upk_narrow_f32, upk_narrow_f64, upk_narrow_ints;

static inline void upk_plain_store_floats(float *to, upk_plain a)
{
    to[0] = (float)a.f64[0];
    to[1] = (float)a.f64[1];
}

/* Defines an operation by what it puts in lane i of one of the union's members. */
/* NOLINTBEGIN(bugprone-macro-parentheses): these are declarations */
#define UPK_PLAIN(name, parameters, lanes, value)                                                  \
    static inline upk_plain upk_narrow_##name parameters                                           \
    {                                                                                              \
        upk_plain result;                                                                          \
        for (size_t i = 0; i < sizeof result.lanes / sizeof *result.lanes; i++)                    \
            result.lanes[i] = value;                                                               \
        return result;                                                                             \
    }
#define UPK_PLAIN_2(name, lanes, value) UPK_PLAIN(name, (upk_plain a, upk_plain b), lanes, value)
/* NOLINTEND(bugprone-macro-parentheses) */

/* clang-format off */
UPK_PLAIN(f32_splat, (float value), f32, value)
UPK_PLAIN_2(f32_add, f32, a.f32[i] + b.f32[i])
UPK_PLAIN_2(f32_sub, f32, a.f32[i] - b.f32[i])
UPK_PLAIN_2(f32_mul, f32, a.f32[i] * b.f32[i])
UPK_PLAIN_2(f32_div, f32, a.f32[i] / b.f32[i])
UPK_PLAIN_2(f32_min, f32, UPK_MIN(a.f32[i], b.f32[i]))
UPK_PLAIN_2(f32_max, f32, UPK_MAX(a.f32[i], b.f32[i]))
UPK_PLAIN_2(f32_less, u32, a.f32[i] < b.f32[i] ? UINT32_MAX : 0)
UPK_PLAIN_2(f32_less_equal, u32, a.f32[i] <= b.f32[i] ? UINT32_MAX : 0)
UPK_PLAIN(f32_load_bytes, (const uint8_t *bytes), f32, bytes[i])
UPK_PLAIN(f32_splat_upper_half, (const uint16_t *half), u32, (uint32_t)*half << 16)
UPK_PLAIN(f32_from_integers, (upk_plain a), f32, (float)a.i32[i])
UPK_PLAIN(xyz_load, (const float *point), f32, i < 3 ? point[i] : 0)

UPK_PLAIN(f64_splat, (double value), f64, value)
UPK_PLAIN_2(f64_add, f64, a.f64[i] + b.f64[i])
UPK_PLAIN_2(f64_sub, f64, a.f64[i] - b.f64[i])
UPK_PLAIN_2(f64_mul, f64, a.f64[i] * b.f64[i])
UPK_PLAIN_2(f64_div, f64, a.f64[i] / b.f64[i])
UPK_PLAIN_2(f64_min, f64, UPK_MIN(a.f64[i], b.f64[i]))
UPK_PLAIN_2(f64_max, f64, UPK_MAX(a.f64[i], b.f64[i]))
UPK_PLAIN_2(f64_less_equal, u64, a.f64[i] <= b.f64[i] ? UINT64_MAX : 0)

UPK_PLAIN_2(ints_and, u32, a.u32[i] & b.u32[i])
UPK_PLAIN_2(ints_or, u32, a.u32[i] | b.u32[i])
UPK_PLAIN(u8_splat, (uint8_t value), u8, value)
UPK_PLAIN_2(u8_sub, u8, (uint8_t)(a.u8[i] - b.u8[i]))
UPK_PLAIN_2(u8_sub_saturated, u8, (uint8_t)(a.u8[i] - UPK_MIN(a.u8[i], b.u8[i])))
UPK_PLAIN(u32_splat, (uint32_t value), u32, value)
UPK_PLAIN(u32_truncate, (upk_plain a), i32, (int32_t)a.f32[i])
UPK_PLAIN(u32_shift_left, (upk_plain a, int count), u32, a.u32[i] << count)
UPK_PLAIN_2(u32_equal, u32, a.u32[i] == b.u32[i] ? UINT32_MAX : 0)
UPK_PLAIN_2(u64_equal, u64, a.u64[i] == b.u64[i] ? UINT64_MAX : 0)
/* clang-format on */

static inline void upk_narrow_f32_store_bytes(uint8_t *bytes, upk_plain a)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(int32_t)a.f32[i];
}

static inline upk_plain upk_narrow_ints_load(const void *from)
{
    upk_plain result;
    memcpy(&result, from, sizeof result);
    return result;
}

static inline void upk_narrow_ints_store(void *to, upk_plain a)
{
    memcpy(to, &a, sizeof a);
}

static inline void upk_narrow_f32_load_fields(const char *records, size_t stride,
                                              upk_plain fields[4])
{
    for (size_t field = 0; field < 4; field++)
        for (size_t i = 0; i < 4; i++)
            memcpy(&fields[field].f32[i], records + i * stride + field * sizeof(float),
                   sizeof(float));
}

static inline void upk_narrow_f64_load_points(const float *const *points, upk_plain axes[3])
{
    for (int axis = 0; axis < 3; axis++)
        axes[axis] = (upk_plain){.f64 = {points[0][axis], points[1][axis]}};
}

static inline uint32_t upk_narrow_u8_zero_bits(upk_plain a)
{
    uint32_t bits = 0;
    for (int i = 0; i < 16; i++)
        bits |= (uint32_t)(a.u8[i] == 0) << i;
    return bits;
}

static inline uint32_t upk_narrow_u32_bits(upk_plain mask)
{
    return (mask.u32[0] & 1) | (mask.u32[1] & 2) | (mask.u32[2] & 4) | (mask.u32[3] & 8);
}

static inline uint32_t upk_narrow_u64_bits(upk_plain mask)
{
    return (uint32_t)((mask.u64[0] & 1) | (mask.u64[1] & 2));
}

#define upk_narrow_xyz_make(x, y, z, w) ((upk_plain){{x, y, z, w}})
#define upk_narrow_f32_load upk_narrow_ints_load
#define upk_narrow_f32_store upk_narrow_ints_store
#define upk_narrow_f32_and upk_narrow_ints_and
#define upk_narrow_f32_or upk_narrow_ints_or
#define upk_narrow_f32_bits upk_narrow_u32_bits
#define upk_narrow_f32_mul_add(a, b, c) upk_narrow_f32_add(upk_narrow_f32_mul(a, b), c)
#define upk_narrow_f32_min_positive upk_narrow_f32_min
#define upk_narrow_f32_max_positive upk_narrow_f32_max
#define upk_narrow_f64_load upk_narrow_ints_load
#define upk_narrow_f64_store upk_narrow_ints_store
#define upk_narrow_f64_store_floats upk_plain_store_floats
#define upk_narrow_f64_bits upk_narrow_u64_bits
#define upk_narrow_u32_of_mask(mask) (mask)

#endif
