/* The choice between a vector kernel and its portable twin, which for AVX2 is made at run time. */
#ifndef UPK_BASE_CPU_H
#define UPK_BASE_CPU_H

#include <stdbool.h>
#include <stddef.h>

/* UPK_INLINE is for a function that is to be specialised for the constants of each call. */
#ifdef __GNUC__
#define UPK_INLINE inline __attribute__((always_inline))
#define UPK_PREFETCH(address) __builtin_prefetch(address)
#else
#define UPK_INLINE inline
#define UPK_PREFETCH(address) (void)(address)
#endif

#if defined(__x86_64__) && defined(__GNUC__) && !defined(UPK_PORTABLE)
#include <immintrin.h>

#define UPK_AVX2 __attribute__((target("avx2,fma")))

/* The kernel called name_avx2 where it can run, else name_portable. */
#define UPK_KERNEL(name)                                                                           \
    (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? name##_avx2                 \
                                                                     : name##_portable)

/* From four vectors of two records each, makes four of one field each. */
UPK_AVX2 static UPK_INLINE void upk_split_fields(__m256 a, __m256 b, __m256 c, __m256 d,
                                                 __m256 fields[4])
{
    __m256 ab_low = _mm256_unpacklo_ps(a, b), ab_high = _mm256_unpackhi_ps(a, b);
    __m256 cd_low = _mm256_unpacklo_ps(c, d), cd_high = _mm256_unpackhi_ps(c, d);
    fields[0] = _mm256_shuffle_ps(ab_low, cd_low, 0x44);
    fields[1] = _mm256_shuffle_ps(ab_low, cd_low, 0xEE);
    fields[2] = _mm256_shuffle_ps(ab_high, cd_high, 0x44);
    fields[3] = _mm256_shuffle_ps(ab_high, cd_high, 0xEE);
}

/* Loads four floats from each of eight records, as four vectors of one field each. */
UPK_AVX2 static inline void upk_load_fields(const char *records, size_t stride, __m256 fields[4])
{
#define UPK_TWO(i)                                                                                 \
    _mm256_loadu2_m128((const float *)(records + ((i) + 4) * stride),                              \
                       (const float *)(records + (i)*stride))
    upk_split_fields(UPK_TWO(0), UPK_TWO(1), UPK_TWO(2), UPK_TWO(3), fields);
#undef UPK_TWO
}
#else
#define UPK_KERNEL(name) name##_portable
#endif

/* UPK_KERNEL_OR_WASM is for a twin that emscripten does not vectorise, which has a name_wasm. */
#if defined(__wasm_simd128__) && !defined(UPK_PORTABLE)
#include <wasm_simd128.h>

#define UPK_WASM
#define UPK_KERNEL_OR_WASM(name) name##_wasm

/* Loads four floats from each of four records, as four vectors of one field each. */
static inline void upk_load_fields(const char *records, size_t stride, v128_t fields[4])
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
#else
#define UPK_KERNEL_OR_WASM(name) UPK_KERNEL(name)
#endif

#endif
