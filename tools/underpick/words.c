#include "words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool words_take(word_list *words, const char *option)
{
    const char *word = *words->next;
    size_t length = strlen(option);
    if (strncmp(word, option, length) != 0 || (word[length] && word[length] != '='))
        return false;
    words->option = option;
    words->attached = word[length] ? word + length + 1 : NULL;
    words->next++;
    return true;
}

bool words_take_flag(word_list *words, const char *option)
{
    return !strcmp(*words->next, option) && words_take(words, option);
}

bool words_text(word_list *words, const char **text, failure *why)
{
    if (!words->attached && (words->next == words->end || !strncmp(*words->next, "--", 2)))
        return FAIL(why, BAD_CALL, "%s needs a value", words->option);
    *text = words->attached ? words->attached : *words->next++;
    return true;
}

bool words_numbers(word_list *words, const char *form, double *numbers, size_t count, failure *why)
{
    const char *text;
    if (!words_text(words, &text, why))
        return false;
    return parse_numbers(text, numbers, count) ||
           FAIL(why, BAD_CALL, "%s takes %s (finite, with a point for decimals), not '%.80s'",
                words->option, form, text);
}

/* The tool never calls setlocale, so strtod reads a point whatever the user's language. */
bool parse_numbers(const char *text, double *numbers, size_t count)
{
    if (text[strspn(text, "0123456789+-.eE, ")])
        return false;
    for (size_t i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        if (end == text || !(fabs(numbers[i]) <= 1e30))
            return false;
        end += strspn(end, " ");
        if (*end != (i + 1 < count ? ',' : '\0'))
            return false;
        text = end + 1;
    }
    return true;
}
