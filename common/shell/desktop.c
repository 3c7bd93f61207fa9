/* The desktop's command line, and its choice between a window and none. */
#include "common/shell/platform.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXIT_USAGE = 2,
    LEAST_SIZE = 64,
    GREATEST_SIZE = 8192
};

int app_run(const app_desc *desc)
{
    /* Whoever reads a pipe wants each pick as it happens. */
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    app_shell app = app_init(desc);
    if (!desc->headless && app_run_in_window(&app))
        return app.status;
    if (desc->script)
        app_run_headless(&app);
    else
        app_fail(&app, "there is no display to open a window on");
    return app.status;
}

static void print_help(const app_desc *desc)
{
    printf("usage: %s [OPTION...]\n"
           "  --size WxH   the size of the window\n"
           "  --gles       use OpenGL ES 3\n"
           "  --headless   play a script and save a picture, as when there is no display\n"
           "  --scale N    headless: pixels for each window unit, 0.25 to 4\n"
           "  -o FILE      headless: where the picture goes (default: %s.png)\n",
           desc->name, desc->name);
    if (desc->help)
        printf("\n%sControl+Q quits.\n", desc->help);
}

static bool parse_side(const char **text, char after, int *side)
{
    char *end;
    long value = strtol(*text, &end, 10);
    *side = (int)value;
    *text = end + 1;
    return *end == after && value >= LEAST_SIZE && value <= GREATEST_SIZE;
}

/* Returns NULL, or what is wrong with the option. */
static const char *parse_value(app_desc *desc, const char *option, const char *value)
{
    if (strcmp(option, "--size") == 0) {
        bool good = parse_side(&value, 'x', &desc->width) && parse_side(&value, 0, &desc->height);
        return good ? NULL : "takes WxH, each from 64 to 8192";
    }
    if (strcmp(option, "--scale") == 0) {
        char *end;
        desc->scale = strtod(value, &end);
        bool good = !*end && desc->scale >= 0.25 && desc->scale <= 4;
        return good ? NULL : "takes a number from 0.25 to 4";
    }
    if (strcmp(option, "-o") == 0) {
        desc->output = value;
        return *value ? NULL : "takes the name of a file";
    }
    return "is not an option; try --help";
}

int app_main(const app_desc *desc, int argc, char **argv)
{
    app_desc chosen = *desc;
    for (int i = 1; i < argc; i++) {
        const char *option = argv[i], *problem = NULL;
        if (strcmp(option, "--help") == 0 || strcmp(option, "-h") == 0) {
            print_help(desc);
            return EXIT_SUCCESS;
        }
        if (strcmp(option, "--headless") == 0)
            chosen.headless = true;
        else if (strcmp(option, "--gles") == 0)
            chosen.gles = true;
        else
            problem = parse_value(&chosen, option, ++i < argc ? argv[i] : "");
        if (problem) {
            fprintf(stderr, "%s: %s %s\n", desc->name, option, problem);
            return EXIT_USAGE;
        }
    }
    return app_run(&chosen);
}
