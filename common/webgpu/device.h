/* A headless WebGPU device, and the little that the examples, tests and benchmarks draw with. */
#ifndef COMMON_WEBGPU_DEVICE_H
#define COMMON_WEBGPU_DEVICE_H

#include <underpick/webgpu.h>

typedef struct webgpu_device {
    WGPUInstance instance;
    WGPUAdapter adapter;
    WGPUDevice device;
    WGPUQueue queue;
    int complaints; /* errors that no scope caught; each is also printed */
} webgpu_device;

/* NULL, or what went wrong. The struct must stay where it is. */
const char *webgpu_open(webgpu_device *gpu);
void webgpu_close(webgpu_device *gpu);

/* Compiles `text` after `preamble`. */
WGPUShaderModule webgpu_make_shader(const webgpu_device *gpu, const char *preamble,
                                    const char *text);

/* Triangles from the module's only vertex shader. A depth format of 0 stands for no depth. */
typedef struct webgpu_pipeline_desc {
    WGPUShaderModule module;
    const char *fragment; /* the entry point */
    WGPUTextureFormat colors[2];
    WGPUDepthStencilState depth;
    const WGPUVertexBufferLayout *input; /* may be NULL */
    bool cull, no_color;
} webgpu_pipeline_desc;

WGPURenderPipeline webgpu_make_pipeline(const webgpu_device *gpu, const webgpu_pipeline_desc *desc);

/* Depth that is written where it is nearer or equal. */
WGPUDepthStencilState webgpu_usual_depth(WGPUTextureFormat format);

/* A texture that can be drawn to, and also has `usage`. */
WGPUTexture webgpu_make_texture(const webgpu_device *gpu, const upk_view *size,
                                WGPUTextureFormat format, WGPUTextureUsage usage);

WGPUBuffer webgpu_make_vertices(const webgpu_device *gpu, const void *data, size_t size);

/* Begins a pass that clears the textures. `second` may be NULL. */
WGPURenderPassEncoder webgpu_begin_pass(WGPUCommandEncoder commands, WGPUTexture first,
                                        WGPUTexture second, WGPUTexture depths, float farthest);
void webgpu_end_pass(WGPURenderPassEncoder pass);

WGPUCommandEncoder webgpu_begin(const webgpu_device *gpu);

/* Also releases the encoder. */
void webgpu_submit(const webgpu_device *gpu, WGPUCommandEncoder commands);

/* Processes events until all that was submitted has finished. */
void webgpu_finish(const webgpu_device *gpu);

/* Maps a buffer and waits for that. NULL if it fails. */
const void *webgpu_map(const webgpu_device *gpu, WGPUBuffer buffer, size_t size);

#endif
