/* The worst state that an application could leave behind, and a check that it stays as it was. */
#ifndef TESTS_GL_HOSTILE_H
#define TESTS_GL_HOSTILE_H

#include "tests/gl/driver.h"

void hostile_set(void);

/* Undoes what would spoil the test's own drawing. */
void hostile_relax(void);

typedef struct snapshot {
    size_t count;
    struct {
        GLenum name;
        float values[4];
    } entries[160];
} snapshot;

snapshot snapshot_take(void);

/* Also that there is no GL error. */
void snapshot_assert_unchanged(const snapshot *before);

/* The same, but a setting may also be as in `initial`, and the viewport and scissor anywhere. */
void snapshot_assert_kept_or_reset(const snapshot *before, const snapshot *initial);

#endif
