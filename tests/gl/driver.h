/* The driver that UPK_TEST_DRIVER names, made as strict as its version says by a loader that hides
 * what Mesa offers beyond it. With UPK_HARDWARE it names a kind of context on the machine's own
 * driver instead. A test whose driver is missing fails. */
#ifndef TESTS_GL_DRIVER_H
#define TESTS_GL_DRIVER_H

#ifdef __EMSCRIPTEN__
/* The tests name the desktop's functions too, in branches that a browser does not take. */
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#endif

#include "common/gl.h"
#include "tests/support/check.h"

#include <underpick/gl.h>

typedef struct driver_facts {
    const char *name, *renderer, *gl_version, *gles_version;
    const char *hidden; /* functions that the loader does not find */
    bool fixed;         /* a context with the fixed functions */
    bool storage, multisampled_ids;
    bool card, lacks_pack_invert;
} driver_facts;

extern const driver_facts *driver;
extern upk_result *result;

/* A test's setup and teardown: a fresh context and result, and then no GL error. */
int driver_set_up(void **state);
int driver_tear_down(void **state);

upk_gl_function driver_loader(const char *name);

/* Makes the loader give `function`, which may be NULL, for `name` until the test ends. */
void driver_replace(const char *name, upk_gl_function function);

/* Whether the version, such as 33, is at least that of the API in use. */
bool driver_is_at_least(int gl, int gles);

/* Whether a fragment shader can read gl_PrimitiveID. */
bool driver_has_primitives(void);

/* Lets the frame finish. In a browser that takes a tick of its event loop, or several. */
void driver_finish_frame(void);

/* What else a platform defines. Opening sets `driver`, and returns NULL or why it failed. */
const char *driver_open(void);
void driver_close(void);
upk_gl_function driver_find(const char *name);
int driver_version(void);

#endif
