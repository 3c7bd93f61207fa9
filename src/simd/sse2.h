/* The 16-byte vectors on x86. simd.h says what each operation does. */
#if defined(UPK_SIMD_SSE2) && !defined(UPK_SIMD_SSE2_H)
#define UPK_SIMD_SSE2_H

#include <emmintrin.h>

typedef __m128 upk_narrow_f32;
#define upk_narrow_f32_splat _mm_set1_ps
#define upk_narrow_f32_load _mm_loadu_ps
#define upk_narrow_f32_store _mm_storeu_ps
#define upk_narrow_f32_add _mm_add_ps
#define upk_narrow_f32_sub _mm_sub_ps
#define upk_narrow_f32_mul _mm_mul_ps
#define upk_narrow_f32_div _mm_div_ps
#define upk_narrow_xyz_make _mm_setr_ps
#define upk_narrow_f32_min _mm_min_ps
#define upk_narrow_f32_max _mm_max_ps
#define upk_narrow_f32_less _mm_cmplt_ps
#define upk_narrow_f32_less_equal _mm_cmple_ps
#define upk_narrow_f32_and _mm_and_ps
#define upk_narrow_f32_or _mm_or_ps
#define upk_narrow_f32_bits(mask) ((uint32_t)_mm_movemask_ps(mask))
#define upk_narrow_f32_mul_add(a, b, c) _mm_add_ps(_mm_mul_ps(a, b), c)
#define upk_narrow_f32_min_positive _mm_min_ps
#define upk_narrow_f32_max_positive _mm_max_ps
#define upk_narrow_f32_splat_upper_half(half)                                                      \
    _mm_castsi128_ps(_mm_set1_epi32((int)((uint32_t) * (half) << 16)))
#define upk_narrow_f32_from_integers(a) _mm_cvtepi32_ps(_mm_castps_si128(a))

static UPK_INLINE __m128 upk_narrow_f32_load_bytes(const uint8_t *bytes)
{
    int word;
    memcpy(&word, bytes, sizeof word);
    __m128i zero = _mm_setzero_si128();
    return _mm_cvtepi32_ps(
        _mm_unpacklo_epi16(_mm_unpacklo_epi8(_mm_cvtsi32_si128(word), zero), zero));
}

static UPK_INLINE void upk_narrow_f32_store_bytes(uint8_t *bytes, __m128 a)
{
    __m128i low = _mm_and_si128(_mm_cvttps_epi32(a), _mm_set1_epi32(UINT8_MAX));
    low = _mm_packs_epi32(low, low);
    int word = _mm_cvtsi128_si32(_mm_packus_epi16(low, low));
    memcpy(bytes, &word, sizeof word);
}

static UPK_INLINE void upk_narrow_f32_load_fields(const char *records, size_t stride,
                                                  __m128 fields[4])
{
    UPK_UNROLL
    for (size_t i = 0; i < 4; i++)
        fields[i] = _mm_loadu_ps((const float *)(records + i * stride));
    _MM_TRANSPOSE4_PS(fields[0], fields[1], fields[2], fields[3]);
}

/* Two floats, and two zeros. */
static UPK_INLINE __m128 upk_sse2_load_pair(const float *pair)
{
    return _mm_castsi128_ps(_mm_loadl_epi64((const __m128i *)(const void *)pair));
}

static UPK_INLINE __m128 upk_narrow_xyz_load(const float *point)
{
    return _mm_movelh_ps(upk_sse2_load_pair(point), _mm_load_ss(point + 2));
}

typedef __m128d upk_narrow_f64;
#define upk_narrow_f64_splat _mm_set1_pd
#define upk_narrow_f64_load _mm_loadu_pd
#define upk_narrow_f64_store _mm_storeu_pd
#define upk_narrow_f64_store_floats(to, a)                                                         \
    _mm_storel_epi64((__m128i *)(void *)(to), _mm_castps_si128(_mm_cvtpd_ps(a)))
#define upk_narrow_f64_add _mm_add_pd
#define upk_narrow_f64_sub _mm_sub_pd
#define upk_narrow_f64_mul _mm_mul_pd
#define upk_narrow_f64_div _mm_div_pd
#define upk_narrow_f64_min _mm_min_pd
#define upk_narrow_f64_max _mm_max_pd
#define upk_narrow_f64_less_equal _mm_cmple_pd
#define upk_narrow_f64_bits(mask) ((uint32_t)_mm_movemask_pd(mask))

static UPK_INLINE void upk_narrow_f64_load_points(const float *const *points, __m128d axes[3])
{
    __m128 xy = _mm_unpacklo_ps(upk_sse2_load_pair(points[0]), upk_sse2_load_pair(points[1]));
    axes[0] = _mm_cvtps_pd(xy);
    axes[1] = _mm_cvtps_pd(_mm_movehl_ps(xy, xy));
    axes[2] = _mm_cvtps_pd(_mm_unpacklo_ps(_mm_load_ss(points[0] + 2), _mm_load_ss(points[1] + 2)));
}

typedef __m128i upk_narrow_ints;
#define upk_narrow_ints_load(from) _mm_loadu_si128((const __m128i *)(const void *)(from))
#define upk_narrow_ints_store(to, a) _mm_storeu_si128((__m128i *)(void *)(to), a)
#define upk_narrow_ints_and _mm_and_si128
#define upk_narrow_ints_or _mm_or_si128
#define upk_narrow_u8_splat(value) _mm_set1_epi8((char)(value))
#define upk_narrow_u8_sub _mm_sub_epi8
#define upk_narrow_u8_sub_saturated _mm_subs_epu8
#define upk_narrow_u8_zero_bits(a)                                                                 \
    ((uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(a, _mm_setzero_si128())))
#define upk_narrow_u32_splat(value) _mm_set1_epi32((int)(value))
#define upk_narrow_u32_truncate _mm_cvttps_epi32
#define upk_narrow_u32_of_mask _mm_castps_si128
#define upk_narrow_u32_shift_left _mm_slli_epi32
#define upk_narrow_u32_equal _mm_cmpeq_epi32
#define upk_narrow_u32_bits(mask) ((uint32_t)_mm_movemask_ps(_mm_castsi128_ps(mask)))
#define upk_narrow_u64_bits(mask) ((uint32_t)_mm_movemask_pd(_mm_castsi128_pd(mask)))

static UPK_INLINE __m128i upk_narrow_u64_equal(__m128i a, __m128i b)
{
    __m128i halves = _mm_cmpeq_epi32(a, b);
    return _mm_and_si128(halves, _mm_shuffle_epi32(halves, _MM_SHUFFLE(2, 3, 0, 1)));
}

#endif
