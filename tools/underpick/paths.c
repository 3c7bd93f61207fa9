#include "paths.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

bool path_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && !strcasecmp(dot, extension);
}

char *path_beside(const char *owner, const char *reference)
{
    const char *slash = strrchr(owner, '/');
    size_t folder = slash && reference[0] != '/' ? (size_t)(slash + 1 - owner) : 0;
    size_t size = folder + strlen(reference) + 1;
    char *path = allocate(size, 1);
    snprintf(path, size, "%.*s%s", (int)folder, owner, reference);
    return path;
}

FILE *path_open(const char *path, size_t *size, failure *why)
{
    struct stat status;
    bool found = !stat(path, &status);
    if (found && !S_ISREG(status.st_mode)) {
        failure_set(why, BAD_FILE,
                    S_ISDIR(status.st_mode) ? "it is a folder" : "it is not a regular file");
        return NULL;
    }
    FILE *file = found ? fopen(path, "rb") : NULL;
    if (file)
        *size = (size_t)status.st_size;
    else
        failure_set(why, BAD_FILE, "%s", strerror(errno));
    return file;
}

static void turn_backslashes(char *path)
{
    while ((path = strchr(path, '\\')))
        *path = '/';
}

static void decode_percents(char *path)
{
    char *to = path;
    for (const char *from = path; *from; from++) {
        *to = *from;
        if (*from == '%' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2])) {
            *to = (char)strtol((char[]){from[1], from[2], 0}, NULL, 16);
            from += 2;
        }
        to++;
    }
    *to = '\0';
}

/* Respells `name`, the end of `path`, as its folder has it. */
static void match_name(const char *path, char *name)
{
    char *folder = path_beside(path, ".");
    DIR *listing = opendir(folder);
    free(folder);
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (!strcasecmp(entry->d_name, name))
            memcpy(name, entry->d_name, strlen(name));
    closedir(listing);
}

static void match_case(char *path)
{
    for (char *name = path; *name; name += strspn(name, "/")) {
        char *end = name + strcspn(name, "/"), after = *end;
        *end = '\0';
        if (*name && access(path, F_OK))
            match_name(path, name);
        *end = after;
        name = end;
    }
}

FILE *path_open_reference(const char *path, size_t *size, failure *why)
{
    static void (*const repairs[])(char *) = {turn_backslashes, decode_percents, match_case};
    char *tried = copy_text(path);
    FILE *file = path_open(tried, size, why);
    for (size_t i = 0; !file && i < sizeof repairs / sizeof *repairs; i++) {
        repairs[i](tried);
        file = path_open(tried, size, why);
    }
    free(tried);
    return file;
}

bool read_whole(FILE *file, bytes *read, failure *why)
{
    if (!file)
        return false;
    read->data = allocate(read->size + 1, 1);
    bool whole = fread(read->data, 1, read->size, file) == read->size;
    fclose(file);
    return whole || FAIL(why, BAD_FILE, "it cannot be read to its end");
}
