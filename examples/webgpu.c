/* Clicks on a triangle on WebGPU, by a small pass and then by capture. A scissor hides part of it,
 * and a pass also shoots a ray at it. The webgpu_ calls stand for your renderer. */
#include <underpick/cull.h>
#include <underpick/webgpu.h>

#include "common/webgpu/device.h"
#include "examples/camera.h"
#include "examples/expect.h"
#include "webgpu.wgsl.h"

enum {
    TRIANGLE = 42
};

static const upk_view view = PLAIN_VIEW(UPK_CLIP_D3D);
static const upk_irect shown = {.width = 400, .height = 480};
static const float bounds[6] = {-0.8F, -0.8F, 0.5F, 0.8F, 0.8F, 0.5F}; /* of the triangle */
static const WGPUTextureFormat depth_format = WGPUTextureFormat_Depth24Plus;

/* As the vertex shader has it. */
typedef struct instance {
    float transform[16];
    upk_id id;
} instance;

typedef struct renderer {
    webgpu_device gpu;
    WGPURenderPipeline pass_pipeline, frame_pipeline;
    WGPUTexture ids, depths;
    upk_result *result;
} renderer;

static void prepare(renderer *self)
{
    const webgpu_device *gpu = &self->gpu;
    WGPUShaderModule module = webgpu_make_shader(gpu, upk_webgpu_wgsl(), webgpu_wgsl);
    WGPUVertexAttribute fields[5];
    for (uint32_t i = 0; i < 5; i++)
        fields[i] = (WGPUVertexAttribute){.format = i < 4 ? WGPUVertexFormat_Float32x4
                                                          : WGPUVertexFormat_Uint32x2,
                                          .offset = i * sizeof(float[4]),
                                          .shaderLocation = i};
    WGPUVertexBufferLayout input = {.stepMode = WGPUVertexStepMode_Instance,
                                    .arrayStride = sizeof(instance),
                                    .attributeCount = 5,
                                    .attributes = fields};
    webgpu_pipeline_desc desc = {.module = module,
                                 .fragment = "in_pass",
                                 .depth = webgpu_usual_depth(depth_format),
                                 .input = &input};
    for (int i = 0; i < UPK_WEBGPU_COLOR_TARGETS; i++)
        desc.colors[i] = WGPUTextureFormat_RGBA32Uint;
    self->pass_pipeline = webgpu_make_pipeline(gpu, &desc);

    desc = (webgpu_pipeline_desc){.module = module,
                                  .fragment = "in_frame",
                                  .colors = {WGPUTextureFormat_R32Uint},
                                  .depth = desc.depth,
                                  .input = &input};
    self->frame_pipeline = webgpu_make_pipeline(gpu, &desc);
    self->ids = webgpu_make_texture(gpu, &view, desc.colors[0], WGPUTextureUsage_CopySrc);
    self->depths =
        webgpu_make_texture(gpu, &view, desc.depth.format, WGPUTextureUsage_TextureBinding);
    wgpuShaderModuleRelease(module);
}

/* Each draw gets a buffer of its own. One that was written again for each pass would hold only the
 * last pass's matrix by the time that any of them ran. */
static void draw(const renderer *self, WGPURenderPassEncoder encoder, const upk_view *camera,
                 upk_irect scissor, upk_id id)
{
    instance it = {.id = id};
    view_projection_of(camera, it.transform);
    WGPUBuffer buffer = webgpu_make_vertices(&self->gpu, &it, sizeof it);
    wgpuRenderPassEncoderSetVertexBuffer(encoder, 0, buffer, 0, sizeof it);
    wgpuRenderPassEncoderSetScissorRect(encoder, (uint32_t)scissor.x, (uint32_t)scissor.y,
                                        (uint32_t)scissor.width, (uint32_t)scissor.height);
    wgpuRenderPassEncoderDraw(encoder, 3, 1, 0, 0);
    wgpuBufferRelease(buffer);
}

