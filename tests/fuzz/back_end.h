/* A back end that is late, fails and asks to draw again whenever the input says so. Each read shows
 * one id all over. */
#ifndef TESTS_FUZZ_BACK_END_H
#define TESTS_FUZZ_BACK_END_H

#include "fuzz.h"

#include <underpick/backend.h>

/* NULL if the settings were bad or there was no memory. */
upk_queue *back_end_open(void);

void back_end_draw(upk_queue *queue, const upk_view *view);

/* As when the device is lost. */
void back_end_lose_all(upk_queue *queue);

/* Forgets the id, and from now on holds it against any read that was drawn before. */
void back_end_forget(upk_queue *queue, upk_id id);

/* Whether the id is the one that was last fetched, and was not forgotten after it was drawn. */
bool back_end_fetched(upk_id id);

#endif
