#include "map/attributes.h"

#include "words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

double attribute_number(const tree_element *element, const char *name, double absent)
{
    const char *text = tree_text(element, name);
    double number;
    if (text && parse_numbers(text, &number, 1) && fabs(number) <= ATTRIBUTE_MAX)
        return number;
    if (text)
        tree_fail(element, "%s must be a number up to %d, with a point for decimals, not '%.80s'",
                  name, ATTRIBUTE_MAX, text);
    return absent;
}

double attribute_opacity(const tree_element *element, double absent)
{
    return fmin(fmax(attribute_number(element, "opacity", absent), 0), 1);
}

static double whole(const tree_element *element, const char *name, double least, double most)
{
    const char *text = tree_text(element, name);
    double number = 0;
    if ((!text || parse_numbers(text, &number, 1)) && number == floor(number) && number >= least &&
        number <= most)
        return number;
    tree_fail(element, "%s of the %s must be a whole number from %.0f to %.0f, not '%.80s'", name,
              element->name, least, most, text ? text : "");
    return fmax(least, 0);
}

int attribute_within(const tree_element *element, const char *name, int least, int most)
{
    return (int)whole(element, name, least, most);
}

int attribute_integer(const tree_element *element, const char *name)
{
    return attribute_within(element, name, -ATTRIBUTE_MAX, ATTRIBUTE_MAX);
}

uint32_t attribute_gid(const tree_element *element)
{
    return (uint32_t)whole(element, "gid", 0, UINT32_MAX);
}

int attribute_choice(const tree_element *element, const char *name, const char *const *words)
{
    const char *text = tree_text(element, name);
    for (int i = 0; words[i]; i++)
        if (!text || !strcmp(text, words[i]))
            return i;
    tree_fail(element, "the %s '%.80s' is not supported", name, text);
    return 0;
}

bool attribute_color(const tree_element *element, const char *name, uint8_t rgba[4])
{
    const char *text = tree_text(element, name);
    if (!text)
        return false;
    const char *digits = text + (*text == '#');
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[count] || (count != 6 && count != 8)) {
        tree_fail(element, "%s must be #RRGGBB or #AARRGGBB, not '%.80s'", name, text);
        return false;
    }
    unsigned long argb = strtoul(digits, NULL, 16) | (count == 6 ? 0xFF000000U : 0);
    memcpy(rgba,
           (uint8_t[]){(uint8_t)(argb >> 16), (uint8_t)(argb >> 8), (uint8_t)argb,
                       (uint8_t)(argb >> 24)},
           4);
    return true;
}
