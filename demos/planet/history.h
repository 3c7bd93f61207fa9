/* What picking cost in the latest frames. */
#ifndef PLANET_HISTORY_H
#define PLANET_HISTORY_H

#include "picking.h"

enum {
    HISTORY_FRAMES = 120
};

typedef struct history_sample {
    pick_mode mode;
    double milliseconds; /* in all picking calls, the small pass's draws included */
    double lag;          /* the age of the pixels behind the hover, in frames */
} history_sample;

typedef struct history_track {
    history_sample samples[HISTORY_FRAMES]; /* oldest first */
    int count;
} history_track;

typedef struct pick_history {
    history_track all, modes[PICK_MODES];
} pick_history;

void history_add(pick_history *history, history_sample sample);

/* Each figure's value at some share of the way from least to greatest: 0.5 for the medians. */
history_sample history_percentile(const history_track *track, double share);

#endif
