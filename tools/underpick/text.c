#include "text.h"

#include <iconv.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* The length of the character that starts the text, or 0 if it is not well formed. */
static size_t decode(const unsigned char *text, uint32_t *code)
{
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    *code = text[0];
    if (*code < 0x80)
        return 1;
    if (*code < 0xC0 || *code >= 0xF8)
        return 0;
    size_t length = 2U + (*code >= 0xE0) + (*code >= 0xF0);
    *code &= 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        *code = *code << 6 | (text[i] & 0x3FU);
    }
    bool surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    return *code < least[length] || *code > 0x10FFFF || surrogate ? 0 : length;
}

/* Controls, line separators, and the marks that reorder what follows them. */
static bool steers(uint32_t code)
{
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

static void print_escaped(FILE *out, const char *text, bool json)
{
    while (*text) {
        uint32_t code;
        size_t length = decode((const unsigned char *)text, &code);
        if (!length)
            fputs("\xEF\xBF\xBD", out);
        else if (steers(code))
            fprintf(out, "\\u%04x", (unsigned)code);
        else if (json && (code == '"' || code == '\\'))
            fprintf(out, "\\%c", *text);
        else
            fwrite(text, 1, length, out);
        text += length ? length : 1;
    }
}

void text_print(FILE *out, const char *text)
{
    print_escaped(out, text, false);
}

void text_print_json(FILE *out, const char *text)
{
    fputc('"', out);
    print_escaped(out, text, true);
    fputc('"', out);
}

size_t text_bom_size(const void *data, size_t size)
{
    return size >= 3 && !memcmp(data, "\xEF\xBB\xBF", 3) ? 3 : 0;
}

bool text_from_utf16(bytes wide, bytes *narrow)
{
    if (wide.size < 2 ||
        (memcmp(wide.data, "\xFF\xFE", 2) != 0 && memcmp(wide.data, "\xFE\xFF", 2) != 0))
        return false;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return false;
    size_t room = 2 * wide.size;
    unsigned char *made = allocate(room, 1);
    char *from = (char *)wide.data, *to = (char *)made;
    bool converted = !iconv(converter, &from, &wide.size, &to, &room);
    iconv_close(converter);
    if (converted)
        *narrow = (bytes){made, (size_t)(to - (char *)made)};
    else
        free(made);
    return converted;
}
