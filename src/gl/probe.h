/* Draws a self-test's probes when the application does not. */
#ifndef UPK_GL_PROBE_H
#define UPK_GL_PROBE_H

#include "gl/picker.h"
#include "gpu/diagnosis.h"

typedef struct upk_gl_prober {
    upk_gl *gl;
    GLuint program;
    upk_gl_mesh mesh;
    upk_gl_target target; /* for a capture */
    upk_gl_source source;
} upk_gl_prober;

/* Fills in `test` to draw with the prober, which must be closed even after a failure. Each probe is
 * two triangles, of which the second is the upper left. */
upk_status upk_gl_open_prober(upk_gl_prober *prober, upk_gl *gl, upk_gl_test *test);
void upk_gl_close_prober(upk_gl_prober *prober);

#endif
