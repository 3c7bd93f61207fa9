/* tinyobjloader's parser in double precision, for C. */
#ifndef TOOL_BRIDGE_TINYOBJ_H
#define TOOL_BRIDGE_TINYOBJ_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The parser asks for one statement at a time, and reports on it before it asks for the next. */
typedef struct tinyobj_calls {
    /* A statement that ends in a line feed, or NULL to stop. */
    char *(*next)(void *user, size_t *length);
    void (*vertex)(void *user, double x, double y, double z, double w);
    void (*uv)(void *user, double u, double v);
    /* For each corner of a face, with the file's own numbers: 0 where there is none. */
    void (*corner)(void *user, int vertex, int uv);
    void *user;
} tinyobj_calls;

void tinyobj_parse(tinyobj_calls calls);

#ifdef __cplusplus
}
#endif

#endif
