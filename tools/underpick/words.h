/* Reads `--name value` and `--name=value` from the words of a command line or of a batch line. */
#ifndef TOOL_WORDS_H
#define TOOL_WORDS_H

#include "failure.h"

typedef struct word_list {
    char *const *next, *const *end;
    const char *option;   /* the one that words_take last matched */
    const char *attached; /* its value, if that came after an equals sign */
} word_list;

/* Steps over the next word if it is this option, which has a value. */
bool words_take(word_list *words, const char *option);

/* The same for an option that has none. */
bool words_take_flag(word_list *words, const char *option);

/* The value of the option just taken. It may begin with a minus sign. */
bool words_text(word_list *words, const char **text, failure *why);

/* The same, as exactly `count` numbers. `form` names them for the user, such as "X,Y". */
bool words_numbers(word_list *words, const char *form, double *numbers, size_t count, failure *why);

/* Exactly `count` finite decimal numbers between commas. */
bool parse_numbers(const char *text, double *numbers, size_t count);

#endif
