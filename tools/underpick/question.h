/* A query as it is typed: --at, --radius, --rect, --lasso, --all, --elements, --snap and --crease.
 */
#ifndef TOOL_QUESTION_H
#define TOOL_QUESTION_H

#include "words.h"

#include <underpick/query.h>

typedef struct question {
    upk_query query;
    bool has_shape, has_radius;
    upk_vec2 *points; /* owns the query's */
} question;

/* Takes the next option. One that is not about a query is an error. */
bool question_take(question *asked, word_list *words, failure *why);

/* Checks that the options go together, once all are taken. */
bool question_check(const question *asked, failure *why);

/* What the command line says beside --batch holds for every line that does not say otherwise. */
upk_query question_query(const question *asked, const question *command_line);

/* Reads one line of a batch, which it cuts up. A blank line or a comment leaves no shape. */
bool question_parse(question *asked, char *line, failure *why);

/* Leaves it empty. Call it after a failure too. */
void question_clear(question *asked);

#endif
