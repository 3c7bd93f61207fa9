#include "model/meshopt.h"

#include <meshoptimizer.h>
#include <string.h>

#define VERSION_1 0xA1

/* The highest bit that is set in an alpha marks how many it has below. */
static void filter_alpha(void *colors, size_t count, size_t stride)
{
    size_t size = stride / 4;
    unsigned greatest = size == 1 ? 0xFF : 0xFFFF;
    for (size_t i = 0; i < count; i++) {
        unsigned char *at = (unsigned char *)colors + i * stride + 3 * size;
        unsigned stored = size == 1 ? at[0] : at[0] | (unsigned)at[1] << 8, range = 1;
        while (range < stored)
            range = 2 * range + 1;
        unsigned alpha = (stored & range >> 1) << 1 | (stored & 1);
        alpha = (alpha * greatest + range / 2) / range;
        for (size_t b = 0; b < size; b++)
            at[b] = (unsigned char)(alpha >> 8 * b);
    }
}

static bool apply_filter(const meshopt_stream *stream, void *data, failure *why)
{
    static const struct {
        const char *name;
        size_t least, most; /* of the stride */
        void (*apply)(void *data, size_t count, size_t stride);
    } filters[] = {{"OCTAHEDRAL", 4, 8, meshopt_decodeFilterOct},
                   {"QUATERNION", 8, 8, meshopt_decodeFilterQuat},
                   {"EXPONENTIAL", 4, 256, meshopt_decodeFilterExp},
                   {"COLOR", 4, 8, filter_alpha}};
    if (!*stream->filter || !strcmp(stream->filter, "NONE"))
        return true;
    for (size_t i = 0; i < sizeof filters / sizeof *filters; i++)
        if (!strcmp(stream->filter, filters[i].name) && stream->stride >= filters[i].least &&
            stream->stride <= filters[i].most) {
            filters[i].apply(data, stream->count, stream->stride);
            return true;
        }
    return FAIL(why, BAD_FILE, "meshopt has no filter '%.40s' for a stride of %zu", stream->filter,
                stream->stride);
}

bool meshopt_unpack(const meshopt_stream *stream, bytes *unpacked, failure *why)
{
    size_t count = stream->count, stride = stream->stride;
    bytes in = stream->packed;
    bool indexes = stride == 2 || stride == 4, attributes = !strcmp(stream->mode, "ATTRIBUTES");
    int (*decode)(void *, size_t, size_t, const unsigned char *, size_t);
    if (attributes && stride && stride <= 256 && stride % 4 == 0)
        decode = meshopt_decodeVertexBuffer;
    else if (!strcmp(stream->mode, "TRIANGLES") && indexes && count % 3 == 0)
        decode = meshopt_decodeIndexBuffer;
    else if (!strcmp(stream->mode, "INDICES") && indexes)
        decode = meshopt_decodeIndexSequence;
    else
        return FAIL(why, BAD_FILE, "meshopt has no mode '%.40s' for %zu elements of %zu bytes",
                    stream->mode, count, stride);

    *unpacked = (bytes){allocate(count, stride), count * stride};
    if (attributes && in.size && in.data[0] == VERSION_1
            ? !meshopt_unpack_version_1(stream, unpacked->data)
            : decode(unpacked->data, count, stride, in.data, in.size) != 0)
        return FAIL(why, BAD_FILE, "its meshopt data is damaged");
    return !attributes || apply_filter(stream, unpacked->data, why);
}
