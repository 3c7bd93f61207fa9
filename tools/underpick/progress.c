#include "progress.h"

#include "common/clock.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct progress_line {
    double start, megabytes;
    int ticks, length;
} progress_line;

/* Assimp does not say how far it has come, so this shows time, and no share. */
static void redraw(void *user)
{
    progress_line *line = user;
    line->length = fprintf(stderr, "\r%c loading %.1f MB, %.1f s", "|/-\\"[line->ticks++ % 4],
                           line -> megabytes, clock_seconds() - line -> start);
}

bool progress_load(tool_document *document, const char *path, failure *why)
{
    struct stat file;
    if (!isatty(STDERR_FILENO) || stat(path, &file))
        return document_load(document, path, NULL, why);
    progress_line line = {clock_seconds(), (double)file.st_size / 1e6};
    bool loaded = document_load(document, path, &(load_progress){redraw, &line}, why);
    if (line.ticks)
        fprintf(stderr, "\r%*s\r", line.length, "");
    return loaded;
}
