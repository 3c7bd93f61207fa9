/* A file of queries, one a line. */
#ifndef TOOL_BATCH_H
#define TOOL_BATCH_H

#include "question.h"

#include <stdio.h>

#define BATCH_MAX_LINE (8 << 20)

typedef struct batch_reader {
    FILE *file;
    const char *name;
    size_t line_number;
    char *line;
    bool after_return; /* the last line ended in CR, so an LF may belong to it */
} batch_reader;

/* "-" is standard input. */
bool batch_open(batch_reader *batch, const char *path, failure *why);
void batch_close(batch_reader *batch);

/* Replaces `asked` with the next query, which has no shape at the end of the file. It reads no
 * further than that line, so a pipe gets each answer before it sends the next query. */
bool batch_next(batch_reader *batch, question *asked, failure *why);

/* Says that a failure belongs to the line last read. */
void batch_locate(const batch_reader *batch, failure *why);

#endif
