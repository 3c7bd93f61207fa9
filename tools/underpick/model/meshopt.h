/* Decodes a buffer view of EXT_meshopt_compression or KHR_meshopt_compression. */
#ifndef TOOL_MESHOPT_H
#define TOOL_MESHOPT_H

#include "paths.h"

/* In the extension's own terms. */
typedef struct meshopt_stream {
    const char *mode, *filter;
    size_t count, stride;
    bytes packed;
} meshopt_stream;

/* The caller frees the data either way. Of a colour, only the alpha is restored. */
bool meshopt_unpack(const meshopt_stream *stream, bytes *unpacked, failure *why);

/* Version 1 of the attribute codec, which meshoptimizer reads only from its release 0.23 on. The
 * stride is a multiple of 4, up to 256. False if the stream is damaged. */
bool meshopt_unpack_version_1(const meshopt_stream *stream, unsigned char *out);

#endif
