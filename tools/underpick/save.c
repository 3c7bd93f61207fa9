#include "save.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Both return 0, or the cause as an errno value. */
static int write_and_close(int file, const char *data, size_t size, bool sync)
{
    if (file < 0)
        return errno;
    ssize_t written = 0;
    for (; size && (written = write(file, data, size)) >= 0; size -= (size_t)written)
        data += written;
    int error = written < 0 || (sync && fsync(file)) ? errno : 0;
    return close(file) && !error ? errno : error;
}

static int replace(const char *path, mode_t mode, const void *data, size_t size)
{
    /* Beside the file, because rename does not cross file systems. */
    static const char name[] = ".underpick-XXXXXX";
    const char *slash = strrchr(path, '/');
    size_t folder = slash ? (size_t)(slash + 1 - path) : 0;
    char *draft = allocate(folder + sizeof name, 1);
    snprintf(draft, folder + sizeof name, "%.*s%s", (int)folder, path, name);

    int file = mkstemp(draft);
    int error = write_and_close(file, data, size, true);
    if (!error && (chmod(draft, mode) || rename(draft, path)))
        error = errno;
    if (error && file >= 0)
        unlink(draft);
    free(draft);
    return error;
}

bool save_file(const char *path, const void *data, size_t size, failure *why)
{
    struct stat old;
    int error;
    if (stat(path, &old)) {
        mode_t mask = umask(0);
        umask(mask);
        error = replace(path, 0666 & ~mask, data, size);
    } else if (S_ISREG(old.st_mode)) {
        char *target = realpath(path, NULL); /* a link stays a link */
        error = target && !access(target, W_OK) ? replace(target, old.st_mode & 0777, data, size)
                                                : errno;
        free(target);
    } else {
        error = write_and_close(open(path, O_WRONLY), data, size, false); /* a pipe or a device */
    }
    return !error || FAIL(why, BAD_FILE, "cannot write %s: %s", path, strerror(error));
}
