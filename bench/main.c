/* bench [--json] [--all] [NAME...]: without names, the rows that have a target. */
#include "bench/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct row {
    const char *name;
    figures (*run)(void);
    double target;
} row;

#define LIST(name, function, target) {name, function, target},
static const row rows[] = {BENCH_ROWS(LIST)};
enum {
    ROW_COUNT = sizeof rows / sizeof *rows
};

static void print_row(const row *it, figures got, bool json)
{
    double ratio = got.peer / got.ours;
    if (json) {
        printf(
            "{\"name\": \"%s\", \"ours\": %.6g, \"peer\": %.6g, \"unit\": \"%s\", \"ratio\": %.6g, "
            "\"target\": %g}\n",
            it->name, got.ours, got.peer, got.unit, ratio, it->target);
        return;
    }
    printf("%-26s %12.5g %12.5g %-7s %9.4g", it->name, got.ours, got.peer, got.unit, ratio);
    if (it->target > 0)
        printf(" %7g%s", it->target, ratio < it->target ? "  short" : "");
    printf("\n");
}

static bool run_row(const row *it, bool json)
{
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        print_row(it, it->run(), json);
        _Exit(fflush(stdout) != 0);
    }
    int status = 1;
    if (child < 0 || waitpid(child, &status, 0) != child || status != 0)
        fprintf(stderr, "bench: %s did not finish\n", it->name);
    return status == 0;
}

static int list_rows(const char *unknown)
{
    fprintf(stderr, "bench: '%s' is not --json, --all or one of:", unknown);
    for (int i = 0; i < ROW_COUNT; i++)
        fprintf(stderr, " %s", rows[i].name);
    fprintf(stderr, "\n");
    return 2;
}

int main(int argc, char **argv)
{
    bool json = false, all = false, any_named = false, named[ROW_COUNT] = {0}, finished = true;
    for (int arg = 1; arg < argc; arg++) {
        int i = 0;
        while (i < ROW_COUNT && strcmp(argv[arg], rows[i].name) != 0)
            i++;
        if (i < ROW_COUNT)
            named[i] = any_named = true;
        else if (!strcmp(argv[arg], "--json"))
            json = true;
        else if (!strcmp(argv[arg], "--all"))
            all = true;
        else
            return list_rows(argv[arg]);
    }
    if (!json)
        printf("%-26s %12s %12s %-7s %9s %7s\n", "name", "ours", "peer", "unit", "ratio", "target");
    for (int i = 0; i < ROW_COUNT; i++)
        if (all || (any_named ? named[i] : rows[i].target > 0))
            finished &= run_row(&rows[i], json);
    return !finished;
}
