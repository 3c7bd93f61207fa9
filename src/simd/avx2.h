/* The 32-byte vectors of AVX2, with the FMA and BMI instructions that came with it. simd.h says
 * what each operation does. */
#if defined(UPK_SIMD_AVX2) && !defined(UPK_SIMD_AVX2_H)
#define UPK_SIMD_AVX2_H

#include <immintrin.h>
#include <string.h>
#if defined(__clang__) && defined(_MSC_VER)
/* clang-cl's immintrin.h leaves these out unless the whole build is for AVX2. Their order
 * matters. */
#include <smmintrin.h>

#include <avxintrin.h>

#include <avx2intrin.h>
#include <fmaintrin.h>
#elif defined(_MSC_VER)
#include <intrin.h>
#endif

enum {
    UPK_FEATURES_KNOWN = 1,
    UPK_FEATURE_AVX2 = 2
};

/* The library's only global. Threads that race to fill it in store the same value. */
extern int upk_cpu_features;
int upk_detect_features(void);

/* Whether this processor, and its operating system, can run the wide kernels. */
static inline bool upk_has_avx2(void)
{
#if defined(__GNUC__) || defined(__clang__)
    int features = __atomic_load_n(&upk_cpu_features, __ATOMIC_RELAXED);
#else
    int features = __iso_volatile_load32(&upk_cpu_features);
#endif
    return features & UPK_FEATURE_AVX2 || (!features && upk_detect_features() & UPK_FEATURE_AVX2);
}

#if defined(__clang__)
#define UPK_PRAGMA(text) _Pragma(#text)
#define UPK_BEGIN_AVX2                                                                             \
    UPK_PRAGMA(                                                                                    \
        clang attribute push(__attribute__((target("avx2,fma,bmi,bmi2"))), apply_to = function))
#define UPK_END_AVX2 _Pragma("clang attribute pop")
#elif defined(__GNUC__)
#define UPK_BEGIN_AVX2 _Pragma("GCC push_options") _Pragma("GCC target(\"avx2,fma,bmi,bmi2\")")
#define UPK_END_AVX2 _Pragma("GCC pop_options")
#else
#define UPK_BEGIN_AVX2
#define UPK_END_AVX2
#endif

UPK_BEGIN_AVX2

typedef __m256 upk_wide_f32;
#define upk_wide_f32_splat _mm256_set1_ps
#define upk_wide_f32_load _mm256_loadu_ps
#define upk_wide_f32_store _mm256_storeu_ps
#define upk_wide_f32_add _mm256_add_ps
#define upk_wide_f32_sub _mm256_sub_ps
#define upk_wide_f32_mul _mm256_mul_ps
#define upk_wide_f32_min _mm256_min_ps
#define upk_wide_f32_max _mm256_max_ps
#define upk_wide_f32_less(a, b) _mm256_cmp_ps(a, b, _CMP_LT_OQ)
#define upk_wide_f32_less_equal(a, b) _mm256_cmp_ps(a, b, _CMP_LE_OQ)
#define upk_wide_f32_and _mm256_and_ps
#define upk_wide_f32_or _mm256_or_ps
#define upk_wide_f32_bits(mask) ((uint32_t)_mm256_movemask_ps(mask))
#define upk_wide_f32_mul_add _mm256_fmadd_ps
#define upk_wide_f32_min_positive(a, b)                                                            \
    _mm256_castsi256_ps(_mm256_min_epi32(_mm256_castps_si256(a), _mm256_castps_si256(b)))
#define upk_wide_f32_max_positive(a, b)                                                            \
    _mm256_castsi256_ps(_mm256_max_epi32(_mm256_castps_si256(a), _mm256_castps_si256(b)))
#define upk_wide_f32_load_splat _mm256_broadcast_ss
#define upk_wide_f32_from_integers(a) _mm256_cvtepi32_ps(_mm256_castps_si256(a))
#define upk_wide_f32_load_bytes(bytes)                                                             \
    _mm256_cvtepi32_ps(                                                                            \
        _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)(const void *)(bytes))))

static UPK_INLINE void upk_wide_f32_store_bytes(uint8_t *bytes, __m256 a)
{
    __m256i halves = _mm256_shuffle_epi8(_mm256_cvttps_epi32(a), _mm256_set1_epi32(0x0C080400));
    __m256i both = _mm256_permutevar8x32_epi32(halves, _mm256_set1_epi64x((int64_t)4 << 32));
    _mm_storel_epi64((__m128i *)(void *)bytes, _mm256_castsi256_si128(both));
}

/* Four bytes can be broadcast straight from memory, where two would need the shuffle unit. */
static UPK_INLINE __m256 upk_wide_f32_splat_upper_half(const uint16_t *half)
{
    int32_t bits;
    memcpy(&bits, (const char *)half - 2, sizeof bits);
    return _mm256_castsi256_ps(
        _mm256_and_si256(_mm256_set1_epi32(bits), _mm256_set1_epi32(-65536)));
}

