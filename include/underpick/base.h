/* Ids, small value types and the allocator.
 *
 * Two words recur in these headers. An *object* is anything in the application's world that has an
 * id. A *method* is one way of picking: a scene, sprites, a grid or a GPU back end.
 *
 * Rules that hold in every header:
 * - A zero in a descriptor means the default, so a designated initialiser need only name what
 *   differs. Descriptors are read during the call and not kept, unless a comment says otherwise.
 * - A call that fails returns a status and changes nothing, except that a failed pick empties its
 *   result. Nothing aborts or prints.
 * - Whatever a create call makes may be used by one writing thread or by many reading threads at a
 *   time. A call only reads what it takes through a const pointer, and may write anything else.
 *   There is no global state.
 * - Only calls with `wait` in their name wait for the GPU, unless upk_gl_info says otherwise.
 * - The caller owns whatever a create call makes. Every destroy call accepts NULL. */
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

/* The application's name for an object. Parts that share an id count as one object. Any value can
 * be picked, except for the two below. */
typedef uint64_t upk_id;

/* No object. Anything with this id is ignored: picks pass through it. */
#define UPK_NONE ((upk_id)0)

/* Anything with this id is a *blocker*: it hides what is behind it, but is never picked. */
#define UPK_BLOCKER (~(upk_id)0)

/* The next three functions are inline. The library also exports them, for language bindings. */
#ifndef UPK_INLINE_API
#define UPK_INLINE_API static inline
#endif

/* Packs a (model, instance) pair into an id. (0, 0) is a valid pair. Avoid model 0xFFFFFFFF with
 * instance 0xFFFFFFFE or 0xFFFFFFFF, which give UPK_BLOCKER and UPK_NONE. */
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

/* A rectangle of whole pixels. (x, y) is its top left pixel, and y grows downwards. */
typedef struct upk_irect {
    int x, y, width, height;
} upk_irect;

/* Custom memory allocation. The struct is copied by whatever is created with it. All zeros, or a
 * NULL pointer to the struct, means malloc and free. */
typedef struct upk_allocator {
    /* Returns NULL on failure. `size` is above 0 and `alignment` is a power of two up to 64. */
    void *(*allocate)(void *user, size_t size, size_t alignment);
    /* `size` is the size that was passed to `allocate`. May be NULL, as for an arena. */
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
