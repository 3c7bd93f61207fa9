/* The OpenGL back end. It includes no GL header and links to no GL library.
 *
 * A picker belongs to one context, which must be current in every call here and whenever its queue
 * is polled. Without `resets_state`, the GL state that a call touches is put back (docs/opengl.md
 * lists what GLES cannot). glGetError is never called. Do not call it during transform feedback,
 * conditional rendering or an occlusion query. */
#ifndef UPK_GL_H
#define UPK_GL_H

#include <underpick/patch.h>
#include <underpick/queue.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Where the ids come from. A program that wants two of these makes two pickers. */
typedef enum upk_gl_method {
    /* The application draws again, only what is near the query, into a target of the query's size,
     * with upk_gl_glsl in its fragment shader. GL 3.3, GLES 3.0, WebGL 2. */
    UPK_GL_PASS = 0,
    /* The application already writes ids to an integer attachment, and the picker copies just the
     * pixels asked for. It cannot see through, nor filter. The same versions. */
    UPK_GL_CAPTURE,
    /* As UPK_GL_PASS, but each thing is drawn in the flat colour that upk_gl_color gives it. It
     * cannot see through. GL 2.1, GLES 2.0 and all later ones. */
    UPK_GL_COLOR
} upk_gl_method;

/* How the pixels of a point or a ray come back. Visible areas always take UPK_GL_ROUTE_PBO, and
 * see-through queries UPK_GL_ROUTE_STORAGE. */
typedef enum upk_gl_route {
    UPK_GL_ROUTE_AUTO = 0, /* one that answers as the screen shows, which is UPK_GL_ROUTE_PBO */
    UPK_GL_ROUTE_PBO,      /* a target, read into a pixel buffer behind a fence */
    /* Fragments, appended to a shader storage buffer behind a fence, of which the nearest wins. On
     * llvmpipe only this route does not wait. It ignores the drawing's depth test, depth clears,
     * stencil and colour mask, and a `discard` after upk_write. */
    UPK_GL_ROUTE_STORAGE
} upk_gl_route;

typedef void (*upk_gl_function)(void);

/* glfwGetProcAddress and eglGetProcAddress fit as they are. It must find GL 1.1 functions too,
 * which wglGetProcAddress alone does not. One that returns void *, as SDL2's does, needs a cast. */
typedef upk_gl_function (*upk_gl_loader)(const char *name);

typedef struct upk_gl_desc {
    upk_gl_loader get_proc_address; /* required */
    upk_gl_method method;
    upk_gl_route route;
    /* Allow see-through queries. Like UPK_GL_ROUTE_STORAGE it needs shader storage buffers, and
     * shaders of `#version 420`, `310 es` or later. Mesa also takes 330. */
    bool through;
    int binding; /* the storage binding point to borrow during a pass; default 0 */
    /* The drawing in each pass leaves out what its query's `layers` and `ignore` exclude. Without
     * this promise, such a query is refused as UPK_NO_FILTERS. */
    bool filters;
    upk_queue_desc queue;
    /* The drawing in each pass gives every thing the id that upk_query_role returns, and skips it
     * if that is UPK_NONE. This implies `filters`. Without it, a query with `ignored`,
     * `blocker_layers` or `only` is refused as UPK_NO_ROLES. */
    bool roles;
    /* The drawing in each pass uses the matrices of its `view`. Without this promise, and always by
     * a capture, UPK_SHAPE_RAY is refused as UPK_UNSUPPORTED. Beams are refused either way. */
    bool rays;
    /* The application sets its own GL state again after picking, so the picker saves none, and a
     * steady hover makes no glGet or glIsEnabled call. Before GL 3.3 and GLES 3.0 it is ignored.
     *
     * Each pass or capture may leave the viewport and the scissor box anywhere, and these at GL's
     * initial values, which is also how the next pass finds those that it does not set:
     * - the bindings of both framebuffers, the renderbuffer, the pixel pack and unpack buffers, the
     *   active unit's 2D texture, and the storage buffer, both general and at `binding`
     * - the scissor, depth and stencil tests; depth's function, mask, range and clamp; the front
     *   stencil mask, which the drawing of a pass also finds so; and the colour masks
     * - blending and its factors, the logic op's switch, polygon smoothing, rasterizer discard, and
     *   every GL_PACK_ setting
     * - by a capture or colours: the program, vertex array, array buffer and active unit; the 2D
     *   and multisample textures and the samplers of units 0 and 1; the switches of culling,
     *   polygon offset, stipple, the alpha test and clip distances; and the polygon mode
     * - by colours: the three clear values, dither, multisampling, line smoothing, sRGB, colour sum
     * - by a capture: the source's read buffer, and its textures' swizzles and depth-stencil mode
     * A poll, a wait or upk_queue_track may unbind the pixel pack buffer.
     *
     * In return the application:
     * - keeps glClipControl as it was when the picker was made
     * - leaves each pass's destination alone, since only the first good pass is checked for that
     * - gives a capture's source a `revision`, without which it is still examined each time */
    bool resets_state;
} upk_gl_desc;

/* What a picker does on this driver. */
typedef struct upk_gl_info {
    upk_gl_route route; /* for points; never UPK_GL_ROUTE_AUTO */
    bool points_wait;   /* the driver may block while a point is read, whatever the picker does */
    bool areas_wait;    /* the same for a visible area */
    /* The fragment shader has gl_PrimitiveID. Behind a geometry shader that does not write that, a
     * hit's `primitive` is undefined. */
    bool primitives;
    bool positions; /* depth can be read, so hits have positions and normals */
} upk_gl_info;

/* One small pass. Its target, viewport, scissor and depth test are set, and its stencil is cleared
 * to 0 with the test off. Draw with `view`, and the frame's depth and stencil state. */