static UPK_INLINE uint32_t upk_wide_f32_nearly_at_most(__m256 a, __m256 b)
{
    __m256i above = _mm256_add_epi32(_mm256_castps_si256(b), _mm256_set1_epi32(17));
    return upk_wide_f32_bits(
        _mm256_castsi256_ps(_mm256_cmpgt_epi32(above, _mm256_castps_si256(a))));
}

static UPK_INLINE void upk_wide_f32_load_fields(const char *records, size_t stride,
                                                __m256 fields[4])
{
    __m256 two[4]; /* records i and i + 4 */
    UPK_UNROLL
    for (size_t i = 0; i < 4; i++)
        two[i] = _mm256_loadu2_m128((const float *)(records + (i + 4) * stride),
                                    (const float *)(records + i * stride));
    __m256 ab_low = _mm256_unpacklo_ps(two[0], two[1]), cd_low = _mm256_unpacklo_ps(two[2], two[3]);
    __m256 ab_high = _mm256_unpackhi_ps(two[0], two[1]),
           cd_high = _mm256_unpackhi_ps(two[2], two[3]);
    fields[0] = _mm256_shuffle_ps(ab_low, cd_low, 0x44);
    fields[1] = _mm256_shuffle_ps(ab_low, cd_low, 0xEE);
    fields[2] = _mm256_shuffle_ps(ab_high, cd_high, 0x44);
    fields[3] = _mm256_shuffle_ps(ab_high, cd_high, 0xEE);
}

typedef __m256d upk_wide_f64;
#define upk_wide_f64_splat _mm256_set1_pd
#define upk_wide_f64_load _mm256_loadu_pd
#define upk_wide_f64_store _mm256_storeu_pd
#define upk_wide_f64_store_floats(to, a) _mm_storeu_ps(to, _mm256_cvtpd_ps(a))
#define upk_wide_f64_add _mm256_add_pd
#define upk_wide_f64_sub _mm256_sub_pd
#define upk_wide_f64_mul _mm256_mul_pd
#define upk_wide_f64_div _mm256_div_pd
#define upk_wide_f64_min _mm256_min_pd
#define upk_wide_f64_max _mm256_max_pd
#define upk_wide_f64_less_equal(a, b) _mm256_cmp_pd(a, b, _CMP_LE_OQ)
#define upk_wide_f64_bits(mask) ((uint32_t)_mm256_movemask_pd(mask))

static UPK_INLINE void upk_wide_f64_load_points(const float *const *points, __m256d axes[3])
{
    __m128 pairs[2], z = _mm_load_ss(points[0] + 2); /* x and y of two points */
    UPK_UNROLL
    for (size_t i = 0; i < 2; i++)
        pairs[i] = _mm_loadh_pi(
            _mm_castsi128_ps(_mm_loadl_epi64((const __m128i *)(const void *)points[2 * i])),
            (const __m64 *)(const void *)points[2 * i + 1]);
    z = _mm_insert_ps(z, _mm_load_ss(points[1] + 2), 0x10);
    z = _mm_insert_ps(z, _mm_load_ss(points[2] + 2), 0x20);
    z = _mm_insert_ps(z, _mm_load_ss(points[3] + 2), 0x30);
    axes[0] = _mm256_cvtps_pd(_mm_shuffle_ps(pairs[0], pairs[1], 0x88));
    axes[1] = _mm256_cvtps_pd(_mm_shuffle_ps(pairs[0], pairs[1], 0xDD));
    axes[2] = _mm256_cvtps_pd(z);
}

typedef __m256i upk_wide_ints;
#define upk_wide_ints_load(from) _mm256_loadu_si256((const __m256i *)(const void *)(from))
#define upk_wide_ints_store(to, a) _mm256_storeu_si256((__m256i *)(void *)(to), a)
#define upk_wide_ints_and _mm256_and_si256
#define upk_wide_ints_or _mm256_or_si256
#define upk_wide_u8_splat(value) _mm256_set1_epi8((char)(value))
#define upk_wide_u8_sub _mm256_sub_epi8
#define upk_wide_u8_sub_saturated _mm256_subs_epu8
#define upk_wide_u8_zero_bits(a)                                                                   \
    ((uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(a, _mm256_setzero_si256())))
#define upk_wide_u32_splat(value) _mm256_set1_epi32((int)(value))
#define upk_wide_u32_truncate _mm256_cvttps_epi32
#define upk_wide_u32_of_mask _mm256_castps_si256
#define upk_wide_u32_shift_left _mm256_slli_epi32
#define upk_wide_u32_equal _mm256_cmpeq_epi32
#define upk_wide_u32_bits(mask) ((uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(mask)))
#define upk_wide_u64_equal _mm256_cmpeq_epi64
#define upk_wide_u64_bits(mask) ((uint32_t)_mm256_movemask_pd(_mm256_castsi256_pd(mask)))

UPK_END_AVX2

#endif
