#include "ask.h"
#include "doctor.h"
#include "report.h"
#include "text.h"
#include "view/view.h"

#include <signal.h>

static bool run(const tool_options *options, failure *why)
{
    switch (options->command) {
    case COMMAND_HELP:
        fputs(options_help, stdout);
        return true;
    case COMMAND_VERSION:
        puts("underpick " TOOL_VERSION);
        return true;
    case COMMAND_DOCTOR:
        return doctor_run(options->json, why);
    case COMMAND_VIEW:
        return view_run(options, why);
    case COMMAND_QUERY:
    case COMMAND_IDS:
        break;
    }
    return ask_run(options, why);
}

int main(int argc, char **argv)
{
    /* A write past the limit on file size then fails like any other, and is cleaned up. */
    signal(SIGXFSZ, SIG_IGN);

    tool_options options;
    failure why;
    bool done = options_parse(&options, argv + 1, argc > 1 ? (size_t)argc - 1 : 0, &why) &&
                run(&options, &why) && report_flush(&why);
    options_clear(&options);
    if (done)
        return 0;
    if (*why.text) {
        fputs("underpick: ", stderr);
        text_print(stderr, why.text);
        fputc('\n', stderr);
    }
    return (int)why.kind;
}
