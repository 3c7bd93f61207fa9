/* What the tests use of cmocka, which Debian does not build for WebAssembly. The first failure ends
 * the program. An assertion that is not here fails to link. */
#include "tests/support/check.h"

#include <stdio.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the names are cmocka's. */

void print_error(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vfprintf(stderr, format, args);
    va_end(args);
}

void _fail(const char *file, int line)
{
    print_error("%s:%d: failed\n", file, line);
    abort();
}

#define REQUIRE(holds, ...)                                                                        \
    do {                                                                                           \
        if (!(holds)) {                                                                            \
            print_error(__VA_ARGS__);                                                              \
            _fail(file, line);                                                                     \
        }                                                                                          \
    } while (0)

void _assert_true(uintmax_t result, const char *expression, const char *file, int line)
{
    REQUIRE(result, "%s\n", expression);
}

void _assert_int_equal(uintmax_t a, uintmax_t b, const char *file, int line)
{
    REQUIRE(a == b, "%#jx != %#jx\n", a, b);
}

void _assert_int_not_equal(uintmax_t a, uintmax_t b, const char *file, int line)
{
    REQUIRE(a != b, "both are %#jx\n", a);
}

void _assert_in_range(uintmax_t value, uintmax_t minimum, uintmax_t maximum, const char *file,
                      int line)
{
    REQUIRE(value >= minimum && value <= maximum, "%ju is not from %ju to %ju\n", value, minimum,
            maximum);
}

void _assert_string_equal(const char *a, const char *b, const char *file, int line)
{
    REQUIRE(strcmp(a, b) == 0, "\"%s\" != \"%s\"\n", a, b);
}

void _assert_string_not_equal(const char *a, const char *b, const char *file, int line)
{
    REQUIRE(strcmp(a, b) != 0, "both are \"%s\"\n", a);
}

void _assert_memory_equal(const void *a, const void *b, size_t size, const char *file, int line)
{
    REQUIRE(memcmp(a, b, size) == 0, "the %zu bytes differ\n", size);
}

void *_test_calloc(size_t number_of_elements, size_t size, const char *file, int line)
{
    void *memory = calloc(number_of_elements, size);
    REQUIRE(memory, "out of memory\n");
    return memory;
}

void _test_free(void *ptr, const char *file, int line)
{
    (void)file, (void)line;
    free(ptr);
}

static void run_fixture(CMFixtureFunction fixture, void **state)
{
    if (fixture)
        assert_int_equal(fixture(state), 0);
}

int _cmocka_run_group_tests(const char *group_name, const struct CMUnitTest *tests,
                            size_t num_tests, CMFixtureFunction group_setup,
                            CMFixtureFunction group_teardown)
{
    void *group_state = NULL;
    run_fixture(group_setup, &group_state);
    for (const struct CMUnitTest *test = tests; test < tests + num_tests; test++) {
        /* This build has no threads. */
        if (strstr(test->name, "threads"))
            continue;
        printf("run: %s\n", test->name);
        void *state = group_state ? group_state : test->initial_state;
        run_fixture(test->setup_func, &state);
        test->test_func(&state);
        run_fixture(test->teardown_func, &state);
    }
    run_fixture(group_teardown, &group_state);
    printf("passed: %s\n", group_name);
    return 0;
}

/* NOLINTEND(bugprone-reserved-identifier) */
