/* Asks the processor whether it has AVX2. __builtin_cpu_supports would do, but it needs a run-time
 * library that clang-cl and `zig cc` do not link. */
#include "simd/simd.h"

#ifdef UPK_SIMD_AVX2

#if defined(__GNUC__) || defined(__clang__)
#define STORE_FEATURES(word, value) __atomic_store_n(word, value, __ATOMIC_RELAXED)

/* Gives the results in the order eax, ebx, ecx, edx. */
static void ask_cpuid(int leaf, int registers[4])
{
    int a, b, c, d;
    __asm__ volatile("cpuid" : "=a"(a), "=b"(b), "=c"(c), "=d"(d) : "a"(leaf), "c"(0));
    memcpy(registers, (int[4]){a, b, c, d}, sizeof(int[4]));
}

static uint32_t saved_register_sets(void)
{
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#else
#define STORE_FEATURES(word, value) __iso_volatile_store32(word, value)
#define ask_cpuid(leaf, registers) __cpuidex(registers, leaf, 0)
#define saved_register_sets() _xgetbv(0)
#endif

int upk_cpu_features;

static bool detect_avx2(void)
{
    const int fma_osxsave_avx = 1 << 12 | 1 << 27 | 1 << 28,
              bmi_avx2_bmi2 = 1 << 3 | 1 << 5 | 1 << 8;
    const uint32_t xmm_ymm = 6;
    int highest[4], basic[4], extended[4];
    ask_cpuid(0, highest);
    if (highest[0] < 7)
        return false;
    ask_cpuid(1, basic);
    ask_cpuid(7, extended);
    return (basic[2] & fma_osxsave_avx) == fma_osxsave_avx &&
           (extended[1] & bmi_avx2_bmi2) == bmi_avx2_bmi2 &&
           (saved_register_sets() & xmm_ymm) == xmm_ymm;
}

int upk_detect_features(void)
{
    int features = UPK_FEATURES_KNOWN | (detect_avx2() ? UPK_FEATURE_AVX2 : 0);
    STORE_FEATURES(&upk_cpu_features, features);
    return features;
}

#endif
