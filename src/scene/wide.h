/* Corners of four triangles at a time, for the AVX2 kernels. */
#ifndef UPK_SCENE_WIDE_H
#define UPK_SCENE_WIDE_H

#include "base/cpu.h"
#include "base/maths.h"

#ifdef UPK_AVX2
/* One corner of triangles `first` to `first` + 3, as x, y and z. The last triangle is repeated past
 * the end. Nothing beyond a vertex's three floats is read, since the memory is borrowed. */
UPK_AVX2 static UPK_INLINE void upk_load_corners_4(const float *corners[][3], uint32_t first,
                                                   uint32_t count, int corner, __m256d xyz[3])
{
    const float *a = corners[first][corner], *b = corners[UPK_MIN(first + 1, count - 1)][corner];
    const float *c = corners[UPK_MIN(first + 2, count - 1)][corner],
                *d = corners[UPK_MIN(first + 3, count - 1)][corner];
    __m128 ab = _mm_castsi128_ps(_mm_unpacklo_epi64(_mm_loadl_epi64((const __m128i *)a),
                                                    _mm_loadl_epi64((const __m128i *)b)));
    __m128 cd = _mm_castsi128_ps(_mm_unpacklo_epi64(_mm_loadl_epi64((const __m128i *)c),
                                                    _mm_loadl_epi64((const __m128i *)d)));
    xyz[0] = _mm256_cvtps_pd(_mm_shuffle_ps(ab, cd, 0x88));
    xyz[1] = _mm256_cvtps_pd(_mm_shuffle_ps(ab, cd, 0xDD));
    xyz[2] = _mm256_cvtps_pd(_mm_setr_ps(a[2], b[2], c[2], d[2]));
}

/* upk_row_at, with the same rounding. */
UPK_AVX2 static UPK_INLINE __m256d upk_row_at_4(const upk_row *row, const __m256d xyz[3])
{
    __m256d sum = _mm256_add_pd(_mm256_mul_pd(_mm256_set1_pd(row->n.x), xyz[0]),
                                _mm256_mul_pd(_mm256_set1_pd(row->n.y), xyz[1]));
    sum = _mm256_add_pd(sum, _mm256_mul_pd(_mm256_set1_pd(row->n.z), xyz[2]));
    return _mm256_add_pd(sum, _mm256_set1_pd(row->d));
}
#endif

#endif
