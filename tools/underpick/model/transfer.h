/* Carries a model through a pipe, between two processes of the same program. */
#ifndef TOOL_TRANSFER_H
#define TOOL_TRANSFER_H

#include "model/model.h"

#include <stdio.h>

bool model_send(FILE *pipe, tool_model *model);

/* Fills an empty model. If the pipe ends early, what came can still be cleared. */
bool model_receive(FILE *pipe, tool_model *model);

#endif