static void draw_ids(const renderer *self, const upk_webgpu_pass *pass)
{
    uint32_t kept;
    upk_id id = upk_query_role(pass->query, TRIANGLE, 0);
    if (id == UPK_NONE || !upk_cull_boxes(&pass->frustum, bounds, 1, 0, &kept))
        return;
    bool on_screen = pass->query->shape != UPK_SHAPE_RAY;
    wgpuRenderPassEncoderSetPipeline(pass->encoder, self->pass_pipeline);
    draw(self, pass->encoder, pass->view,
         on_screen ? upk_webgpu_move_scissor(pass, shown) : pass->scissor, id);
}

static void run_frame(const renderer *self, upk_webgpu *picker, upk_webgpu_method method)
{
    WGPUCommandEncoder commands = webgpu_begin(&self->gpu);
    if (method == UPK_WEBGPU_PASS) {
        for (const upk_webgpu_pass *pass; (pass = upk_webgpu_next_pass(picker, commands, &view));)
            draw_ids(self, pass);
    } else {
        WGPURenderPassEncoder encoder =
            webgpu_begin_pass(commands, self->ids, NULL, self->depths, 1);
        wgpuRenderPassEncoderSetPipeline(encoder, self->frame_pipeline);
        draw(self, encoder, &view, shown, TRIANGLE);
        webgpu_end_pass(encoder);

        upk_webgpu_source source = {
            .ids = self->ids, .depths = self->depths, .encoding = UPK_ENCODING_32};
        upk_webgpu_capture(picker, commands, &view, &source); /* a failure ends the tickets */
    }
    webgpu_submit(&self->gpu, commands);
    upk_webgpu_submitted(picker);
    wgpuInstanceProcessEvents(self->gpu.instance);
}

static const upk_result *ask(const renderer *self, upk_webgpu *picker, upk_webgpu_method method,
                             upk_query query)
{
    upk_queue *queue = upk_webgpu_queue(picker);
    check(upk_queue_request(queue, &query, NULL));
    while (upk_queue_poll(queue, self->result) == UPK_NOT_YET)
        run_frame(self, picker, method);
    return self->result;
}

static void pick_by(const renderer *self, upk_webgpu_method method)
{
    upk_webgpu *picker;
    upk_webgpu_desc desc = {.get_proc_address = upk_webgpu_linked,
                            .device = self->gpu.device,
                            .method = method,
                            .depth_format = depth_format,
                            .roles = true,
                            .rays = true};
    check(upk_webgpu_create(&desc, &picker));
    expect("the tip", ask(self, picker, method, (upk_query){.at = {320, 70}}), TRIANGLE);
    expect("beside the tip", ask(self, picker, method, (upk_query){.at = {200, 70}}), UPK_NONE);
    expect("beyond the scissor", ask(self, picker, method, (upk_query){.at = {420, 400}}),
           UPK_NONE);

    if (method == UPK_WEBGPU_PASS) {
        upk_query ignoring = {.at = {320, 70}, .ignore = TRIANGLE};
        expect("ignored", ask(self, picker, method, ignoring), UPK_NONE);
        upk_query shot = {.shape = UPK_SHAPE_RAY,
                          .ray = {.origin = {0, 0.5, 3}, .direction = {0, 0, -1}, .range = 10}};
        expect("from behind", ask(self, picker, method, shot), TRIANGLE);
    }

    /* As the device's lost callback would. */
    upk_webgpu_device_lost(picker);
    if (upk_result_ending(ask(self, picker, method, (upk_query){0}))->cause != UPK_CONTEXT_LOST)
        exit(1);
    upk_webgpu_destroy(picker);
}

int main(void)
{
    renderer self;
    const char *problem = webgpu_open(&self.gpu);
    if (problem) {
        fprintf(stderr, "%s\n", problem);
        return 1;
    }
    prepare(&self);
    check(upk_result_create(NULL, &self.result));
    pick_by(&self, UPK_WEBGPU_PASS);
    pick_by(&self, UPK_WEBGPU_CAPTURE);

    upk_result_destroy(self.result);
    wgpuTextureRelease(self.ids);
    wgpuTextureRelease(self.depths);
    wgpuRenderPipelineRelease(self.pass_pipeline);
    wgpuRenderPipelineRelease(self.frame_pipeline);
    webgpu_close(&self.gpu);
    return self.gpu.complaints != 0;
}
