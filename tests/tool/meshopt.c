/* Streams from meshoptimizer's encoder, in each mode and with each filter. */
#include "model/meshopt.h"
#include "base64.h"

#include <math.h>
#include <meshoptimizer.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static unsigned char packed[1024];

static void unpack(meshopt_stream stream, void *out)
{
    bytes unpacked;
    failure why;
    if (!meshopt_unpack(&stream, &unpacked, &why))
        fail_msg("%s", why.text);
    memcpy(out, unpacked.data, unpacked.size);
    free(unpacked.data);
}

static void assert_refused(meshopt_stream stream, const char *cause)
{
    bytes unpacked = {0};
    failure why;
    assert_false(meshopt_unpack(&stream, &unpacked, &why));
    assert_non_null(strstr(why.text, cause));
    free(unpacked.data);
}

static meshopt_stream attributes(const char *filter, const void *data, size_t count, size_t stride)
{
    size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, data, count, stride);
    return (meshopt_stream){"ATTRIBUTES", filter, count, stride, {packed, size}};
}

static void indices_come_back_as_triangles_or_as_a_sequence(void **state)
{
    (void)state;
    const unsigned given[] = {0, 1, 2, 5, 4, 3};
    uint16_t narrow[6];
    uint32_t wide[6];
    size_t size = meshopt_encodeIndexBuffer(packed, sizeof packed, given, 3);
    unpack((meshopt_stream){"TRIANGLES", "", 3, 2, {packed, size}}, narrow);
    assert_memory_equal(narrow, ((uint16_t[]){0, 1, 2}), sizeof(uint16_t[3]));
    size = meshopt_encodeIndexSequence(packed, sizeof packed, given, 6);
    unpack((meshopt_stream){"INDICES", "NONE", 6, 4, {packed, size}}, wide);
    assert_memory_equal(wide, given, sizeof wide);
}

static void each_filter_is_undone(void **state)
{
    (void)state;
    const float unit[4] = {0.6F, 0, -0.8F, 0};
    int16_t stored[8], shorts[4];
    float floats[4];
    meshopt_encodeFilterOct(stored, 1, 8, 16, unit);
    unpack(attributes("OCTAHEDRAL", stored, 1, 8), shorts);
    for (size_t i = 0; i < 3; i++)
        assert_true(fabs(shorts[i] / 32767.0 - unit[i]) < 1e-3);
    meshopt_encodeFilterQuat(stored, 1, 8, 16, unit);
    unpack(attributes("QUATERNION", stored, 1, 8), shorts);
    assert_true(fabs(shorts[0] * 0.6 - shorts[2] * 0.8) > 32760);
    meshopt_encodeFilterExp(stored, 1, 16, 20, unit);
    unpack(attributes("EXPONENTIAL", stored, 1, 16), floats);
    for (size_t i = 0; i < 4; i++)
        assert_true(fabsf(floats[i] - unit[i]) < 1e-4);

    /* Alphas of 0, a half and 1, in five bits under a marking sixth. */
    uint8_t colors[3][4] = {{[3] = 32}, {[3] = 48}, {[3] = 63}};
    unpack(attributes("COLOR", colors, 3, 4), colors);
    assert_memory_equal(((uint8_t[]){colors[0][3], colors[1][3], colors[2][3]}),
                        ((uint8_t[]){0, 130, 255}), 3);
}

/* What meshoptimizer 1.3 makes of the elements below: two blocks, with each kind of plane and of
 * difference. */
static const char version_1[] =
    "oWGZpqgAAAAAAAECAQECAgEBAgIBAQICAQECAgEBAgIBAQICAQECAgEBAgIBAQICAQECAgEBAgIBAQICAQECAgEBAgIB"
    "AQICQBAEQQwAZGMwAMjHwADT1AADb3AADAsMVVVVVTV1dXUGBgYGdXV1dQYGBgZ1dXV1BgYGBnV1dXUGBgYGdXV1dQYG"
    "BgZ1dXV1BgYGBnV1dXUGBgYGdXV1dQYGBgZ1dXV1BgYGBnV1dXUGBgYGdXV1dQYGBgZ1dXV1BgYGBnV1dXUGBgYGdXV1"
    "dQYGBgZ1dXV1BgYGBnV1dXUGBgYGqqqqqgZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZm"
    "ZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZm"
    "ZmZmZmZmZmZmZmZmZmZmqqqqqgmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZ"
    "mZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZ"
    "mZmZmZmZmZmZqKqqqgBRAQMBcBAwHxAxcTEP8TFxMeMXIeMPYS8hYuNi4mIP4mLiYvJi1j4PUvJeNfJfU9cPDw/TX1PX"
    "xT1PTQ8PQ8XHxMXExMTExMTE1MT01A+8XHxb1PW9fQ+19b19p9ttpw+ta+Wup66mrqaupq62rpp6nraa+babn5sPD5eb"
    "n5uJeYuJD4+Ji4iJiIiIDwUAAAD+/0rejQaa0T1W6oESpsUxYh8A9nUeslnru66rAgAAAAEGAQEGBgYGCQkJCQgICAgA"
    "St6NAAAAAAAAAAD6AOgDAAAAQAAAAAAAASIA";

static void version_1_gives_the_elements_back_and_is_refused_if_cut_anywhere(void **state)
{
    (void)state;
    static uint32_t elements[260][4];
    meshopt_stream stream = {"ATTRIBUTES", "", 260, 16};
    assert_true(base64_decode(version_1, &stream.packed));
    unpack(stream, elements);
    for (uint32_t i = 0; i < 260; i++) {
        const uint32_t want[] = {(i >> 3) + ((i % 50 ? 0 : i) << 8) + ((i * 3 & 3) << 24),
                                 i * 3 + 250 + ((1000 - i * 5) << 16),
                                 ((i * i >> 6 & 15) << 6) + 0x40000000,
                                 i < 20 || i > 255 ? i * i * 37 & 255 : 0};
        assert_memory_equal(elements[i], want, sizeof want);
    }
    while (stream.packed.size--)
        assert_refused(stream, "damaged");
    free(stream.packed.data);
}

static void what_the_extension_does_not_allow_is_refused(void **state)
{
    (void)state;
    const uint8_t zeros[12] = {0};
    assert_refused(attributes("BLUR", zeros, 1, 4), "no filter 'BLUR'");
    assert_refused(attributes("QUATERNION", zeros, 1, 12), "a stride of 12");
    assert_refused((meshopt_stream){"ATTRIBUTES", "", 1, 6}, "no mode");
    assert_refused((meshopt_stream){"TRIANGLES", "", 4, 2}, "no mode");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(indices_come_back_as_triangles_or_as_a_sequence),
        cmocka_unit_test(each_filter_is_undone),
        cmocka_unit_test(version_1_gives_the_elements_back_and_is_refused_if_cut_anywhere),
        cmocka_unit_test(what_the_extension_does_not_allow_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
