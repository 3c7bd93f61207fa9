#include "model/repair.h"

#include "model/rebase.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

/* If the first byte of a binary PLY's data happens to be 10, Assimp takes it for the second half of
 * a CRLF. In that case alone, the header gets a whole CRLF. */
static bool settle_ply_ambiguity(bytes from, bytes *to)
{
    static const char end[] = "\nend_header\n\n";
    const char *text = (const char *)from.data;
    const char *found = strncmp(text, "ply", 3) == 0 ? strstr(text, end) : NULL;
    if (!found || !strstr(text, "format binary"))
        return false;
    size_t at = (size_t)(found - text) + strlen(end) - 2;
    *to = (bytes){allocate(from.size + 2, 1), from.size + 1};
    memcpy(to->data, from.data, at);
    to->data[at] = '\r';
    memcpy(to->data + at + 1, from.data + at, from.size - at);
    return true;
}

/* Assimp reads past the end of a text PLY whose last line has no line feed. */
static bool end_ply_line(bytes from, bytes *to)
{
    const char *text = (const char *)from.data;
    if (strncmp(text, "ply", 3) != 0 || strchr("\r\n", text[from.size - 1]) ||
        !strstr(text, "format ascii"))
        return false;
    *to = (bytes){memcpy(allocate(from.size + 2, 1), from.data, from.size), from.size + 1};
    to->data[from.size] = '\n';
    return true;
}

static void replace(bytes *content, bytes better)
{
    free(content->data);
    *content = better;
}

FILE *repair_file(FILE *file, const char *path, size_t *size, upk_vec3 *origin)
{
    char head[4] = "";
    bool suspect =
        fread(head, 1, 3, file) == 3 &&
        (!strncmp(head, "\xFF\xFE", 2) || !strncmp(head, "\xFE\xFF", 2) || !strcmp(head, "ply"));
    bool movable = origin && rebase_suits(path);
    rewind(file);
    if (!suspect && !movable)
        return file;

    bytes content = {allocate(*size + 1, 1)}, better = {0};
    content.size = fread(content.data, 1, *size, file);
    /* Few importers read UTF-16. */
    if (text_from_utf16(content, &better))
        replace(&content, better);
    if (movable && rebase_file(path, content, &better, origin))
        replace(&content, better);
    if (settle_ply_ambiguity(content, &better) || end_ply_line(content, &better))
        replace(&content, better);
    if (better.data) {
        fclose(file);
        file = fmemopen(NULL, content.size + 1, "w+b");
        *size = file ? fwrite(content.data, 1, content.size, file) : 0;
    }
    free(content.data);
    if (file)
        rewind(file);
    return file;
}
