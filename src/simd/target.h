/* Chooses the instruction sets to compile for. To test one alone, define UPK_NARROW, which leaves
 * AVX2 out, or UPK_PORTABLE for plain C. */
#ifndef UPK_SIMD_TARGET_H
#define UPK_SIMD_TARGET_H

#include "base/maths.h"

#include <string.h>

#if defined(UPK_PORTABLE)
#define UPK_SIMD_PLAIN
#elif defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC)) ||                            \
    (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#define UPK_SIMD_SSE2
#elif defined(__aarch64__) || defined(_M_ARM64) || defined(_M_ARM64EC)
#define UPK_SIMD_NEON
#elif defined(__wasm_simd128__)
#define UPK_SIMD_WASM
#else
#define UPK_SIMD_PLAIN
#endif

/* GCC for Windows keeps the stack aligned to only 16 bytes, and yet spills AVX values to it with
 * moves that need 32 (its bug 54412). So it gets the narrow kernels alone. */
#if defined(UPK_SIMD_SSE2) && (defined(__x86_64__) || defined(_M_X64)) && !defined(UPK_NARROW) &&  \
    (defined(__clang__) || !(defined(__MINGW32__) || defined(__CYGWIN__)))
#define UPK_SIMD_AVX2
#endif

#endif
