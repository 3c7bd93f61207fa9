#include "history.h"

#include <stdlib.h>
#include <string.h>

static void push(history_track *track, history_sample sample)
{
    if (track->count == HISTORY_FRAMES)
        memmove(track->samples, track->samples + 1, (size_t)--track->count * sizeof sample);
    track->samples[track->count++] = sample;
}

void history_add(pick_history *history, history_sample sample)
{
    push(&history->all, sample);
    push(&history->modes[sample.mode], sample);
}

static int compare(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static double percentile(double *values, int count, double share)
{
    qsort(values, (size_t)count, sizeof *values, compare);
    return count ? values[lround(share * (count - 1))] : 0;
}

history_sample history_percentile(const history_track *track, double share)
{
    double times[HISTORY_FRAMES], lags[HISTORY_FRAMES];
    for (int i = 0; i < track->count; i++) {
        times[i] = track->samples[i].milliseconds;
        lags[i] = track->samples[i].lag;
    }
    return (history_sample){track->samples[0].mode, percentile(times, track->count, share),
                            percentile(lags, track->count, share)};
}
