/* Assimp can crash, loop or take all the memory there is, so it runs in a process of its own. */
#include "model/import.h"
#include "model/transfer.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* What the child may use: so much to start with, and so much more for what it reads. */
#define BASE_SECONDS 10
#define SECONDS_FOR_MEGABYTE 2
#define BASE_MEMORY ((rlim_t)2 << 30)
#define MEMORY_FOR_BYTE 256

/* A limit that the user has set still holds. */
typedef struct allowance {
    struct rlimit time, memory;
    rlim_t mapped, bytes_read;
} allowance;

/* The address space in use already, which under a sanitizer is terabytes. */
static rlim_t mapped_bytes(void)
{
    char pages[32] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file)
        return 0;
    bool read = fgets(pages, sizeof pages, file) != NULL;
    fclose(file);
    return read ? strtoull(pages, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE) : 0;
}

static void limit(int resource, struct rlimit users, rlim_t most)
{
    users.rlim_cur = most < users.rlim_cur ? most : users.rlim_cur;
    setrlimit(resource, &users);
}

static void allow(void *user, size_t size)
{
    allowance *allowed = user;
    allowed->bytes_read += size;
    limit(RLIMIT_CPU, allowed->time,
          BASE_SECONDS + (SECONDS_FOR_MEGABYTE * allowed->bytes_read >> 20));
    limit(RLIMIT_AS, allowed->memory,
          allowed->mapped + BASE_MEMORY + MEMORY_FOR_BYTE * allowed->bytes_read);
}

/* Some importers print, and so does the C library as it aborts. */
static void silence(void)
{
    int nowhere = open("/dev/null", O_RDWR);
    for (int stream = 0; nowhere >= 0 && stream <= STDERR_FILENO; stream++)
        dup2(nowhere, stream);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
}

/* Sends a failure, whose kind is 0 if a model follows. */
static _Noreturn void run_child(const char *path, int output)
{
    FILE *pipe = fdopen(fcntl(output, F_DUPFD, STDERR_FILENO + 1), "wb");
    silence();
    allowance allowed = {.mapped = mapped_bytes()};
    getrlimit(RLIMIT_CPU, &allowed.time);
    getrlimit(RLIMIT_AS, &allowed.memory);
    signal(SIGXCPU, SIG_DFL);
    allow(&allowed, 0);

    tool_model model = {0};
    failure why = {0};
    bool imported = model_import(&model, path, (read_hook){allow, &allowed}, &why);
    why.kind = imported ? 0 : BAD_FILE;
    bool sent = pipe && fwrite(&why, sizeof why, 1, pipe) == 1 &&
                (!imported || model_send(pipe, &model)) && !fflush(pipe);
    _exit(sent ? 0 : BAD_FILE);
}

static bool receive(tool_model *model, int input, const load_progress *progress, failure *report)
{
    while (progress && poll(&(struct pollfd){input, POLLIN}, 1, 100) == 0)
        progress->tick(progress->user);
    FILE *pipe = fdopen(input, "rb");
    if (!pipe) {
        close(input);
        return false;
    }
    bool whole =
        fread(report, sizeof *report, 1, pipe) == 1 && (report->kind || model_receive(pipe, model));
    fclose(pipe);
    return whole;
}

static bool explain_death(int status, failure *why)
{
    if (!WIFSIGNALED(status))
        return FAIL(why, BAD_FILE,
                    "the loader gave up: the file is damaged, or too large for memory");
    if (WTERMSIG(status) == SIGXCPU)
        return FAIL(why, BAD_FILE, "the loader ran out of time: the file is probably damaged");
    return FAIL(why, BAD_FILE, "the loader crashed (%s): the file is probably damaged",
                strsignal(WTERMSIG(status)));
}

bool model_load(tool_model *model, const char *path, const load_progress *progress, failure *why)
{
    *model = (tool_model){0};
    int ends[2];
    if (pipe(ends))
        return FAIL(why, BAD_FILE, "cannot start the loader: %s", strerror(errno));
    pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        run_child(path, ends[1]);
    }
    int error = errno, status = 0;
    close(ends[1]);
    bool whole = receive(model, ends[0], progress, why);
    if (child < 0)
        return FAIL(why, BAD_FILE, "cannot start the loader: %s", strerror(error));
    waitpid(child, &status, 0);
    return whole ? !why->kind : explain_death(status, why);
}
