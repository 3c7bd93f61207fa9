/* The context's functions, and what it can do. */
#ifndef UPK_GL_API_H
#define UPK_GL_API_H

#include <underpick/gl.h>

#include "gl/enums.h"
#include "gpu/axes.h"

/* A feature is there if the version or an extension promises it and all its functions load. */
typedef enum upk_gl_feature {
    UPK_HAS_BASE,         /* GL 2.1 or GLES 2.0 */
    UPK_HAS_DESKTOP,      /* not GLES */
    UPK_HAS_GLES,         /* or WebGL */
    UPK_HAS_FIXED,        /* the fixed functions */
    UPK_HAS_FRAMEBUFFERS, /* framebuffer objects */
    UPK_HAS_PBO,          /* also glReadBuffer, and a framebuffer binding for reading */
    UPK_HAS_PACK_BINDING, /* GLES 2 may have these two by extensions, of no use but in the way */
    UPK_HAS_PACK_ROWS,
    UPK_HAS_MAP,             /* glMapBufferRange, which WebGL lacks */
    UPK_HAS_BUFFER_READ,     /* glGetBufferSubData, which GLES lacks */
    UPK_HAS_FENCES,          /* sync objects */
    UPK_HAS_VERSION_3,       /* GL 3.0 or GLES 3.0 */
    UPK_HAS_IDS,             /* GL 3.3 or GLES 3.0 */
    UPK_HAS_SAMPLERS,        /* sampler objects */
    UPK_HAS_TEXTURE_STORE,   /* glTexStorage2D */
    UPK_HAS_INDEXED_BLEND,   /* blending and masks for each draw buffer */
    UPK_HAS_INDEXED_FACTORS, /* and blend factors too */
    UPK_HAS_DUAL_SOURCE,     /* blend factors from a second output */
    UPK_HAS_VIEWPORTS,       /* viewport arrays */
    UPK_HAS_STORAGE,         /* storage buffers in fragment shaders */
    UPK_HAS_PERSISTENT,      /* buffers that stay mapped */
    UPK_HAS_CLIP_CONTROL,
    UPK_HAS_CLIP_DISTANCES,
    UPK_HAS_DEPTH_CLAMP,
    UPK_HAS_STENCIL_TEXTURES,
    UPK_HAS_SRGB_SWITCH,
    UPK_HAS_PACK_INVERT,
    UPK_HAS_PACK_REVERSE,
    UPK_HAS_DEPTH_24,
    UPK_HAS_DEPTH_STENCIL, /* both in one image */
    UPK_FEATURE_COUNT
} upk_gl_feature;