typedef struct upk_gl_pass {
    upk_frustum frustum;    /* skip what is outside it; widen `rect` for wide lines and points */
    const upk_query *query; /* to apply, as `filters` or `roles` has promised */
    upk_irect rect;         /* the pixels of the framebuffer that are read */
    /* Where the target's pixel (0, 0) is in the framebuffer, as GL counts. Subtract it from a
     * scissor, which may then reach beyond the pass, and add it to gl_FragCoord.xy. */
    upk_ivec2 offset;
    /* What to draw with: a copy of the frame's view. For a ray its camera looks along the ray
     * instead, with the same conventions and `origin`; leave out what belongs to the screen, such
     * as scissors. */
    const upk_view *view;
} upk_gl_pass;

/* An id attachment of the application's. The framebuffer's depth attachment, if it has one, gives
 * positions and normals. Both may be multisampled: sample 0 is read from textures, and whichever
 * the driver resolves to from renderbuffers, which GLES does not allow. */
typedef struct upk_gl_source {
    unsigned framebuffer;
    int attachment; /* n, for GL_COLOR_ATTACHMENTn; an unsigned integer format */
    upk_encoding encoding;
    uint32_t background[2]; /* what it is cleared to */
    bool primitives;        /* the channel after the id holds gl_PrimitiveID */
    /* With 0, each capture asks GL what is attached. Otherwise it asks only when a field here or
     * the view's size has changed, so change this whenever an attachment is replaced. */
    uint32_t revision;
} upk_gl_source;

typedef struct upk_gl upk_gl;

UPK_API upk_status upk_gl_create(const upk_gl_desc *desc, upk_gl **gl);
UPK_API void upk_gl_destroy(upk_gl *gl);

/* Where queries go in and answers come out. The picker owns it. */
UPK_API upk_queue *upk_gl_queue(upk_gl *gl);

UPK_API const upk_gl_info *upk_gl_get_info(const upk_gl *gl);

/* GLSL for the fragment shader of this picker's passes, to go straight after the #version line
 * and any #extension lines. The picker owns the text.
 *
 * UPK_GL_PASS: it declares the outputs, and the functions that underpick.glsl describes, chiefly
 *     void upk_write(uvec2 id);
 * UPK_GL_COLOR: it declares the output, in any GLSL version, and
 *     void upk_write_color(vec3 color, float alpha, float cutoff); */
UPK_API const char *upk_gl_glsl(const upk_gl *gl);

/* Joins `before`, upk_gl_glsl and `after`, for a renderer that takes a shader as one string.
 * `before` has the #version line, and `after` has main. The picker owns the text until the next
 * such call. NULL if an argument is, or if memory ran out. */
UPK_API const char *upk_gl_shader(upk_gl *gl, const char *before, const char *after);

/* Ends the pass before, if any, and begins the next; NULL when there is no more this frame. Call it
 * until then once a frame, for each viewport:
 *
 *     for (const upk_gl_pass *pass; (pass = upk_gl_next_pass(gl, &view));)
 *         draw_ids(pass);
 *
 * Among equal depths the last drawn wins, except by the storage route on a GPU. What goes wrong
 * here ends the ticket, with the cause: UPK_PASS_DISTURBED if the drawing leaves another
 * framebuffer, viewport or storage buffer. */
UPK_API const upk_gl_pass *upk_gl_next_pass(upk_gl *gl, const upk_view *view);

/* UPK_GL_CAPTURE: copies the pixels of all waiting queries. Call it once a frame for each viewport,
 * after the ids are drawn. A failure also ends those tickets, with the same cause. */
UPK_API upk_status upk_gl_capture(upk_gl *gl, const upk_view *view, const upk_gl_source *source);

/* UPK_GL_COLOR, within a pass: the colour in which to draw a thing, which means that id for this
 * pass alone. Give it to glColor3fv, or to upk_write_color by a uniform or an attribute. UPK_NONE
 * gives the background, which hides what is behind it, so leave ignored things undrawn.
 * UPK_TOO_MANY_IDS, once the target's bits are used up, also loses the ticket. */
UPK_API upk_status upk_gl_color(upk_gl *gl, upk_id id, float color[3]);

/* Says that the context is gone, where the driver cannot: open tickets end as UPK_OUTCOME_LOST, and
 * the picker drops its GL names without a GL call. It may then be destroyed, or go on in a restored
 * context. */
UPK_API void upk_gl_context_lost(upk_gl *gl);

/* One rectangle of a self-test. */
typedef struct upk_gl_probe {
    upk_id id;
    float color[3];                 /* for UPK_GL_COLOR */
    float left, bottom, right, top; /* in clip space, with w = 1 */
    float z;
} upk_gl_probe;

typedef struct upk_gl_test {
    /* Draws the probes in order, the way the application draws ids: its own shader and state, with
     * identity matrices. For a capture it first binds and clears the source, as in any frame. */
    void (*draw)(void *user, const upk_gl_probe *probes, size_t count);
    void *user;
    const upk_gl_source *source; /* for UPK_GL_CAPTURE, with the size of its framebuffer */
    int width, height;
    bool reversed_z, flipped_y; /* as in the application's views */
} upk_gl_test;

/* Draws known ids, waits for them, and names what is wrong: UPK_WRONG_CLEAR, UPK_FLIPPED_Y,
 * UPK_TOO_FEW_BITS, UPK_BLENDED and the like. With a NULL `test` the library draws, which tests the
 * driver alone. It uses a picker of its own, made from `desc`. */
UPK_API upk_status upk_gl_self_test_wait(const upk_gl_desc *desc, const upk_gl_test *test);

#ifdef __cplusplus
}
#endif

#endif
