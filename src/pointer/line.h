/* The steps that wait to be taken, oldest first. */
#ifndef UPK_POINTER_LINE_H
#define UPK_POINTER_LINE_H

#include "pointer/pointer.h"

upk_question upk_question_at(const upk_input *input, upk_purpose purpose, upk_id ignore);

/* Takes steps until one has to wait, for its answer or for memory. */
void upk_pointer_advance(upk_pointer *pointer);

#endif
