/* Clicks on a triangle on WebGPU, by a small pass and then by capture. A scissor hides part of it.
 * The webgpu_ calls stand for your renderer. */
#include <underpick/webgpu.h>

#include "common/webgpu/device.h"
#include "examples/expect.h"
#include "webgpu.wgsl.h"

enum {
    TRIANGLE = 42
};

static const upk_view view = {.width = 640, .height = 480};
static const upk_irect shown = {.width = 400, .height = 480};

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
    webgpu_pipeline_desc desc = {.module = module,
                                 .fragment = "in_pass",
                                 .depth = webgpu_usual_depth(WGPUTextureFormat_Depth32Float)};
    for (int i = 0; i < UPK_WEBGPU_COLOR_TARGETS; i++)
        desc.colors[i] = WGPUTextureFormat_RGBA32Uint;
    self->pass_pipeline = webgpu_make_pipeline(gpu, &desc);

    desc = (webgpu_pipeline_desc){.module = module,
                                  .fragment = "in_frame",
                                  .colors = {WGPUTextureFormat_R32Uint},
                                  .depth = desc.depth};
    self->frame_pipeline = webgpu_make_pipeline(gpu, &desc);
    self->ids = webgpu_make_texture(gpu, &view, desc.colors[0], WGPUTextureUsage_CopySrc);
    self->depths =
        webgpu_make_texture(gpu, &view, desc.depth.format, WGPUTextureUsage_TextureBinding);
    wgpuShaderModuleRelease(module);
}

static void draw(WGPURenderPassEncoder encoder, WGPURenderPipeline pipeline, upk_irect scissor)
{
    wgpuRenderPassEncoderSetScissorRect(encoder, (uint32_t)scissor.x, (uint32_t)scissor.y,
                                        (uint32_t)scissor.width, (uint32_t)scissor.height);
    wgpuRenderPassEncoderSetPipeline(encoder, pipeline);
    wgpuRenderPassEncoderDraw(encoder, 3, 1, 0, TRIANGLE);
}

static void run_frame(const renderer *self, upk_webgpu *picker, upk_webgpu_method method)
{
    WGPUCommandEncoder commands = webgpu_begin(&self->gpu);
    if (method == UPK_WEBGPU_PASS) {
        for (const upk_webgpu_pass *pass; (pass = upk_webgpu_next_pass(picker, commands, &view));)
            draw(pass->encoder, self->pass_pipeline, upk_webgpu_move_scissor(pass, shown));
    } else {
        WGPURenderPassEncoder encoder =
            webgpu_begin_pass(commands, self->ids, NULL, self->depths, 1);
        draw(encoder, self->frame_pipeline, shown);
        webgpu_end_pass(encoder);

        upk_webgpu_source source = {
            .ids = self->ids, .depths = self->depths, .encoding = UPK_ENCODING_32};
        upk_webgpu_capture(picker, commands, &view, &source); /* a failure ends the tickets */
    }
    webgpu_submit(&self->gpu, commands);
    upk_webgpu_submitted(picker);
    wgpuInstanceProcessEvents(self->gpu.instance);
}

static const upk_result *click(const renderer *self, upk_webgpu *picker, upk_webgpu_method method,
                               upk_vec2 at)
{
    upk_queue *queue = upk_webgpu_queue(picker);
    check(upk_queue_request(queue, &(upk_query){.at = at}, NULL));
    while (upk_queue_poll(queue, self->result) == UPK_NOT_YET)
        run_frame(self, picker, method);
    return self->result;
}

static void pick_by(const renderer *self, upk_webgpu_method method)
{
    upk_webgpu *picker;
    upk_webgpu_desc desc = {
        .get_proc_address = upk_webgpu_linked, .device = self->gpu.device, .method = method};
    check(upk_webgpu_create(&desc, &picker));
    expect("the tip", click(self, picker, method, (upk_vec2){320, 70}), TRIANGLE);
    expect("beside the tip", click(self, picker, method, (upk_vec2){200, 70}), UPK_NONE);
    expect("beyond the scissor", click(self, picker, method, (upk_vec2){420, 400}), UPK_NONE);

    /* As the device's lost callback would. */
    upk_webgpu_device_lost(picker);
    if (upk_result_ending(click(self, picker, method, (upk_vec2){0}))->cause != UPK_CONTEXT_LOST)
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
