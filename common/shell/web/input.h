#ifndef COMMON_SHELL_WEB_INPUT_H
#define COMMON_SHELL_WEB_INPUT_H

#include "common/shell/platform.h"

/* From now on, sends the page's mouse, finger and key events to the app. */
void input_listen(app_shell *app);

#endif
