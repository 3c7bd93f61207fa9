#include "gl/api.h"

#include "base/memory.h"

#include <string.h>

static int parse_version(const char *text)
{
    text += strcspn(text, "0123456789");
    bool well_formed = text[0] && text[1] == '.' && text[2] >= '0' && text[2] <= '9';
    return well_formed ? 10 * (text[0] - '0') + text[2] - '0' : 0;
}

static bool has_extension(const upk_gl_api *api, const char *name)
{
    if (api->version >= 30 && api->GetStringi) {
        for (GLint i = upk_gl_integer(api, GL_NUM_EXTENSIONS); i-- > 0;) {
            const char *listed = api->GetStringi(GL_EXTENSIONS, (GLuint)i);
            if (listed && !strcmp(listed, name))
                return true;
        }
        return false;
    }
    const char *list = api->version < 30 ? api->GetString(GL_EXTENSIONS) : NULL;
    size_t length = strlen(name);
    for (; list && (list = strstr(list, name)); list += length)
        if (list[length] == ' ' || !list[length])
            return true;
    return false;
}

static bool has_fixed_functions(const upk_gl_api *api)
{
    GLint profile = api->version >= 32 ? upk_gl_integer(api, GL_CONTEXT_PROFILE_MASK) : 0;
    if (profile)
        return profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT;
    /* Some drivers name no profile for a context that was made without asking for one. */
    if (api->version >= 31)
        return has_extension(api, "GL_ARB_compatibility");
    return api->version < 30 ||
           !(upk_gl_integer(api, GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT);
}

static void find_promises(upk_gl_api *api, bool es)
{
    enum {
        NEVER = 999
    };
    static const struct {
        int gl, gles;
        const char *gl_extension, *gles_extension;
    } sources[UPK_FEATURE_COUNT] = {
        [UPK_HAS_BASE] = {21, 20},
        [UPK_HAS_DESKTOP] = {21, NEVER},
        [UPK_HAS_GLES] = {NEVER, 20},
        [UPK_HAS_FIXED] = {21, NEVER},
        [UPK_HAS_FRAMEBUFFERS] = {30, 20, "GL_ARB_framebuffer_object"},
        [UPK_HAS_PBO] = {21, 30},
        [UPK_HAS_PACK_BINDING] = {21, 30, NULL, "GL_NV_pixel_buffer_object"},
        [UPK_HAS_PACK_ROWS] = {21, 30, NULL, "GL_NV_pack_subimage"},
        [UPK_HAS_MAP] = {30, 30},
        [UPK_HAS_BUFFER_READ] = {21, NEVER},
        [UPK_HAS_FENCES] = {32, 30, "GL_ARB_sync"},
        [UPK_HAS_VERSION_3] = {30, 30},
        [UPK_HAS_IDS] = {33, 30},
        [UPK_HAS_SAMPLERS] = {33, 30, "GL_ARB_sampler_objects"},
        [UPK_HAS_TEXTURE_STORE] = {NEVER, 30},
        [UPK_HAS_INDEXED_BLEND] = {30, 32},
        [UPK_HAS_INDEXED_FACTORS] = {40, 32},
        [UPK_HAS_DUAL_SOURCE] = {33, NEVER, NULL, "GL_EXT_blend_func_extended"},
        [UPK_HAS_VIEWPORTS] = {41, NEVER, "GL_ARB_viewport_array"},
        [UPK_HAS_STORAGE] = {43, 31, "GL_ARB_shader_storage_buffer_object"},
        [UPK_HAS_PERSISTENT] = {44, NEVER, "GL_ARB_buffer_storage", "GL_EXT_buffer_storage"},
        [UPK_HAS_CLIP_CONTROL] = {45, NEVER, "GL_ARB_clip_control", "GL_EXT_clip_control"},
        [UPK_HAS_CLIP_DISTANCES] = {21, NEVER, NULL, "GL_EXT_clip_cull_distance"},
        [UPK_HAS_DEPTH_CLAMP] = {32, NEVER, "GL_ARB_depth_clamp", "GL_EXT_depth_clamp"},
        [UPK_HAS_STENCIL_TEXTURES] = {43, 31, "GL_ARB_stencil_texturing"},
        [UPK_HAS_SRGB_SWITCH] = {30, NEVER, "GL_EXT_framebuffer_sRGB"},
        [UPK_HAS_PACK_INVERT] = {NEVER, NEVER, "GL_MESA_pack_invert"},
        [UPK_HAS_PACK_REVERSE] = {NEVER, NEVER, NULL, "GL_ANGLE_pack_reverse_row_order"},
        [UPK_HAS_DEPTH_24] = {21, 30, NULL, "GL_OES_depth24"},
        [UPK_HAS_DEPTH_STENCIL] = {30, 30, "GL_ARB_framebuffer_object",
                                   "GL_OES_packed_depth_stencil"},
    };
    for (int i = 0; i < UPK_FEATURE_COUNT; i++) {
        const char *extension = es ? sources[i].gles_extension : sources[i].gl_extension;
        api->has[i] = api->version >= (es ? sources[i].gles : sources[i].gl) ||
                      (extension && has_extension(api, extension));
    }
    bool *has = api->has;
    has[UPK_HAS_FIXED] = has[UPK_HAS_FIXED] && has_fixed_functions(api);
    has[UPK_HAS_MAP] &= !api->web;
    has[UPK_HAS_DEPTH_CLAMP] &= !api->web; /* where a listed extension may not be enabled */
    has[UPK_HAS_BUFFER_READ] |= api->web;
    has[UPK_HAS_CLIP_DISTANCES] &= !api->web && (!es || api->version >= 30);
    has[UPK_HAS_STORAGE] =
        has[UPK_HAS_STORAGE] && upk_gl_integer(api, GL_MAX_FRAGMENT_SHADER_STORAGE_BLOCKS) > 0 &&
        (es || api->version >= 42 || has_extension(api, "GL_ARB_shading_language_420pack"));
}

upk_status upk_gl_load(upk_gl_api *api, upk_gl_loader loader)
{
    static const struct {
        const char *name;
        upk_gl_feature feature;
        size_t offset;
    } functions[] = {
#define UPK_LIST(feature, type, name, parameters)                                                  \
    {"gl" #name, UPK_HAS_##feature, offsetof(upk_gl_api, name)},
        UPK_GL_FUNCTIONS(UPK_LIST)
#undef UPK_LIST
    };
    bool missing[UPK_FEATURE_COUNT] = {0};
    for (size_t i = 0; i < UPK_COUNT_OF(functions); i++) {
        upk_gl_function function = loader(functions[i].name);
        memcpy((char *)api + functions[i].offset, &function, sizeof function);
        missing[functions[i].feature] |= !function;
    }
    const char *version = api->GetString && api->GetIntegerv ? api->GetString(GL_VERSION) : NULL;
    /* Emscripten remembers the string, or makes one up, when the context is lost. */
    if (!version || !upk_gl_is_alive(api))
        return UPK_NO_CONTEXT;

    bool es = !strncmp(version, "OpenGL ES", 9);
    if (es) {
        upk_gl_function function = loader("glBufferStorageEXT");
        memcpy(&api->BufferStorage, &function, sizeof function);
        missing[UPK_HAS_PERSISTENT] = !function;
    }
    const char *renderer = api->GetString(GL_RENDERER);
    api->version = parse_version(version);
    api->web = strstr(version, "WebGL");
    /* Only at the start of the name: zink names the Vulkan driver under it, and does not wait. */
    api->softpipe = renderer && !strncmp(renderer, "softpipe", 8);
    api->llvmpipe = renderer && strstr(renderer, "llvmpipe");
    api->reads_wait = api->softpipe || (renderer && !strncmp(renderer, "llvmpipe", 8));

    api->GetIntegerv(GL_MAX_VIEWPORT_DIMS, api->largest_viewport);
    find_promises(api, es);
    bool *has = api->has;
    for (int i = 0; i < UPK_FEATURE_COUNT; i++)
        has[i] &= !missing[i];
    has[UPK_HAS_IDS] &= has[UPK_HAS_FRAMEBUFFERS] && has[UPK_HAS_VERSION_3] && has[UPK_HAS_PBO] &&
                        has[UPK_HAS_SAMPLERS] &&
                        (has[UPK_HAS_DESKTOP] || has[UPK_HAS_TEXTURE_STORE]);
    /* WebGL lists extensions that are not enabled, and to ask about one of those is an error.
     * Emscripten enables this one if it knows its function. */
    has[UPK_HAS_CLIP_CONTROL] &= !api->web || loader("glClipControlEXT");
    has[UPK_HAS_VIEWPORTS] &= has[UPK_HAS_INDEXED_BLEND];
    has[UPK_HAS_STORAGE] &= has[UPK_HAS_MAP] && has[UPK_HAS_FENCES];
    if (has[UPK_HAS_CLIP_DISTANCES])
        api->clip_distances = upk_gl_integer(api, GL_MAX_CLIP_DISTANCES);
    if (has[UPK_HAS_FIXED])
        api->fixed_units = upk_gl_integer(api, GL_MAX_TEXTURE_UNITS);
    /* The limit may be beyond a GLint, and then reads as the largest or as negative. */
    if (has[UPK_HAS_STORAGE])
        api->largest_storage = (uint32_t)upk_gl_integer(api, GL_MAX_SHADER_STORAGE_BLOCK_SIZE);
    return has[UPK_HAS_BASE] && has[es ? UPK_HAS_GLES : UPK_HAS_DESKTOP] ? UPK_OK : UPK_OLD_DRIVER;
}

upk_gpu_axes upk_gl_axes(const upk_gl_api *api)
{
    if (!api->has[UPK_HAS_CLIP_CONTROL])
        return (upk_gpu_axes){UPK_CLIP_GL};
    bool zero_to_one = upk_gl_integer(api, GL_CLIP_DEPTH_MODE) == GL_ZERO_TO_ONE;
    return (upk_gpu_axes){zero_to_one ? UPK_CLIP_D3D : UPK_CLIP_GL,
                          upk_gl_integer(api, GL_CLIP_ORIGIN) == GL_UPPER_LEFT};
}
