/* Vector types and operations, after Box2D's b2FloatW.
 *
 * A *kernel* is a function that is written once with the names below, in a header that each_width.h
 * compiles for each width. The narrow width is 16 bytes: SSE2, NEON, WebAssembly or plain C,
 * whichever the target has. The wide one is AVX2's 32 bytes, and is chosen at run time. */
#ifndef UPK_SIMD_SIMD_H
#define UPK_SIMD_SIMD_H

#include "simd/target.h"

/* Each of these headers is empty unless target.h chose it. */
#include "simd/avx2.h"
#include "simd/neon.h"
#include "simd/plain.h"
#include "simd/sse2.h"
#include "simd/wasm.h"

/* A kernel is defined as UPK_KERNEL(name), and other kernels call it by that name. Ordinary code
 * calls UPK_DISPATCH(name), which is the widest version that this processor runs. */
#define UPK_KERNEL(name) UPK_JOIN(UPK_WIDTH, name)
#define UPK_JOIN(width, name) UPK_JOIN_NOW(width, name)
#define UPK_JOIN_NOW(width, name) upk_##width##_##name
#ifdef UPK_SIMD_AVX2
#define UPK_DISPATCH(name) (upk_has_avx2() ? upk_wide_##name : upk_narrow_##name)
#else
#define UPK_DISPATCH(name) upk_narrow_##name
#endif

/* No load or store needs alignment. A comparison gives a mask, of the same type as its operands,
 * and is false for NaN. `bits` is a movemask: one bit for each lane of a mask, with lane 0 lowest.
 * `min` and `max` give their second operand if either is NaN. */

#define upk_f32 UPK_KERNEL(f32)
#define UPK_F32_LANES ((int)(sizeof(upk_f32) / sizeof(float)))
#define upk_f32_splat UPK_KERNEL(f32_splat)
/* (address): the same from memory, so that compilers do not go through a scalar. */
#define upk_f32_load_splat UPK_KERNEL(f32_load_splat)
#define upk_narrow_f32_load_splat(at) upk_f32_splat(*(at))
#define upk_f32_load UPK_KERNEL(f32_load)
#define upk_f32_store UPK_KERNEL(f32_store)
#define upk_f32_add UPK_KERNEL(f32_add)
#define upk_f32_sub UPK_KERNEL(f32_sub)
#define upk_f32_mul UPK_KERNEL(f32_mul)
#define upk_f32_min UPK_KERNEL(f32_min)
#define upk_f32_max UPK_KERNEL(f32_max)
#define upk_f32_less UPK_KERNEL(f32_less)
#define upk_f32_less_equal UPK_KERNEL(f32_less_equal)
#define upk_f32_and UPK_KERNEL(f32_and)
#define upk_f32_or UPK_KERNEL(f32_or)
#define upk_f32_bits UPK_KERNEL(f32_bits)
/* a * b + c. Some processors fuse it, so it serves to test bounds and never to decide a hit. */
#define upk_f32_mul_add UPK_KERNEL(f32_mul_add)
/* These equal `min` and `max` wherever the true result is not negative, and otherwise give some
 * negative value. So they may compare the bits as integers, which takes a quarter of the time. */
#define upk_f32_min_positive UPK_KERNEL(f32_min_positive)
#define upk_f32_max_positive UPK_KERNEL(f32_max_positive)
/* (a, b): one bit for each lane in which a <= b, with a relative tolerance of between 2^-20 and
 * 2^-19. a must not be negative. This too may compare the bits as integers. */
#define upk_f32_nearly_at_most UPK_KERNEL(f32_nearly_at_most)
#define upk_narrow_f32_nearly_at_most(a, b)                                                        \
    upk_f32_bits(upk_f32_less_equal(a, upk_f32_mul(b, upk_f32_splat(1 + 0x1p-20F))))
/* (half): broadcasts the float whose upper 16 bits are at an address (a bfloat16). It may also read
 * the two bytes before that. */
