/* The 16-byte vectors in WebAssembly. simd.h says what each operation does. */
#if defined(UPK_SIMD_WASM) && !defined(UPK_SIMD_WASM_H)
#define UPK_SIMD_WASM_H

#include <wasm_simd128.h>

typedef v128_t upk_narrow_f32;
#define upk_narrow_f32_splat wasm_f32x4_splat
#define upk_narrow_f32_load wasm_v128_load
#define upk_narrow_f32_store wasm_v128_store
#define upk_narrow_f32_add wasm_f32x4_add
#define upk_narrow_f32_sub wasm_f32x4_sub
#define upk_narrow_f32_mul wasm_f32x4_mul
#define upk_narrow_f32_div wasm_f32x4_div
#define upk_narrow_xyz_make wasm_f32x4_make
#define upk_narrow_f32_min(a, b) wasm_f32x4_pmin(b, a)
#define upk_narrow_f32_max(a, b) wasm_f32x4_pmax(b, a)
#define upk_narrow_f32_less wasm_f32x4_lt
#define upk_narrow_f32_less_equal wasm_f32x4_le
#define upk_narrow_f32_and wasm_v128_and
#define upk_narrow_f32_or wasm_v128_or
#define upk_narrow_f32_bits(mask) ((uint32_t)wasm_i32x4_bitmask(mask))
#define upk_narrow_f32_mul_add(a, b, c) wasm_f32x4_add(wasm_f32x4_mul(a, b), c)
#define upk_narrow_f32_min_positive wasm_i32x4_min
#define upk_narrow_f32_max_positive wasm_i32x4_max
#define upk_narrow_f32_splat_upper_half(half) wasm_i32x4_shl(wasm_v128_load16_splat(half), 16)
#define upk_narrow_f32_from_integers wasm_f32x4_convert_i32x4

static UPK_INLINE v128_t upk_narrow_f32_load_bytes(const uint8_t *bytes)
{
    /* Each byte becomes the low byte of the float 2^23, which is then subtracted. Clang would
     * compile a plain conversion lane by lane. V8 compiles each of these two interleavings to one
     * instruction, whereas an arbitrary shuffle of two vectors takes several. */
    v128_t halves = wasm_i8x16_shuffle(wasm_v128_load32_splat(bytes), wasm_i32x4_splat(0), 0, 16, 1,
                                       17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    v128_t biased = wasm_i16x8_shuffle(halves, wasm_i16x8_splat(0x4B00), 0, 8, 1, 9, 2, 10, 3, 11);
    return wasm_f32x4_sub(biased, wasm_f32x4_splat(0x1p23F));
}

static UPK_INLINE void upk_narrow_f32_store_bytes(uint8_t *bytes, v128_t a)
{
    v128_t whole = wasm_i32x4_trunc_sat_f32x4(a);
    int32_t word = wasm_i32x4_extract_lane(
        wasm_i8x16_shuffle(whole, whole, 0, 4, 8, 12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0), 0);
    memcpy(bytes, &word, sizeof word);
}

static UPK_INLINE void upk_narrow_f32_load_fields(const char *records, size_t stride,
                                                  v128_t fields[4])
{
    v128_t a = wasm_v128_load(records), b = wasm_v128_load(records + stride);
    v128_t c = wasm_v128_load(records + 2 * stride), d = wasm_v128_load(records + 3 * stride);
    v128_t ab_low = wasm_i32x4_shuffle(a, b, 0, 4, 1, 5);
    v128_t ab_high = wasm_i32x4_shuffle(a, b, 2, 6, 3, 7);
    v128_t cd_low = wasm_i32x4_shuffle(c, d, 0, 4, 1, 5);
    v128_t cd_high = wasm_i32x4_shuffle(c, d, 2, 6, 3, 7);
    fields[0] = wasm_i64x2_shuffle(ab_low, cd_low, 0, 2);
    fields[1] = wasm_i64x2_shuffle(ab_low, cd_low, 1, 3);
    fields[2] = wasm_i64x2_shuffle(ab_high, cd_high, 0, 2);
    fields[3] = wasm_i64x2_shuffle(ab_high, cd_high, 1, 3);
}

#define upk_narrow_xyz_load(point) wasm_f32x4_make((point)[0], (point)[1], (point)[2], 0)

typedef v128_t upk_narrow_f64;
#define upk_narrow_f64_splat wasm_f64x2_splat
#define upk_narrow_f64_load wasm_v128_load
#define upk_narrow_f64_store wasm_v128_store
#define upk_narrow_f64_store_floats(to, a)                                                         \
    wasm_v128_store64_lane(to, wasm_f32x4_demote_f64x2_zero(a), 0)
#define upk_narrow_f64_add wasm_f64x2_add
#define upk_narrow_f64_sub wasm_f64x2_sub
#define upk_narrow_f64_mul wasm_f64x2_mul
#define upk_narrow_f64_div wasm_f64x2_div
#define upk_narrow_f64_min(a, b) wasm_f64x2_pmin(b, a)
#define upk_narrow_f64_max(a, b) wasm_f64x2_pmax(b, a)
#define upk_narrow_f64_less_equal wasm_f64x2_le
#define upk_narrow_f64_bits(mask) ((uint32_t)wasm_i64x2_bitmask(mask))

static UPK_INLINE void upk_narrow_f64_load_points(const float *const *points, v128_t axes[3])
{
    UPK_UNROLL
    for (int axis = 0; axis < 3; axis++)
        axes[axis] = wasm_f64x2_make(points[0][axis], points[1][axis]);
}

typedef v128_t upk_narrow_ints;
#define upk_narrow_ints_load wasm_v128_load
#define upk_narrow_ints_store wasm_v128_store
#define upk_narrow_ints_and wasm_v128_and
#define upk_narrow_ints_or wasm_v128_or
#define upk_narrow_u8_splat(value) wasm_i8x16_splat((int8_t)(value))
#define upk_narrow_u8_sub wasm_i8x16_sub
#define upk_narrow_u8_sub_saturated wasm_u8x16_sub_sat
#define upk_narrow_u8_zero_bits(a)                                                                 \
    ((uint32_t)wasm_i8x16_bitmask(wasm_i8x16_eq(a, wasm_i8x16_splat(0))))
#define upk_narrow_u32_splat(value) wasm_i32x4_splat((int32_t)(value))
#define upk_narrow_u32_truncate wasm_i32x4_trunc_sat_f32x4
#define upk_narrow_u32_of_mask(mask) (mask)
#define upk_narrow_u32_shift_left(a, count) wasm_i32x4_shl(a, (uint32_t)(count))
#define upk_narrow_u32_equal wasm_i32x4_eq
#define upk_narrow_u32_bits upk_narrow_f32_bits
#define upk_narrow_u64_equal wasm_i64x2_eq
#define upk_narrow_u64_bits upk_narrow_f64_bits

#endif
