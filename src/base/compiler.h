/* What the library asks of a compiler beyond C11. */
#ifndef UPK_BASE_COMPILER_H
#define UPK_BASE_COMPILER_H

/* No fused multiply-adds, whatever the build's defaults. Two triangles must get exactly opposite
 * values of a * b - c * d for the edge that they share, or rays slip between them, and fusing
 * rounds only one of the products. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

/* UPK_INLINE forces inlining, which specialises a function for the constants of each call. Never
 * take the address of such a function: GCC refuses to compile a call through the pointer at -Og.
 * UPK_UNROLL goes before a loop of a few iterations. */
#if defined(__GNUC__) || defined(__clang__)
#define UPK_INLINE inline __attribute__((always_inline))
#define UPK_OUT_OF_LINE __attribute__((noinline))
#define UPK_PREFETCH(address) __builtin_prefetch(address)
#elif defined(_MSC_VER)
#define UPK_INLINE __forceinline
#define UPK_OUT_OF_LINE __declspec(noinline)
#define UPK_PREFETCH(address) (void)(address)
#else
#define UPK_INLINE inline
#define UPK_OUT_OF_LINE
#define UPK_PREFETCH(address) (void)(address)
#endif

/* WebAssembly has no prefetch, but a load whose value goes unused does much the same. So here the
 * address must be readable. */
#if defined(__wasm__)
#define UPK_PREFETCH_READABLE(address) (void)*(const volatile char *)(address)
#else
#define UPK_PREFETCH_READABLE(address) UPK_PREFETCH(address)
#endif

/* The address is computed as an integer, because it may lie outside the array. */
/* NOLINTNEXTLINE(performance-no-int-to-ptr) */
#define UPK_PREFETCH_BEYOND(at, bytes) UPK_PREFETCH((const void *)((uintptr_t)(at) + (bytes)))

/* Prefetches a page ahead in a pass through a large array, since the hardware's prefetcher stops at
 * each page boundary. */
#define UPK_PREFETCH_AHEAD(at) UPK_PREFETCH_BEYOND(at, 4096)

#if defined(__GNUC__) && !defined(__clang__)
#define UPK_UNROLL _Pragma("GCC unroll 8")
#elif defined(UPK_FORCE_UNROLL) /* for a small build by Clang with -fno-unroll-loops */
#define UPK_UNROLL _Pragma("clang loop unroll(full)")
#else
#define UPK_UNROLL /* Clang unrolls without being told */
#endif

#endif