/* clang-format off */
#define UPK_GL_FUNCTIONS(F) \
    F(BASE, void, ActiveTexture, (GLenum)) \
    F(BASE, void, AttachShader, (GLuint, GLuint)) \
    F(BASE, void, BindAttribLocation, (GLuint, GLuint, const char *)) \
    F(BASE, void, BindBuffer, (GLenum, GLuint)) \
    F(BASE, void, BindTexture, (GLenum, GLuint)) \
    F(BASE, void, BlendFuncSeparate, (GLenum, GLenum, GLenum, GLenum)) \
    F(BASE, void, BufferData, (GLenum, ptrdiff_t, const void *, GLenum)) \
    F(BASE, void, Clear, (GLbitfield)) \
    F(BASE, void, ClearColor, (float, float, float, float)) \
    F(BASE, void, ClearStencil, (GLint)) \
    F(BASE, void, ColorMask, (GLboolean, GLboolean, GLboolean, GLboolean)) \
    F(BASE, void, CompileShader, (GLuint)) \
    F(BASE, GLuint, CreateProgram, (void)) \
    F(BASE, GLuint, CreateShader, (GLenum)) \
    F(BASE, void, DeleteBuffers, (GLsizei, const GLuint *)) \
    F(BASE, void, DeleteProgram, (GLuint)) \
    F(BASE, void, DeleteShader, (GLuint)) \
    F(BASE, void, DeleteTextures, (GLsizei, const GLuint *)) \
    F(BASE, void, DepthFunc, (GLenum)) \
    F(BASE, void, DepthMask, (GLboolean)) \
    F(BASE, void, Disable, (GLenum)) \
    F(BASE, void, DisableVertexAttribArray, (GLuint)) \
    F(BASE, void, DrawArrays, (GLenum, GLint, GLsizei)) \
    F(BASE, void, Enable, (GLenum)) \
    F(BASE, void, EnableVertexAttribArray, (GLuint)) \
    F(BASE, void, Flush, (void)) \
    F(BASE, void, GenBuffers, (GLsizei, GLuint *)) \
    F(BASE, void, GenTextures, (GLsizei, GLuint *)) \
    F(BASE, void, GetBooleanv, (GLenum, GLboolean *)) \
    F(BASE, void, GetBufferParameteriv, (GLenum, GLenum, GLint *)) \
    F(BASE, void, GetFloatv, (GLenum, float *)) \
    F(BASE, void, GetIntegerv, (GLenum, GLint *)) \
    F(BASE, void, GetProgramiv, (GLuint, GLenum, GLint *)) \
    F(BASE, const char *, GetString, (GLenum)) \
    F(BASE, void, GetTexParameteriv, (GLenum, GLenum, GLint *)) \
    F(BASE, GLint, GetUniformLocation, (GLuint, const char *)) \
    F(BASE, void, GetVertexAttribiv, (GLuint, GLenum, GLint *)) \
    F(BASE, void, GetVertexAttribPointerv, (GLuint, GLenum, void **)) \
    F(BASE, GLboolean, IsEnabled, (GLenum)) \
    F(BASE, void, LinkProgram, (GLuint)) \
    F(BASE, void, PixelStorei, (GLenum, GLint)) \
    F(BASE, void, ReadPixels, (GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *)) \
    F(BASE, void, Scissor, (GLint, GLint, GLsizei, GLsizei)) \
    F(BASE, void, ShaderSource, (GLuint, GLsizei, const char *const *, const GLint *)) \
    F(BASE, void, StencilMaskSeparate, (GLenum, GLuint)) \
    F(BASE, void, TexImage2D, (GLenum, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum, const void *)) \
    F(BASE, void, TexParameteri, (GLenum, GLenum, GLint)) \
    F(BASE, void, Uniform1i, (GLint, GLint)) \
    F(BASE, void, Uniform3fv, (GLint, GLsizei, const float *)) \
    F(BASE, void, Uniform4iv, (GLint, GLsizei, const GLint *)) \
    F(BASE, void, UseProgram, (GLuint)) \
    F(BASE, void, VertexAttribPointer, (GLuint, GLint, GLenum, GLboolean, GLsizei, const void *)) \
    F(BASE, void, Viewport, (GLint, GLint, GLsizei, GLsizei)) \
    F(DESKTOP, void, ClearDepth, (double)) \
    F(DESKTOP, void, DepthRange, (double, double)) \
    F(DESKTOP, void, PolygonMode, (GLenum, GLenum)) \
    F(GLES, void, ClearDepthf, (float)) \
    F(GLES, void, DepthRangef, (float, float)) \
    F(FIXED, void, AlphaFunc, (GLenum, float)) \
    F(FIXED, void, PixelTransferf, (GLenum, float)) \
    F(FIXED, void, PopAttrib, (void)) \
    F(FIXED, void, PushAttrib, (GLbitfield)) \
    F(FIXED, void, ShadeModel, (GLenum)) \
    F(FIXED, void, TexEnvi, (GLenum, GLenum, GLint)) \
    F(FRAMEBUFFERS, void, BindFramebuffer, (GLenum, GLuint)) \
    F(FRAMEBUFFERS, void, BindRenderbuffer, (GLenum, GLuint)) \
    F(FRAMEBUFFERS, GLenum, CheckFramebufferStatus, (GLenum)) \
    F(FRAMEBUFFERS, void, DeleteFramebuffers, (GLsizei, const GLuint *)) \
    F(FRAMEBUFFERS, void, DeleteRenderbuffers, (GLsizei, const GLuint *)) \
    F(FRAMEBUFFERS, void, FramebufferRenderbuffer, (GLenum, GLenum, GLenum, GLuint)) \
    F(FRAMEBUFFERS, void, FramebufferTexture2D, (GLenum, GLenum, GLenum, GLuint, GLint)) \
    F(FRAMEBUFFERS, void, GenFramebuffers, (GLsizei, GLuint *)) \
    F(FRAMEBUFFERS, void, GenRenderbuffers, (GLsizei, GLuint *)) \
    F(FRAMEBUFFERS, void, GetFramebufferAttachmentParameteriv, (GLenum, GLenum, GLenum, GLint *)) \
    F(FRAMEBUFFERS, void, GetRenderbufferParameteriv, (GLenum, GLenum, GLint *)) \
    F(FRAMEBUFFERS, void, RenderbufferStorage, (GLenum, GLenum, GLsizei, GLsizei)) \
    F(PBO, void, ReadBuffer, (GLenum)) \
    F(MAP, void *, MapBufferRange, (GLenum, ptrdiff_t, ptrdiff_t, GLbitfield)) \
    F(MAP, GLboolean, UnmapBuffer, (GLenum)) \
    F(BUFFER_READ, void, GetBufferSubData, (GLenum, ptrdiff_t, ptrdiff_t, void *)) \
    F(FENCES, GLenum, ClientWaitSync, (void *, GLbitfield, uint64_t)) \
    F(FENCES, void, DeleteSync, (void *)) \
    F(FENCES, void *, FenceSync, (GLenum, GLbitfield)) \
    F(FENCES, void, GetSynciv, (void *, GLenum, GLsizei, GLsizei *, GLint *)) \
    F(FENCES, GLboolean, IsSync, (void *)) \
    F(VERSION_3, void, BindVertexArray, (GLuint)) \
    F(VERSION_3, void, DeleteVertexArrays, (GLsizei, const GLuint *)) \
    F(VERSION_3, void, GenVertexArrays, (GLsizei, GLuint *)) \
    F(VERSION_3, const char *, GetStringi, (GLenum, GLuint)) \
    F(IDS, void, BlitFramebuffer, (GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLbitfield, GLenum)) \
    F(IDS, void, ClearBufferfi, (GLenum, GLint, float, GLint)) \
    F(IDS, void, ClearBufferfv, (GLenum, GLint, const float *)) \
    F(IDS, void, ClearBufferuiv, (GLenum, GLint, const GLuint *)) \
    F(IDS, void, DeleteSamplers, (GLsizei, const GLuint *)) \
    F(IDS, void, DrawBuffers, (GLsizei, const GLenum *)) \
    F(IDS, void, GenSamplers, (GLsizei, GLuint *)) \
    F(IDS, GLboolean, IsFramebuffer, (GLuint)) \
    F(IDS, void, SamplerParameteri, (GLuint, GLenum, GLint)) \
    F(IDS, void, Uniform4uiv, (GLint, GLsizei, const GLuint *)) \
    F(SAMPLERS, void, BindSampler, (GLuint, GLuint)) \
    F(TEXTURE_STORE, void, TexStorage2D, (GLenum, GLsizei, GLenum, GLsizei, GLsizei)) \
    F(INDEXED_BLEND, void, ColorMaski, (GLuint, GLboolean, GLboolean, GLboolean, GLboolean)) \
    F(INDEXED_BLEND, void, Disablei, (GLenum, GLuint)) \
    F(INDEXED_BLEND, void, Enablei, (GLenum, GLuint)) \
    F(INDEXED_BLEND, void, GetBooleani_v, (GLenum, GLuint, GLboolean *)) \
    F(INDEXED_BLEND, GLboolean, IsEnabledi, (GLenum, GLuint)) \
    F(INDEXED_FACTORS, void, BlendFuncSeparatei, (GLuint, GLenum, GLenum, GLenum, GLenum)) \
    F(INDEXED_FACTORS, void, GetIntegeri_v, (GLenum, GLuint, GLint *)) \
    F(VIEWPORTS, void, DepthRangeIndexed, (GLuint, double, double)) \
    F(VIEWPORTS, void, ScissorIndexed, (GLuint, GLint, GLint, GLsizei, GLsizei)) \
    F(VIEWPORTS, void, ViewportIndexedf, (GLuint, float, float, float, float)) \
    F(STORAGE, void, BindBufferBase, (GLenum, GLuint, GLuint)) \
    F(STORAGE, void, BindBufferRange, (GLenum, GLuint, GLuint, ptrdiff_t, ptrdiff_t)) \
    F(STORAGE, void, GetInteger64i_v, (GLenum, GLuint, int64_t *)) \
    F(STORAGE, void, MemoryBarrier, (GLbitfield)) \
    F(PERSISTENT, void, BufferStorage, (GLenum, ptrdiff_t, const void *, GLbitfield))
