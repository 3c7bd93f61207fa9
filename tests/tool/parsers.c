/* The parts of the tool that read or write text. */
#include "base64.h"
#include "batch.h"
#include "picture.h"
#include "report.h"
#include "text.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static bool parse(question *asked, const char *text, failure *why)
{
    char *line = copy_text(text);
    question_clear(asked);
    bool read = question_parse(asked, line, why);
    free(line);
    return read;
}

static void a_line_gives_its_query(void **state)
{
    (void)state;
    question asked = {0};
    failure why;
    assert_true(parse(&asked, "\t--radius=2 --at -3.5,4e1 --all # the door", &why));
    assert_true(asked.query.at.x == -3.5 && asked.query.at.y == 40 && asked.query.radius == 2);
    assert_true(asked.query.through);
    assert_true(parse(&asked, "--lasso 1,2,3,4,5,6", &why));
    assert_int_equal(asked.query.point_count, 3);
    assert_true(asked.query.points[2].x == 5 && asked.query.points[2].y == 6);
    assert_true(parse(&asked, "  # --at 1,1", &why));
    assert_false(asked.has_shape);
}

static void a_bad_line_is_refused_with_its_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"--at 3,5,4,5", "point for decimals"},
        {"--at nan,1", "finite"},
        {"--at 1e999,1", "finite"},
        {"--at 1,", "X,Y"},
        {"--at --all", "needs a value"},
        {"--at 1,1 --radius -1", "negative"},
        {"--rect 1,1,2,2 --radius 1", "only with --at"},
        {"--at 1,1 --rect 1,1,2,2", "only one"},
        {"--lasso 1,2,3,4", "three or more"},
        {"--all", "needs --at"},
        {"--attic 1,1", "unknown option"},
    };
    question asked = {0};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        failure why;
        assert_false(parse(&asked, cases[i][0], &why));
        assert_int_equal(why.kind, BAD_CALL);
        assert_non_null(strstr(why.text, cases[i][1]));
    }
    question_clear(&asked);
}

static void a_batch_counts_lines_of_every_ending(void **state)
{
    (void)state;
    char text[] = "\xEF\xBB\xBF--at 1,0\r\n\r\n# two\n--at 2,0\r--at 3,0\n--at oops";
    batch_reader batch = {fmemopen(text, strlen(text), "rb"), "clicks"};
    question asked = {0};
    failure why;
    for (int x = 1; x <= 3; x++) {
        assert_true(batch_next(&batch, &asked, &why));
        assert_true(asked.query.at.x == x);
    }
    assert_false(batch_next(&batch, &asked, &why));
    assert_non_null(strstr(why.text, "clicks: line 6: "));
    batch_close(&batch);
}

static void names_stay_text(void **state)
{
    (void)state;
    char printed[128] = "";
    FILE *out = fmemopen(printed, sizeof printed, "w");
    text_print_json(out, "\xC3\xA9\"\\\x1B[2J\xC2\x9B\xE9!\xC0\xAF\xE2\x80\xA8");
    fclose(out);
    assert_string_equal(printed, "\"\xC3\xA9\\\"\\\\\\u001b[2J\\u009b\xEF\xBF\xBD!"
                                 "\xEF\xBF\xBD\xEF\xBF\xBD\\u2028\"");
}

static void an_id_that_a_double_would_round_is_a_string(void **state)
{
    (void)state;
    char printed[64] = "";
    FILE *out = fmemopen(printed, sizeof printed, "w");
    report_json_id(out, ((upk_id)1 << 53) - 1);
    report_json_id(out, UPK_BLOCKER - 1);
    fclose(out);
    assert_string_equal(printed, "9007199254740991\"18446744073709551614\"");
}

static void base64_skips_spaces_and_refuses_strays(void **state)
{
    (void)state;
    bytes decoded;
    assert_true(base64_decode(" cGlj\r\nay8+/w== ", &decoded));
    assert_int_equal(decoded.size, 7);
    assert_memory_equal(decoded.data, "pick/>\xFF", 7);
    free(decoded.data);
    assert_false(base64_decode("cG*j", &decoded));
    free(decoded.data);
}

static void a_thousand_ids_get_a_thousand_colours(void **state)
{
    (void)state;
    uint8_t colors[1000][3];
    for (size_t i = 0; i < 1000; i++) {
        picture_color(i + 1, colors[i]);
        for (size_t other = 0; other < i; other++)
            assert_true(memcmp(colors[i], colors[other], 3) != 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_gives_its_query),
        cmocka_unit_test(a_bad_line_is_refused_with_its_cause),
        cmocka_unit_test(a_batch_counts_lines_of_every_ending),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(an_id_that_a_double_would_round_is_a_string),
        cmocka_unit_test(base64_skips_spaces_and_refuses_strays),
        cmocka_unit_test(a_thousand_ids_get_a_thousand_colours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
