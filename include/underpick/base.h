/* Ids, small value types and the allocator.
 *
 * Rules that hold in every header:
 * - A zero in a descriptor means the default, so designated initialisers need name only what
 *   differs. Descriptors are read during the call and not kept, unless a comment says otherwise.
 * - A call that fails returns a status and leaves its object as it was, except that a failed pick
 *   empties its result. Nothing aborts or prints.
 * - An object takes one writer or many readers at a time. A call reads an object that it takes
 *   through a const pointer, and writes any other. There is no global state.
 * - Only calls with `wait` in their name wait for the GPU, unless upk_gl_info says otherwise.
 * - Every destroy call accepts NULL. */
#ifndef UPK_BASE_H
#define UPK_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef UPK_API
#if defined(_WIN32) && defined(UPK_EXPORTS)
#define UPK_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define UPK_API __attribute__((visibility("default")))
#else
#define UPK_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The application's name for a thing. Parts that share an id are one thing. The id also gives the
 * role: any value but the two below is pickable. */
typedef uint64_t upk_id;

/* Nothing. What has this id is ignored: picks pass through it. */
#define UPK_NONE ((upk_id)0)

/* What has this id hides what is behind it, and is no answer itself. */
#define UPK_BLOCKER (~(upk_id)0)

/* The next three calls are inline. The library also exports them, for bindings. */
#ifndef UPK_INLINE_API
#define UPK_INLINE_API static inline
#endif

/* Packs a (model, instance) pair. (0, 0) is a valid pair. With model 0xFFFFFFFF, the last two
 * instances are UPK_BLOCKER and UPK_NONE. */
UPK_INLINE_API upk_id upk_id_pair(uint32_t model, uint32_t instance);

/* The model and the instance that upk_id_pair packed. */
UPK_INLINE_API uint32_t upk_id_model(upk_id id);
UPK_INLINE_API uint32_t upk_id_instance(upk_id id);

typedef struct upk_vec2 {
    double x, y;
} upk_vec2;

typedef struct upk_vec3 {
    double x, y, z;
} upk_vec3;

/* A block of whole pixels. (x, y) is its top left one, and y grows downwards. */
typedef struct upk_irect {
    int x, y, width, height;
} upk_irect;

/* Where an object gets its memory. The object keeps a copy of this struct. All zero, or a NULL
 * pointer to one, means malloc and free. */
typedef struct upk_allocator {
    /* Returns NULL on failure. `size` is above 0 and `alignment` is a power of two up to 64. */
    void *(*allocate)(void *user, size_t size, size_t alignment);
    /* `size` is what was asked of allocate. May be NULL, as for an arena. */
    void (*release)(void *user, void *memory, size_t size);
    void *user;
} upk_allocator;

UPK_INLINE_API upk_id upk_id_pair(uint32_t model, uint32_t instance)
{
    return ((upk_id)model << 32 | instance) + 1;
}

UPK_INLINE_API uint32_t upk_id_model(upk_id id)
{
    return (uint32_t)((id - 1) >> 32);
}

UPK_INLINE_API uint32_t upk_id_instance(upk_id id)
{
    return (uint32_t)(id - 1);
}

#undef UPK_INLINE_API

#ifdef __cplusplus
}
#endif

#endif
