/* Assertions and fixtures that the tests share. */
#ifndef TESTS_CHECK_H
#define TESTS_CHECK_H

#include <underpick/underpick.h>

#include "common/random.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* A test, named for the sentence that it proves. */
#ifdef __GNUC__
#define TEST(name) static void name(void **state __attribute__((unused)))
#else
#define TEST(name) static void name(void **state)
#endif

#define assert_status(call, wanted)                                                                \
    assert_string_equal(upk_status_text(call), upk_status_text(wanted))
#define assert_ok(call) assert_status(call, UPK_OK)
#define assert_near(value, wanted, tolerance)                                                      \
    check_near(value, wanted, tolerance, __FILE__, __LINE__)
#define assert_vec3(value, x, y, z, tolerance)                                                     \
    check_vec3(value, (upk_vec3){x, y, z}, tolerance, __FILE__, __LINE__)

/* The result holds just these ids, in this order. */
#define assert_ids(result, ...)                                                                    \
    check_ids(result, (const upk_id[]){__VA_ARGS__}, COUNT_OF(((const upk_id[]){__VA_ARGS__})),    \
              __FILE__, __LINE__)
#define assert_miss(result) check_ids(result, NULL, 0, __FILE__, __LINE__)

void check_near(double value, double wanted, double tolerance, const char *file, int line);
void check_vec3(upk_vec3 value, upk_vec3 wanted, double tolerance, const char *file, int line);
void check_ids(const upk_result *result, const upk_id *ids, size_t count, const char *file,
               int line);

/* The hit of a rank, which must exist. */
const upk_hit *hit_at(const upk_result *result, size_t rank);

/* Counts allocations, and fails the one whose number is `fail_at`, from 1. */
typedef struct ledger {
    size_t allocations, bytes, peak_bytes, fail_at;
} ledger;

upk_allocator ledger_allocator(ledger *books);

typedef struct matrix {
    float m[16];
} matrix;

/* Both look down -z. `far_plane` may be INFINITY for a perspective. */
matrix perspective(double degrees, double aspect, double near_plane, double far_plane,
                   upk_clip clip, bool reversed);
matrix orthographic(double width, double height, double near_plane, double far_plane, upk_clip clip,
                    bool reversed);
matrix look_at(upk_vec3 eye, upk_vec3 target);

/* Whether a screen query asks about a pixel, worked out the slow and obvious way, for a view whose
 * window units are pixels. Also gives the hit's offset there. */
bool query_holds(const upk_query *query, int x, int y, double *offset);

/* A point, a radius, a rectangle or a lasso, by `kind` modulo 4. Areas may reach off screen. */
upk_query random_query(uint64_t *seed, int kind, int width, int height, upk_vec2 points[8]);

#ifdef __cplusplus
}
#endif

#endif
