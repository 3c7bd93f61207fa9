/* A Vulkan device with no window, its frames, and the few kinds of object that drawing ids takes.
 *
 * The device owns all that is made here, until it is closed. The first call that fails is noted in
 * `failure`, and after it these calls do nothing, so check once after making things. */
#ifndef COMMON_VULKAN_GPU_H
#define COMMON_VULKAN_GPU_H

#include <underpick/vulkan.h>

enum {
    GPU_FRAMES = 4,      /* that may be in flight */
    GPU_PUSH_SIZE = 128, /* bytes of push constants, which both shaders see */
    GPU_MAX_COLORS = 2,
    GPU_MAX_INPUTS = 2
};

/* The options of gpu_open, a bit each. */
enum {
    GPU_VALIDATE = 1,  /* under the validation layers, with synchronization validation */
    GPU_VULKAN_1_3 = 2 /* with dynamic rendering and timeline semaphores; otherwise 1.1 */
};

typedef struct gpu_object {
    VkObjectType type;
    uint64_t handle;
} gpu_object;

typedef struct gpu_device {
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    bool primitives; /* fragment shaders have gl_PrimitiveID */
    bool stores;     /* and can write to storage buffers */
    VkDevice device;
    VkQueue queue;
    VkResult failure;

    int complaints;      /* the layers' warnings and errors, which also go to standard error */
    char complaint[128]; /* the name of the latest */

    VkCommandBuffer commands[GPU_FRAMES];
    VkFence fences[GPU_FRAMES];
    uint64_t submitted, finished; /* numbers of frames */

    gpu_object *objects;
    size_t object_count;
} gpu_device;

/* device.c */

/* Returns NULL, or a sentence that says why it could not. Close it either way, and do not move it.
 */
const char *gpu_open(gpu_device *gpu, unsigned options);
void gpu_close(gpu_device *gpu);

/* Notes a failure. True if there has been none. */
bool gpu_check(gpu_device *gpu, VkResult result);

/* Calls vkCreateKIND, and has the device own the object. */
#define GPU_CREATE(gpu, kind, type, info, made)                                                    \
    (!(gpu)->failure && gpu_check(gpu, vkCreate##kind((gpu)->device, info, NULL, made)) &&         \
     gpu_own(gpu, VK_OBJECT_TYPE_##type, (uint64_t) * (made)))
bool gpu_own(gpu_device *gpu, VkObjectType type, uint64_t handle);

/* A picker's descriptor, with the loader and the handles filled in. */
upk_vulkan_desc gpu_picker_desc(const gpu_device *gpu, upk_vulkan_method method);

/* frames.c */

void gpu_make_frames(gpu_device *gpu, uint32_t queue_family);

/* Begins the next frame. It waits only if GPU_FRAMES are in flight. */
upk_vulkan_frame gpu_begin(gpu_device *gpu);

/* Unless `gate` is null, the frame runs only once that timeline semaphore reaches its number. */
void gpu_submit(gpu_device *gpu, upk_vulkan_frame frame, VkSemaphore gate);

/* Both return the number of the latest frame that has finished. */
uint64_t gpu_poll(gpu_device *gpu);
uint64_t gpu_wait(gpu_device *gpu, uint64_t number);

/* resources.c */

typedef struct gpu_buffer {
    VkBuffer buffer;
    uint8_t *mapped; /* coherent */
} gpu_buffer;

typedef struct gpu_image {
    upk_vulkan_image facts; /* with the layout that it has as an attachment */
    VkImageView view;
    VkImageAspectFlags aspects;
} gpu_image;

gpu_buffer gpu_make_buffer(gpu_device *gpu, VkDeviceSize size, VkBufferUsageFlags usage);

/* It can be drawn to, copied to and from, and if it has colour, sampled. */
gpu_image gpu_make_image(gpu_device *gpu, VkFormat format, VkExtent2D extent,
                         VkSampleCountFlagBits samples);

/* Gives memory to an image of the caller's making. */
void gpu_back_image(gpu_device *gpu, VkImage image);

/* Changes an image's layout, after all earlier commands and before all later ones. */
void gpu_transition(VkCommandBuffer commands, const gpu_image *image, VkImageLayout from,
                    VkImageLayout to);

/* A projection for UPK_CLIP_VULKAN that shows what one for UPK_CLIP_GL does. */
void gpu_convert_projection(const float from[16], float to[16]);

/* drawing.c */

typedef struct gpu_target {
    gpu_image images[GPU_MAX_COLORS + 1]; /* the colours, then depth */
    uint32_t color_count;
    VkRenderPass render_pass;
    VkFramebuffer framebuffer;
} gpu_target;

/* `formats` are those of the colours, then of depth. */
gpu_target gpu_make_target(gpu_device *gpu, VkExtent2D extent, const VkFormat *formats,
                           uint32_t color_count);

/* Begins its render pass, with colours cleared to zero and a viewport of its size. */
void gpu_begin_target(VkCommandBuffer commands, const gpu_target *target, float depth);

/* Sets the viewport and scissor to a whole image. */
void gpu_cover(VkCommandBuffer commands, VkExtent2D extent);

typedef struct gpu_shader {
    const uint32_t *code;
    size_t size;
} gpu_shader;

#define GPU_SHADER(array) ((gpu_shader){array, sizeof(array)})

/* A vertex attribute, with a binding of its own. */
typedef struct gpu_input {
    VkFormat format;
    uint32_t stride;
    VkVertexInputRate rate;
} gpu_input;

typedef struct gpu_pipeline_desc {
    gpu_shader vertex, fragment;
    VkPipelineLayout layout;
    VkRenderPass render_pass;
    uint32_t color_count;
    VkPrimitiveTopology topology;
    gpu_input inputs[GPU_MAX_INPUTS];
    VkCullModeFlags cull;
    bool reversed_z;
    VkSampleCountFlagBits samples;                              /* default: one */
    const VkPipelineRenderingCreateInfo *rendering;             /* instead of a render pass */
    const VkPipelineDepthStencilStateCreateInfo *depth_stencil; /* default: the nearest wins */
    bool no_color; /* it writes none, as for a stencil mask */
} gpu_pipeline_desc;

/* It has the push constants, and `set` unless that is null. */
VkPipelineLayout gpu_make_layout(gpu_device *gpu, VkDescriptorSetLayout set);
VkPipeline gpu_make_pipeline(gpu_device *gpu, const gpu_pipeline_desc *desc);
void gpu_push(VkCommandBuffer commands, VkPipelineLayout layout, const void *constants,
              size_t size);

#endif
