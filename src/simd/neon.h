/* The 16-byte vectors on 64-bit Arm. simd.h says what each operation does. */
#if defined(UPK_SIMD_NEON) && !defined(UPK_SIMD_NEON_H)
#define UPK_SIMD_NEON_H

#include <arm_neon.h>

/* NEON has no movemask, so each lane is masked to a bit of its own and the lanes are summed. */
static UPK_INLINE uint32_t upk_neon_bits_32(uint32x4_t mask)
{
    static const uint32_t bits[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(bits)));
}

static UPK_INLINE uint32_t upk_neon_bits_64(uint64x2_t mask)
{
    static const uint64_t bits[2] = {1, 2};
    return (uint32_t)vaddvq_u64(vandq_u64(mask, vld1q_u64(bits)));
}

typedef float32x4_t upk_narrow_f32;
#define upk_narrow_f32_splat vdupq_n_f32
#define upk_narrow_f32_load vld1q_f32
#define upk_narrow_f32_store vst1q_f32
#define upk_narrow_f32_add vaddq_f32
#define upk_narrow_f32_sub vsubq_f32
#define upk_narrow_f32_mul vmulq_f32
#define upk_narrow_f32_div vdivq_f32
#define upk_narrow_xyz_make(x, y, z, w) vld1q_f32(((const float[4]){x, y, z, w}))
#define upk_narrow_f32_less(a, b) vreinterpretq_f32_u32(vcltq_f32(a, b))
#define upk_narrow_f32_less_equal(a, b) vreinterpretq_f32_u32(vcleq_f32(a, b))
#define upk_narrow_f32_and(a, b)                                                                   \
    vreinterpretq_f32_u32(vandq_u32(vreinterpretq_u32_f32(a), vreinterpretq_u32_f32(b)))
#define upk_narrow_f32_or(a, b)                                                                    \
    vreinterpretq_f32_u32(vorrq_u32(vreinterpretq_u32_f32(a), vreinterpretq_u32_f32(b)))
#define upk_narrow_f32_bits(mask) upk_neon_bits_32(vreinterpretq_u32_f32(mask))
#define upk_narrow_f32_mul_add(a, b, c) vfmaq_f32(c, a, b)
#define upk_narrow_f32_min_positive vminq_f32
#define upk_narrow_f32_max_positive vmaxq_f32
#define upk_narrow_f32_splat_upper_half(half)                                                      \
    vreinterpretq_f32_u32(vdupq_n_u32((uint32_t) * (half) << 16))
#define upk_narrow_f32_from_integers(a) vcvtq_f32_s32(vreinterpretq_s32_f32(a))

/* NEON's own min and max propagate NaN, whereas these must return the second operand. */
static UPK_INLINE float32x4_t upk_narrow_f32_min(float32x4_t a, float32x4_t b)
{
    return vbslq_f32(vcltq_f32(a, b), a, b);
}

static UPK_INLINE float32x4_t upk_narrow_f32_max(float32x4_t a, float32x4_t b)
{
    return vbslq_f32(vcgtq_f32(a, b), a, b);
}

static UPK_INLINE float32x4_t upk_narrow_f32_load_bytes(const uint8_t *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return vcvtq_f32_u32(vmovl_u16(vget_low_u16(vmovl_u8(vreinterpret_u8_u32(vdup_n_u32(word))))));
}

static UPK_INLINE void upk_narrow_f32_store_bytes(uint8_t *bytes, float32x4_t a)
{
    int16x4_t halves = vmovn_s32(vcvtq_s32_f32(a));
    int32_t word = vget_lane_s32(vreinterpret_s32_s8(vmovn_s16(vcombine_s16(halves, halves))), 0);
    memcpy(bytes, &word, sizeof word);
}

static UPK_INLINE void upk_narrow_f32_load_fields(const char *records, size_t stride,
                                                  float32x4_t fields[4])
{
    const float *first = (const float *)records;
    size_t floats = stride / sizeof(float);
    float32x4x2_t ac = vzipq_f32(vld1q_f32(first), vld1q_f32(first + 2 * floats));
    float32x4x2_t bd = vzipq_f32(vld1q_f32(first + floats), vld1q_f32(first + 3 * floats));
    fields[0] = vzip1q_f32(ac.val[0], bd.val[0]);
    fields[1] = vzip2q_f32(ac.val[0], bd.val[0]);
    fields[2] = vzip1q_f32(ac.val[1], bd.val[1]);
    fields[3] = vzip2q_f32(ac.val[1], bd.val[1]);
}

