/* Any bytes as a batch of query lines: one line of error, or a query that the library accepts or
 * refuses by its numbers. */
#include "batch.h"
#include "fuzz.h"

static void check_question(const question *asked)
{
    static const upk_id id = 7;
    const upk_patch patch = {{0, 0, 1, 1}, .ids = {&id}};
    upk_query query = asked->query;
    query.through = false;
    upk_status status = upk_patch_pick(&patch, &(upk_view){1, 1}, &query, fuzz_result);
    REQUIRE(!status || status == UPK_BAD_COORDINATE || status == UPK_BAD_RADIUS);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!size)
        return 0;
    static char line[BATCH_MAX_LINE + 1]; /* allocating it would take most of the time */
    batch_reader batch = {fmemopen((void *)data, size, "rb"), "input", .line = line};
    REQUIRE(batch.file && !upk_result_create(NULL, &fuzz_result));
    question asked = {0};
    failure why;
    bool read;
    while ((read = batch_next(&batch, &asked, &why)) && asked.has_shape)
        check_question(&asked);
    REQUIRE(read || (strstr(why.text, "input: line ") == why.text && !strchr(why.text, '\n')));
    question_clear(&asked);
    fclose(batch.file);
    upk_result_destroy(fuzz_result);
    return 0;
}
