#include "model/repair.h"

#include "paths.h"

#include <iconv.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Few importers read UTF-16. `to` has room for twice the size of `from`. */
static bool narrow_utf16(bytes from, bytes *to)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return false;
    char *wide = (char *)from.data, *narrow = (char *)to->data;
    size_t room = 2 * from.size;
    bool converted = !iconv(converter, &wide, &from.size, &narrow, &room);
    to->size = (size_t)(narrow - (char *)to->data);
    iconv_close(converter);
    return converted;
}

/* If the first byte of a binary PLY's data happens to be 10, Assimp takes it for the second half of
 * a CRLF. Returns where the header's last LF is, in that case alone. */
static size_t find_ply_ambiguity(const char *head)
{
    static const char end[] = "\nend_header\n\n";
    const char *found = strstr(head, end);
    bool binary = !strncmp(head, "ply", 3) && strstr(head, "format binary");
    return found && binary ? (size_t)(found - head) + strlen(end) - 2 : 0;
}

static bool insert_return(bytes from, size_t at, bytes *to)
{
    if (at > from.size)
        return false;
    memcpy(to->data, from.data, at);
    to->data[at] = '\r';
    memcpy(to->data + at + 1, from.data + at, from.size - at);
    to->size = from.size + 1;
    return true;
}

FILE *repair_file(FILE *file, size_t *size)
{
    char head[8192];
    head[fread(head, 1, sizeof head - 1, file)] = '\0';
    rewind(file);
    bool wide = !strncmp(head, "\xFF\xFE", 2) || !strncmp(head, "\xFE\xFF", 2);
    size_t ambiguity = find_ply_ambiguity(head);
    if (!wide && !ambiguity)
        return file;

    bytes from = {allocate(*size, 1)}, to = {allocate(*size, 2)};
    from.size = fread(from.data, 1, *size, file);
    bool repaired = wide ? narrow_utf16(from, &to) : insert_return(from, ambiguity, &to);
    FILE *copy = repaired ? fmemopen(NULL, to.size + 1, "w+b") : NULL;
    if (copy) {
        *size = fwrite(to.data, 1, to.size, copy);
        fclose(file);
        file = copy;
    }
    free(from.data);
    free(to.data);
    rewind(file);
    return file;
}