static UPK_INLINE float32x4_t upk_narrow_xyz_load(const float *point)
{
    return vcombine_f32(vld1_f32(point), vset_lane_f32(point[2], vdup_n_f32(0), 0));
}

typedef float64x2_t upk_narrow_f64;
#define upk_narrow_f64_splat vdupq_n_f64
#define upk_narrow_f64_load vld1q_f64
#define upk_narrow_f64_store vst1q_f64
#define upk_narrow_f64_store_floats(to, a) vst1_f32(to, vcvt_f32_f64(a))
#define upk_narrow_f64_add vaddq_f64
#define upk_narrow_f64_sub vsubq_f64
#define upk_narrow_f64_mul vmulq_f64
#define upk_narrow_f64_div vdivq_f64
#define upk_narrow_f64_less_equal(a, b) vreinterpretq_f64_u64(vcleq_f64(a, b))
#define upk_narrow_f64_bits(mask) upk_neon_bits_64(vreinterpretq_u64_f64(mask))

static UPK_INLINE float64x2_t upk_narrow_f64_min(float64x2_t a, float64x2_t b)
{
    return vbslq_f64(vcltq_f64(a, b), a, b);
}

static UPK_INLINE float64x2_t upk_narrow_f64_max(float64x2_t a, float64x2_t b)
{
    return vbslq_f64(vcgtq_f64(a, b), a, b);
}

static UPK_INLINE void upk_narrow_f64_load_points(const float *const *points, float64x2_t axes[3])
{
    float32x2x2_t xy = vzip_f32(vld1_f32(points[0]), vld1_f32(points[1]));
    axes[0] = vcvt_f64_f32(xy.val[0]);
    axes[1] = vcvt_f64_f32(xy.val[1]);
    axes[2] = vcvt_f64_f32(vset_lane_f32(points[1][2], vdup_n_f32(points[0][2]), 1));
}

typedef uint32x4_t upk_narrow_ints;
#define upk_narrow_ints_load(from) vreinterpretq_u32_u8(vld1q_u8((const uint8_t *)(from)))
#define upk_narrow_ints_store(to, a) vst1q_u8((uint8_t *)(to), vreinterpretq_u8_u32(a))
#define upk_narrow_ints_and vandq_u32
#define upk_narrow_ints_or vorrq_u32
#define upk_narrow_u8_splat(value) vreinterpretq_u32_u8(vdupq_n_u8(value))
#define upk_narrow_u8_sub(a, b)                                                                    \
    vreinterpretq_u32_u8(vsubq_u8(vreinterpretq_u8_u32(a), vreinterpretq_u8_u32(b)))
#define upk_narrow_u8_sub_saturated(a, b)                                                          \
    vreinterpretq_u32_u8(vqsubq_u8(vreinterpretq_u8_u32(a), vreinterpretq_u8_u32(b)))
#define upk_narrow_u32_splat vdupq_n_u32
#define upk_narrow_u32_truncate vcvtq_u32_f32
#define upk_narrow_u32_of_mask vreinterpretq_u32_f32
#define upk_narrow_u32_shift_left(a, count) vshlq_u32(a, vdupq_n_s32(count))
#define upk_narrow_u32_equal vceqq_u32
#define upk_narrow_u32_bits upk_neon_bits_32
#define upk_narrow_u64_equal(a, b)                                                                 \
    vreinterpretq_u32_u64(vceqq_u64(vreinterpretq_u64_u32(a), vreinterpretq_u64_u32(b)))
#define upk_narrow_u64_bits(mask) upk_neon_bits_64(vreinterpretq_u64_u32(mask))

static UPK_INLINE uint32_t upk_narrow_u8_zero_bits(uint32x4_t a)
{
    static const uint8_t bits[16] = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint8x16_t zeros = vandq_u8(vceqzq_u8(vreinterpretq_u8_u32(a)), vld1q_u8(bits));
    return vaddv_u8(vget_low_u8(zeros)) | (uint32_t)vaddv_u8(vget_high_u8(zeros)) << 8;
}

#endif
