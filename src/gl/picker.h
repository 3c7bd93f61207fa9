/* The GL picker's state, which the files of this back end share.
 *
 * Every method is a small pass. The application draws it, except for a capture, where the library
 * draws one triangle that copies from the source. Each pass is read back by one of two *routes*:
 * pixel buffers (pbo.c) or a storage buffer (storage.c). */
#ifndef UPK_GL_PICKER_H
#define UPK_GL_PICKER_H

#include <underpick/backend.h>

#include "base/maths.h"
#include "base/memory.h"
#include "gl/mesh.h"
#include "gl/objects.h"
#include "gpu/memory.h"
#include "gpu/planes.h"
#include "gpu/storage.h"

/* The colours of one colour pass. */
typedef struct upk_gl_palette {
    int bits[3];
    upk_ids ids; /* indexed by token - 1 */
} upk_gl_palette;

/* A *slot* holds the GPU objects of one read, and what is known of the pass that was drawn for
 * it. */
typedef struct upk_gl_slot {
    upk_gl_target target;
    /* Each plane has its own buffer, since ANGLE on Direct3D 11 stalls on a second read into the
     * same one. */
    upk_gl_buffer planes[UPK_GPU_PLANES];
    upk_gl_buffer storage;
    void *fence;
    bool in_flight; /* drawn, and not yet fetched */

    upk_status failure;
    upk_gl_route route;
    upk_irect place;  /* where the read's pixels are on the target, in GL's coordinates */
    upk_ivec2 offset; /* from the target's coordinates to the framebuffer's */
    bool bottom_up, has_depth, has_slopes, multisampled;
    upk_gpu_storage_header plan;

    upk_bytes copy; /* the pixels, where they cannot be mapped */
    upk_gl_palette palette;
} upk_gl_slot;

typedef struct upk_gl_source_image {
    GLuint name;  /* 0 if nothing is attached */
    GLenum stage; /* for a renderbuffer, the format of a texture that it can be blitted to */
} upk_gl_source_image;

/* What GL has reported about a capture's source. */
typedef struct upk_gl_source_images {
    upk_gl_source source;
    int width, height;
    upk_gl_source_image ids, depths;
    bool multisampled;
    bool copied; /* a copy has worked, so its textures are of a kind that can be bound */
} upk_gl_source_images;

typedef struct upk_gl_copy_program {
    GLuint name;
    GLint depths, corners, source, format; /* the locations of its uniforms */
} upk_gl_copy_program;

typedef struct upk_gl_copier {
    upk_gl_copy_program programs[4]; /* bit 0 of the index: multisampled ids; bit 1: depth */
    upk_gl_source_images images;     /* of the last capture, or zero if that source was bad */
    GLuint sampler;
    upk_gl_target stage; /* textures that renderbuffers are copied to */
} upk_gl_copier;

typedef struct upk_gl_depth_packer {
    GLuint program;
    GLint size; /* the location of that uniform */
    upk_gl_target target;
} upk_gl_depth_packer;

/* The state that decides where a pass's fragments go. */
typedef struct upk_gl_destination {
    GLint framebuffer, viewport[4], storage;
} upk_gl_destination;

struct upk_gl {
    upk_allocator allocator;
    upk_gl_api api;
    upk_gl_state state;
    upk_gl_method method;
    upk_gl_info info;
    bool packs_depth; /* a colour pass's depth is packed into colours to be read */
    int binding;      /* of the storage buffer, or -1 if the shaders have none */
    int ring;
    upk_gpu_axes axes; /* as they were when the picker was made */
    upk_queue *queue;
    upk_bytes glsl, shader;
    const char *plain_glsl; /* the part of `glsl` after the storage buffer's lines */

    upk_gl_slot *drawing; /* the slot of the open pass, or NULL */
    int log_before_pass;
    upk_gl_pass pass;
    upk_gl_destination destination; /* as it was when the open pass began */
    bool trusts_drawing; /* the application leaves `destination` alone, so it goes unchecked */

    upk_gpu_demand demand;
    upk_gpu_storage_history history;
    upk_ids decoded;   /* the ids decoded from a colour pass */
    upk_gl_mesh cover; /* a triangle over the whole viewport, for the copier and the packer */
    upk_gl_copier copier;
    upk_gl_depth_packer packer;
    upk_gl_slot slots[UPK_MAX_SLOTS];
};

/* Whether the context that a slot was drawn in has not been lost. */
static inline bool upk_gl_slot_is_alive(const upk_gl *gl, const upk_gl_slot *slot)
{
    /* A lost context recognises no fence. Asking about a fence that has just been polled causes no
     * stall. */
    return gl->state.blind ? slot->fence && gl->api.IsSync(slot->fence) : upk_gl_is_alive(&gl->api);
}

#endif