/* clang-format on */

#ifdef _WIN32
#define UPK_GL_CALL __stdcall
#else
#define UPK_GL_CALL
#endif

typedef struct upk_gl_api {
    /* NOLINTNEXTLINE(bugprone-macro-parentheses): they are a type and a parameter list. */
#define UPK_DECLARE(feature, type, name, parameters) type(UPK_GL_CALL *name) parameters;
    UPK_GL_FUNCTIONS(UPK_DECLARE)
#undef UPK_DECLARE
    bool has[UPK_FEATURE_COUNT];
    int version; /* 33 for 3.3 */
    GLint largest_viewport[2];
    GLint clip_distances, fixed_units; /* how many there are, or 0 */
    uint32_t largest_storage;          /* in bytes */
    bool web;                          /* a fence cannot be waited for */
    bool reads_wait; /* even a read into a pixel buffer waits for all drawing before it */
    bool llvmpipe;   /* also under zink */
    bool softpipe;   /* draws within the call, and not at all if a shader reads gl_PrimitiveID */
} upk_gl_api;

upk_status upk_gl_load(upk_gl_api *api, upk_gl_loader loader);

/* 0 if the context does not answer. */
static inline GLint upk_gl_integer(const upk_gl_api *api, GLenum name)
{
    GLint value = 0;
    api->GetIntegerv(name, &value);
    return value;
}

/* A lost context signals its fences, but answers no question. Asking for the reset status instead
 * would take the news from the application. This question is one that Chromium answers without a
 * trip to its GPU process. */
static inline bool upk_gl_is_alive(const upk_gl_api *api)
{
    return upk_gl_integer(api, GL_ACTIVE_TEXTURE) > 0;
}

/* As glClipControl has set them. */
upk_gpu_axes upk_gl_axes(const upk_gl_api *api);

/* GLES 2 has one binding for both drawing and reading. */
static inline GLenum upk_gl_draw_target(const upk_gl_api *api)
{
    return api->has[UPK_HAS_PBO] ? GL_DRAW_FRAMEBUFFER : GL_FRAMEBUFFER;
}

#endif
