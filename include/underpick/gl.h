/* The OpenGL back end. It includes no GL header and links to no GL library.
 *
 * A upk_gl, or *picker*, belongs to one context, which must be current in every call here and
 * whenever its queue is polled. Unless `resets_state` is set, each call restores the GL state that
 * it changes (docs/opengl.md lists what GLES cannot restore). glGetError is never called. Do not
 * call the picker during transform feedback, conditional rendering or an occlusion query. */
#ifndef UPK_GL_H
#define UPK_GL_H

#include <underpick/patch.h>
#include <underpick/queue.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Where the ids come from. A program that wants two of these makes two pickers. */
typedef enum upk_gl_method {
    /* A *small pass*: the application draws the objects near the query again, into a target of the
     * query's size, with upk_gl_glsl in its fragment shader. GL 3.3, GLES 3.0, WebGL 2. */
    UPK_GL_PASS = 0,
    /* The application already writes ids to an integer attachment, and the picker copies just the
     * pixels that a query needs. No `through`, layers or roles. Needs the same versions. */
    UPK_GL_CAPTURE,
    /* Like UPK_GL_PASS, but each object is drawn in the flat colour that upk_gl_color gives it. No
     * `through`. GL 2.1, GLES 2.0 and later. */
    UPK_GL_COLOR
} upk_gl_method;

/* How the pixels of a point or a ray are read back. Whatever is chosen, areas use UPK_GL_ROUTE_PBO,
 * and all queries with `through` use UPK_GL_ROUTE_STORAGE. */
typedef enum upk_gl_route {
    UPK_GL_ROUTE_AUTO = 0, /* a route that always matches the screen, which is UPK_GL_ROUTE_PBO */
    UPK_GL_ROUTE_PBO,      /* a render target, read into a pixel buffer object behind a fence */
    /* Fragments are appended to a shader storage buffer, which is read behind a fence, and the
     * nearest one wins. On llvmpipe this is the only route that does not wait. It ignores the
     * application's depth test, depth clears, stencil and colour mask, and any `discard` after
     * upk_write. */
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
    /* Allows queries with `through`. Like UPK_GL_ROUTE_STORAGE, this needs shader storage buffers,
     * and shaders of `#version 420`, `310 es` or later. Mesa also accepts 330. */
    bool through;
    int binding; /* the storage binding point to borrow during a pass; default 0 */
    /* Set this if the application's drawing in each pass leaves out what the query's `layers` and
     * `ignore` exclude. Otherwise queries that use them are refused with UPK_NO_FILTERS. */
    bool filters;
    upk_queue_desc queue;
    /* Set this if the drawing in each pass gives every object the id that upk_query_role returns,
     * and skips it if that is UPK_NONE. It implies `filters`. Otherwise queries that use `ignored`,
     * `blocker_layers` or `only` are refused with UPK_NO_ROLES. */
    bool roles;
    /* Set this if the drawing in each pass uses the matrices of the pass's `view`. Otherwise, and
     * always for a capture, UPK_SHAPE_RAY is refused with UPK_UNSUPPORTED. Rays with a radius are
     * always refused. */
    bool rays;
    /* Set this if the application sets all its GL state again after picking. The picker then saves
     * and restores none, and a steady hover makes no glGet or glIsEnabled call. It is ignored
     * before GL 3.3 and GLES 3.0.
     *
     * A pass or a capture may leave any viewport and scissor box. It may also reset the following
     * to GL's initial values, and the drawing in a pass may find them so, unless the pass sets
     * them:
     * - the bindings of both framebuffers, the renderbuffer, the pixel pack and unpack buffers, the
     *   active unit's 2D texture, and the storage buffer, both generic and at `binding`
     * - the scissor, depth and stencil tests; the depth function, mask, range and clamp; the front
     *   stencil mask, which is also reset for the drawing in a pass; and the colour masks
     * - blending and its factors, whether the logic op is enabled, polygon smoothing, rasterizer
     *   discard, and every GL_PACK_ setting
     * - with UPK_GL_CAPTURE or UPK_GL_COLOR: the program, vertex array, array buffer and active
     *   unit; the 2D and multisample textures and the samplers of units 0 and 1; whether culling,
     *   polygon offset, stipple, the alpha test and clip distances are enabled; and the polygon
     *   mode
     * - with UPK_GL_COLOR: the three clear values, dither, multisampling, line smoothing, sRGB and
     *   colour sum
     * - with UPK_GL_CAPTURE: the source's read buffer, and its textures' swizzles and depth-stencil
     *   mode
     *
     * upk_queue_poll, upk_queue_wait and upk_queue_track may unbind the pixel pack buffer.
     *
     * In return the application must:
     * - keep glClipControl as it was when the picker was created
     * - leave each pass's framebuffer, viewport and storage buffer alone, since the picker stops
     *   checking that once one pass has been correct
     * - give a capture's source a `revision`, or else the picker still queries it each time */
    bool resets_state;
} upk_gl_desc;

/* What a picker does on this driver. */
typedef struct upk_gl_info {
    upk_gl_route route; /* for points; never UPK_GL_ROUTE_AUTO */
    bool points_wait;   /* the driver may block when a point is read, whatever the picker does */
    bool areas_wait;    /* the same for an area without `through` */
    /* The fragment shader has gl_PrimitiveID. Behind a geometry shader that does not write that, a
     * hit's `primitive` is undefined. */
    bool primitives;
    bool positions; /* depth can be read, so hits have positions and normals */
} upk_gl_info;