#define upk_f32_splat_upper_half UPK_KERNEL(f32_splat_upper_half)
/* (bytes): loads one unsigned byte for each lane, and converts it to a float. */
#define upk_f32_load_bytes UPK_KERNEL(f32_load_bytes)
/* (bytes, a): truncates each lane, which must fit an int32_t, and stores its lowest byte. */
#define upk_f32_store_bytes UPK_KERNEL(f32_store_bytes)
/* (records, stride, fields[4]): loads a record of four floats for each lane, and transposes them
 * into a vector for each field. */
#define upk_f32_load_fields UPK_KERNEL(f32_load_fields)
/* Converts lanes that were loaded as floats, but really hold signed integers. */
#define upk_f32_from_integers UPK_KERNEL(f32_from_integers)

#define upk_f64 UPK_KERNEL(f64)
#define UPK_F64_LANES ((int)(sizeof(upk_f64) / sizeof(double)))
#define upk_f64_splat UPK_KERNEL(f64_splat)
#define upk_f64_load UPK_KERNEL(f64_load)
#define upk_f64_store UPK_KERNEL(f64_store)
#define upk_f64_store_floats UPK_KERNEL(f64_store_floats)
#define upk_f64_add UPK_KERNEL(f64_add)
#define upk_f64_sub UPK_KERNEL(f64_sub)
#define upk_f64_mul UPK_KERNEL(f64_mul)
#define upk_f64_div UPK_KERNEL(f64_div)
#define upk_f64_min UPK_KERNEL(f64_min)
#define upk_f64_max UPK_KERNEL(f64_max)
#define upk_f64_less_equal UPK_KERNEL(f64_less_equal)
#define upk_f64_bits UPK_KERNEL(f64_bits)
/* (points[], axes[3]): loads one point of three floats for each lane, into a vector for each axis.
 * It reads nothing past a point. */
#define upk_f64_load_points UPK_KERNEL(f64_load_points)

/* Integer vectors. Each operation names its lane size. */
#define upk_ints UPK_KERNEL(ints)
#define upk_ints_load UPK_KERNEL(ints_load)
#define upk_ints_store UPK_KERNEL(ints_store)
#define upk_ints_and UPK_KERNEL(ints_and)
#define upk_ints_or UPK_KERNEL(ints_or)
#define upk_u8_splat UPK_KERNEL(u8_splat)
#define upk_u8_sub UPK_KERNEL(u8_sub)
#define upk_u8_sub_saturated UPK_KERNEL(u8_sub_saturated)
#define upk_u8_zero_bits UPK_KERNEL(u8_zero_bits) /* which bytes are 0, a bit each */
#define upk_u32_splat UPK_KERNEL(u32_splat)
#define upk_u32_truncate UPK_KERNEL(u32_truncate) /* from floats in [0, 2^31) */
#define upk_u32_of_mask UPK_KERNEL(u32_of_mask)   /* from a mask of floats */
#define upk_u32_shift_left UPK_KERNEL(u32_shift_left)
#define upk_u32_equal UPK_KERNEL(u32_equal)
#define upk_u32_bits UPK_KERNEL(u32_bits)
#define upk_u64_equal UPK_KERNEL(u64_equal)
#define upk_u64_bits UPK_KERNEL(u64_bits)

/* A point, or a corner of a box, in the first three lanes of a 16-byte vector. The type is the same
 * in kernels of either width. */
#define upk_xyz upk_narrow_f32
#define upk_xyz_load upk_narrow_xyz_load /* three floats and no more; the fourth lane is 0 */
#define upk_xyz_load_padded upk_narrow_f32_load
#define upk_xyz_store_padded upk_narrow_f32_store
#define upk_xyz_splat upk_narrow_f32_splat
#define upk_xyz_add upk_narrow_f32_add
#define upk_xyz_sub upk_narrow_f32_sub
#define upk_xyz_mul upk_narrow_f32_mul
#define upk_xyz_div upk_narrow_f32_div
#define upk_xyz_make upk_narrow_xyz_make /* from four floats */
#define upk_xyz_less upk_narrow_f32_less
#define upk_xyz_and upk_narrow_f32_and
#define upk_xyz_bits upk_narrow_f32_bits
#define upk_xyz_min upk_narrow_f32_min
#define upk_xyz_max upk_narrow_f32_max

#endif
