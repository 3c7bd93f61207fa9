/* The command line. */
#ifndef TOOL_OPTIONS_H
#define TOOL_OPTIONS_H

#include "camera.h"
#include "question.h"

#define MAX_IMAGE_SIZE 16384

typedef enum command {
    COMMAND_HELP,
    COMMAND_VERSION,
    COMMAND_QUERY,
    COMMAND_IDS,
    COMMAND_VIEW,
    COMMAND_DOCTOR
} command;

/* The strings are the arguments' own, or NULL where the option was not given. */
typedef struct tool_options {
    command command;
    const char *file, *method, *batch, *output;
    bool json;
    optional_number alpha;
    camera_options camera;
    question question;
} tool_options;

extern const char options_help[];

/* `arguments` are those after the program's name. Clear the options after a failure too. */
bool options_parse(tool_options *options, char *const *arguments, size_t count, failure *why);
void options_clear(tool_options *options);

#endif