/* One small pass, for the application to draw into. Its framebuffer, viewport, scissor and depth
 * test are already set. Its stencil is cleared to 0, with the stencil test off. Draw with `view`,
 * and with the same depth and stencil state as in the frame. */
typedef struct upk_gl_pass {
    upk_frustum frustum;    /* cull with it; for wide lines and points, widen `rect` */
    const upk_query *query; /* for the drawing to apply, with `filters` or `roles` */
    upk_irect rect;         /* the pixels of the framebuffer that are read */
    /* Where the target's pixel (0, 0) lies in the application's framebuffer, in GL's window
     * coordinates. Subtract it from any scissor that the drawing sets, which may then extend beyond
     * the pass. Add it to gl_FragCoord.xy to get the frame's coordinates. */
    upk_ivec2 offset;
    /* The view to draw with, which is a copy of the frame's. For a ray query its camera looks along
     * the ray instead, with the same conventions and `origin`. Then leave out anything that is tied
     * to the screen, such as scissors. */
    const upk_view *view;
} upk_gl_pass;

/* The application's id attachment, for a capture. The framebuffer's depth attachment, if any, gives
 * positions and normals. Both may be multisampled. From a texture, sample 0 is read. From a
 * renderbuffer, whichever sample the driver resolves to is read; GLES does not allow that. */
typedef struct upk_gl_source {
    unsigned framebuffer;
    int attachment; /* n, for GL_COLOR_ATTACHMENTn; an unsigned integer format */
    upk_encoding encoding;
    uint32_t background[2]; /* what it is cleared to */
    bool primitives;        /* the channel after the id holds gl_PrimitiveID */
    /* With 0, every capture asks GL what is attached. Otherwise it asks only when a field here or
     * the view's size has changed, so change this number whenever an attachment is replaced. */
    uint32_t revision;
} upk_gl_source;

typedef struct upk_gl upk_gl;

UPK_API upk_status upk_gl_create(const upk_gl_desc *desc, upk_gl **gl);
UPK_API void upk_gl_destroy(upk_gl *gl);

/* The queue for this picker's queries and answers. The picker owns it. */
UPK_API upk_queue *upk_gl_queue(upk_gl *gl);

/* What the picker does on this driver. The picker owns the struct. */
UPK_API const upk_gl_info *upk_gl_get_info(const upk_gl *gl);

/* GLSL for the fragment shader of this picker's passes, to go straight after the #version line
 * and any #extension lines. The picker owns the text.
 *
 * UPK_GL_PASS: it declares the outputs, and the functions that underpick.glsl describes, chiefly
 *     void upk_write(uvec2 id);
 * UPK_GL_COLOR: it declares the output, in any GLSL version, and
 *     void upk_write_color(vec3 color, float alpha, float cutoff); */
UPK_API const char *upk_gl_glsl(const upk_gl *gl);

/* Concatenates `before`, upk_gl_glsl and `after`, for renderers that take a shader as one string.
 * `before` has the #version line, and `after` has main. The picker owns the text, which is valid
 * until the next call of this function. Returns NULL if an argument is NULL or memory ran out. */
UPK_API const char *upk_gl_shader(upk_gl *gl, const char *before, const char *after);

/* Ends the previous pass, if any, and begins the next. Returns NULL when there are no more in this
 * frame. The picker owns the struct. Run this loop once a frame for each viewport:
 *
 *     for (const upk_gl_pass *pass; (pass = upk_gl_next_pass(gl, &view));)
 *         draw_ids(pass);
 *
 * Among equal depths the last drawn wins, except with UPK_GL_ROUTE_STORAGE on a hardware GPU. An
 * error here ends the query's ticket, with the error as its cause. That is UPK_PASS_DISTURBED if
 * the drawing leaves a different framebuffer, viewport or storage buffer bound. */
UPK_API const upk_gl_pass *upk_gl_next_pass(upk_gl *gl, const upk_view *view);

/* UPK_GL_CAPTURE: copies the pixels of all waiting queries. Call it once a frame for each viewport,
 * after the ids are drawn. A failure also ends those tickets, with the same cause. */
UPK_API upk_status upk_gl_capture(upk_gl *gl, const upk_view *view, const upk_gl_source *source);

/* For UPK_GL_COLOR, during a pass: the colour to draw an object in. It stands for that id in this
 * pass only. Give it to glColor3fv, or to upk_write_color through a uniform or an attribute.
 * UPK_NONE gives the background colour, which still hides what is behind it, so do not draw ignored
 * objects. If the target runs out of colours, this returns UPK_TOO_MANY_IDS and the ticket is
 * lost. */
UPK_API upk_status upk_gl_color(upk_gl *gl, upk_id id, float color[3]);

/* Call this when the context is lost and the driver cannot report it. Open tickets end as
 * UPK_OUTCOME_LOST, and the picker forgets its GL objects without making any GL call. It may then
 * be destroyed, or used again in a restored context. */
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

/* Draws known ids, waits for the GPU, and returns what is wrong, such as UPK_WRONG_CLEAR,
 * UPK_FLIPPED_Y, UPK_TOO_FEW_BITS or UPK_BLENDED. If `test` is NULL the library does the drawing,
 * which tests only the driver. It uses a temporary picker, created from `desc`. */
UPK_API upk_status upk_gl_self_test_wait(const upk_gl_desc *desc, const upk_gl_test *test);

#ifdef __cplusplus
}
#endif

#endif
