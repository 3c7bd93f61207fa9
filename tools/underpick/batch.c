#include "batch.h"

#include "text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool batch_open(batch_reader *batch, const char *path, failure *why)
{
    bool piped = !strcmp(path, "-");
    *batch = (batch_reader){piped ? stdin : fopen(path, "rb"), piped ? "standard input" : path};
    return batch->file || FAIL(why, BAD_FILE, "%s: %s", path, strerror(errno));
}

void batch_close(batch_reader *batch)
{
    if (batch->file && batch->file != stdin)
        fclose(batch->file);
    free(batch->line);
    *batch = (batch_reader){0};
}

static bool read_line(batch_reader *batch, failure *why)
{
    if (!batch->line)
        batch->line = allocate(BATCH_MAX_LINE + 1, 1);
    batch->line_number++;
    size_t length = 0;
    int c = getc(batch->file);
    if (c == '\n' && batch->after_return)
        c = getc(batch->file);
    for (; c != EOF && c != '\n' && c != '\r'; c = getc(batch->file)) {
        if (!c)
            return FAIL(why, BAD_FILE, "a zero byte; save the batch as UTF-8 text, not UTF-16");
        if (length == BATCH_MAX_LINE)
            return FAIL(why, BAD_FILE, "the line is longer than %d MB", BATCH_MAX_LINE >> 20);
        batch->line[length++] = (char)c;
    }
    batch->line[length] = '\0';
    batch->after_return = c == '\r';
    return !ferror(batch->file) || FAIL(why, BAD_FILE, "%s", strerror(errno));
}

bool batch_next(batch_reader *batch, question *asked, failure *why)
{
    question_clear(asked);
    while (!asked->has_shape && !feof(batch->file)) {
        /* Any line may start with a byte-order mark, because files get joined. */
        if (!read_line(batch, why) ||
            !question_parse(asked, batch->line + text_bom_size(batch->line, 3), why)) {
            batch_locate(batch, why);
            return false;
        }
    }
    return true;
}

void batch_locate(const batch_reader *batch, failure *why)
{
    char line[32];
    snprintf(line, sizeof line, "line %zu", batch->line_number);
    failure_locate(why, line);
    failure_locate(why, batch->name);
}
