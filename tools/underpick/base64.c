#include "base64.h"

#include <string.h>

bool base64_decode(const char *text, bytes *decoded)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    *decoded = (bytes){allocate(strlen(text) / 4 + 1, 3)};
    unsigned bits = 0, count = 0;
    for (; *(text += strspn(text, " \t\r\n")) && *text != '='; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit)
            return false;
        bits = bits << 6 | (unsigned)(digit - digits);
        count += 6;
        if (count >= 8) {
            count -= 8;
            decoded->data[decoded->size++] = (unsigned char)(bits >> count);
        }
    }
    return !text[strspn(text, "= \t\r\n")];
}
