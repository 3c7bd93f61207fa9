/* A pointer over a few sprites, answered at once or through a real queue whose back end is late. */
#ifndef TESTS_POINTER_STAGE_H
#define TESTS_POINTER_STAGE_H

#include "tests/support/check.h"

#include <underpick/backend.h>

enum {
    STAGE_SIZE = 48,
    MAX_THINGS = 16,
    AT_ONCE = -1
};

typedef struct stage_slot {
    upk_fragment fragments[STAGE_SIZE * STAGE_SIZE * MAX_THINGS];
    size_t count;
    int ready_at;
} stage_slot;

typedef struct stage_state {
    upk_sprite things[MAX_THINGS]; /* back to front, on whole pixels */
    upk_pointer *pointer;
    upk_queue *queue;
    upk_result *result;
    ledger books; /* the pointer's */

    int lateness;    /* AT_ONCE, or the frames that the back end takes beyond the first */
    uint64_t jitter; /* unless 0, a seed: each read then takes up to `lateness` */
    bool through;
    int (*priority)(void *user, upk_id id);
    upk_status fate; /* of the reads that are fetched */
    int frame;
    double time;
} stage_state;

extern stage_state stage;

/* Starts afresh, with no things. `desc` and `ring` may be zeros. */
void stage_open(upk_pointer_desc desc, int ring, int lateness);
int stage_close(void **state);

/* Answers the question in hand at once. */
void stage_answer(const upk_query *query);

/* Polls, asks and draws. The events are left to be read. */
void stage_frame(void);

#endif
