/* Prints answers. */
#ifndef TOOL_REPORT_H
#define TOOL_REPORT_H

#include "model/elements.h"

#include <underpick/result.h>

#include <stdio.h>

/* One line: {"hits": [...]}. */
void report_json(FILE *out, const tool_document *document, const upk_view *view,
                 answer_reader reader);

/* A table for people, or "no hits". */
void report_table(FILE *out, const tool_document *document, const upk_view *view,
                  answer_reader reader);

/* The same two, with an entry for each element or for the place that was snapped to. */
void report_elements_json(FILE *out, const tool_model *model, answer_reader reader);
void report_elements_table(FILE *out, const tool_model *model, answer_reader reader);

/* A number while every JSON reader keeps it whole, and a string of digits from 2^53 on. */
void report_json_id(FILE *out, upk_id id);

/* Sends on what was printed to standard output, and fails if any of it was lost. */
bool report_flush(failure *why);

#endif
