/* Targets, buffers and programs. Each is made when first needed, so that a picker goes on by itself
 * in a restored context. All zero is an object not yet made. */
#ifndef UPK_GL_OBJECTS_H
#define UPK_GL_OBJECTS_H

#include "gl/state.h"

/* Internal formats; 0 for no attachment. */
typedef struct upk_gl_formats {
    GLenum colors[2];
    GLenum depth;   /* which may have a stencil in it */
    GLenum stencil; /* in an image of its own */
} upk_gl_formats;

enum {
    UPK_GL_DEPTH_IMAGE = 2,
    UPK_GL_IMAGES = 4
};

typedef struct upk_gl_target {
    GLuint framebuffer;
    GLuint images[UPK_GL_IMAGES]; /* in the order of the formats */
    bool textures;                /* or renderbuffers */
    upk_gl_formats formats;
    int width, height;
} upk_gl_target;

/* Binds, for drawing, a target that has those pixels. The binding is left in the log. */
upk_status upk_gl_bind_target(upk_gl_state *state, upk_gl_target *target, upk_gl_formats formats,
                              bool textures, upk_irect pixels);
void upk_gl_delete_target(const upk_gl_api *api, upk_gl_target *target);

typedef struct upk_gl_buffer {
    GLuint name;
    size_t size;
    void *mapped;
    bool persistent;
} upk_gl_buffer;

/* Binds, as the pack buffer, one of at least that size. The binding is left in the log. */
upk_status upk_gl_bind_buffer(upk_gl_state *state, upk_gl_buffer *buffer, size_t size,
                              bool persistent);
/* Its first `size` bytes, or NULL. */
void *upk_gl_map(upk_gl_state *state, upk_gl_buffer *buffer, size_t size, GLbitfield access);
void upk_gl_unmap(upk_gl_state *state, upk_gl_buffer *buffer);
void upk_gl_delete_buffer(const upk_gl_api *api, upk_gl_buffer *buffer);

/* Builds both stages from one text, in which VERTEX is defined for the vertex shader. `preamble`
 * goes only before the fragment shader. Returns 0 on failure. */
GLuint upk_gl_build_program(const upk_gl_api *api, const char *preamble, const char *defines,
                            const char *text);

#endif
