/* The Vulkan back end, for 1.1 and later. It links to no Vulkan library.
 *
 * A upk_vulkan, or *picker*, records into the application's command buffers, and never submits or
 * waits. Instead the application numbers its frames and reports which have finished, so
 * upk_queue_wait only polls here. Submit all of a picker's frames to one VkQueue, in order. */
#ifndef UPK_VULKAN_H
#define UPK_VULKAN_H

#include <underpick/patch.h>
#include <underpick/queue.h>

#include <vulkan/vulkan_core.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Where the ids come from. A program that wants both makes two pickers. */
typedef enum upk_vulkan_method {
    /* A *small pass*: the application draws the objects near the query again, into a target of the
     * query's size, with underpick.glsl in its fragment shader. */
    UPK_VULKAN_PASS = 0,
    /* The application already writes ids to an integer image, and the picker copies just the pixels
     * that a query needs. No `through`, layers or roles. */
    UPK_VULKAN_CAPTURE
} upk_vulkan_method;

/* How the application flips y, for a view with `flipped_y`. There is no default, because a pass
 * sets the viewport itself, and a wrong guess would answer for the mirrored pixel. */
typedef enum upk_vulkan_flip {
    UPK_VULKAN_FLIP_VIEWPORT = 1, /* a viewport of negative height */
    UPK_VULKAN_FLIP_SHADER        /* the vertex shader negates y */
} upk_vulkan_flip;

typedef struct upk_vulkan_desc {
    PFN_vkGetInstanceProcAddr get_proc_address; /* required, as are the three handles */
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    const VkAllocationCallbacks *callbacks; /* for the picker's Vulkan objects; it is copied */
    upk_vulkan_method method;
    upk_vulkan_flip flip; /* only a pass needs it */
    /* Set this if the first row of the application's images is the bottom of the screen. A view
     * whose `clip` and `flipped_y` imply the opposite order is refused with UPK_UPSIDE_DOWN. */
    bool bottom_up;
    /* Set this if the application's drawing in each pass leaves out what the query's `layers` and
     * `ignore` exclude. Otherwise queries that use them are refused with UPK_NO_FILTERS. */
    bool filters;
    upk_queue_desc queue;
    bool stencil; /* passes have eight bits of stencil, cleared to 0 */
    /* Set this if the drawing in each pass gives every object the id that upk_query_role returns,
     * and skips it if that is UPK_NONE. It implies `filters`. Otherwise queries that use `ignored`,
     * `blocker_layers` or `only` are refused with UPK_NO_ROLES. */
    bool roles;
    /* Set this if the drawing in each pass uses the matrices of the pass's `view`. Otherwise, and
     * always for a capture, UPK_SHAPE_RAY is refused with UPK_UNSUPPORTED. Rays with a radius are
     * always refused. */
    bool rays;
    /* Allows queries with `through`. The device must have fragmentStoresAndAtomics enabled, and the
     * drawing in every pass must bind the pass's `storage`. Creation fails with UPK_NO_STORAGE for
     * a capture, or if the physical device lacks that feature. */
    bool through;
} upk_vulkan_desc;

/* The frame that is being recorded. */
typedef struct upk_vulkan_frame {
    VkCommandBuffer commands; /* primary, for a graphics queue, and outside any render pass */
    uint64_t number;          /* from 1, and increasing; a timeline semaphore's value will do */
} upk_vulkan_frame;

/* One small pass, for the application to draw into. Its render pass has been begun, and its
 * viewport and scissor are set. Bind a pipeline, and draw with the matrices of `view`. */
typedef struct upk_vulkan_pass {
    upk_frustum frustum;    /* cull with it; for wide lines and points, widen `rect` */
    const upk_query *query; /* for the drawing to apply, with `filters` or `roles` */
    upk_irect rect;         /* the pixels of the framebuffer that are read */
    VkViewport viewport;    /* these two are for renderers that set them for each draw */
    VkRect2D scissor;
    /* Where the target's pixel (0, 0) is in the application's images. Add it to gl_FragCoord.xy. */
    upk_ivec2 offset;
    /* The view to draw with, which is a copy of the frame's. For a ray query its camera looks along
     * the ray instead, with the same conventions and `origin`. Then leave out anything that is tied
     * to the screen, such as scissors. */
    const upk_view *view;
    /* If the descriptor has `through`, bind this for every query, at the set number that the shader
     * defines as UPK_STORAGE_SET. Each pass has its own. Otherwise it is VK_NULL_HANDLE. */
    VkDescriptorSet storage;
} upk_vulkan_pass;

/* One of the application's images, created with VK_IMAGE_USAGE_TRANSFER_SRC_BIT. Vulkan has no way
 * to query an image's properties, so every field but `level` and `layer` is required. */
typedef struct upk_vulkan_image {
    VkImage image;
    VkFormat format;
    VkExtent2D extent;             /* of the level; it must be the view's size */
    VkSampleCountFlagBits samples; /* it must be one */
    VkImageLayout layout;          /* in which the capture finds it, and leaves it */
    uint32_t level, layer;
} upk_vulkan_image;

typedef struct upk_vulkan_source {
    upk_vulkan_image ids;    /* R32_UINT, R32G32_UINT or R32G32B32A32_UINT */
    upk_vulkan_image depths; /* optional, for positions and normals; D16, D24 or D32 */
    upk_encoding encoding;
    uint32_t background[2]; /* what `ids` is cleared to */
    bool primitives;        /* the channel after the id holds gl_PrimitiveID */
    bool multisampled;      /* they hold one sample of an MSAA frame, so positions are estimates */
} upk_vulkan_source;

typedef struct upk_vulkan upk_vulkan;

UPK_API upk_status upk_vulkan_create(const upk_vulkan_desc *desc, upk_vulkan **vulkan);

/* Every frame that the picker recorded into must have finished, unless the device is lost. */
UPK_API void upk_vulkan_destroy(upk_vulkan *vulkan);

/* The queue for this picker's queries and answers. The picker owns it. */
UPK_API upk_queue *upk_vulkan_queue(upk_vulkan *vulkan);

#define UPK_VULKAN_COLOR_ATTACHMENTS 2

/* UPK_VULKAN_PASS: the render pass to make pipelines for. The picker owns it. Its one subpass has
 * one sample, depth, a stencil if that was asked for, and UPK_VULKAN_COLOR_ATTACHMENTS colour
 * attachments, which must not blend. A pipeline needs a dynamic viewport and scissor, and the depth
 * and stencil state that it has in the frame. Depth starts at 1, or at 0 for `reversed_z`. */
UPK_API VkRenderPass upk_vulkan_render_pass(const upk_vulkan *vulkan);

/* The descriptor set layout of a pass's `storage`, for creating pipeline layouts; VK_NULL_HANDLE
 * without `through`. The picker owns it. */
UPK_API VkDescriptorSetLayout upk_vulkan_storage_layout(const upk_vulkan *vulkan);

/* Ends the previous pass, if any, and begins the next. Returns NULL when there are no more in this
 * frame. The picker owns the struct. Run this loop once a frame for each viewport:
 *
 *     for (const upk_vulkan_pass *pass; (pass = upk_vulkan_next_pass(vulkan, &frame, &view));)
 *         draw_ids(pass);
 *
 * It leaves the command buffer's viewport and scissor changed. An error here ends the query's
 * ticket, with the error as its cause. */
UPK_API const upk_vulkan_pass *
upk_vulkan_next_pass(upk_vulkan *vulkan, const upk_vulkan_frame *frame, const upk_view *view);

/* Converts a scissor in the pixels of the application's images to one for the pass. It is shifted
 * by the pass's offset and clipped to the pass, since Vulkan allows no drawing outside. The result
 * may be empty, and always is if `pass` is NULL. */
UPK_API VkRect2D upk_vulkan_move_scissor(const upk_vulkan_pass *pass, VkRect2D scissor);

/* UPK_VULKAN_CAPTURE: records copies of the pixels of all waiting queries, with barriers before and
 * after, or nothing if none is waiting. Call it once a frame for each viewport, after the ids are
 * drawn. A failure also ends those tickets, with the same cause. */
UPK_API upk_status upk_vulkan_capture(upk_vulkan *vulkan, const upk_vulkan_frame *frame,
                                      const upk_view *view, const upk_vulkan_source *source);

/* Call this when a fence or a semaphore shows that all frames up to `number` have finished, so that
 * a poll can read their answers. If one of them was never submitted, its tickets end with
 * UPK_NOT_RUN. */
UPK_API void upk_vulkan_finished(upk_vulkan *vulkan, uint64_t number);

/* Call this after VK_ERROR_DEVICE_LOST. Open tickets end as UPK_OUTCOME_LOST, and so do all later
 * ones. A new device needs a new picker. */
UPK_API void upk_vulkan_device_lost(upk_vulkan *vulkan);

/* One rectangle of a self-test, in clip space with w = 1. */
typedef struct upk_vulkan_probe {
    upk_id id;
    float min_x, min_y, max_x, max_y, z;
} upk_vulkan_probe;

/* The three functions are required, and are called in this order for each of a few frames. */
typedef struct upk_vulkan_test {
    /* Returns a command buffer that has been begun, as for a upk_vulkan_frame; NULL if it cannot.
     */
    VkCommandBuffer (*begin)(void *user);
    /* Draws the probes in order as front-facing rectangles, the way the application draws ids: with
     * its own shader and state, and identity matrices. For a capture, `pass` is NULL, and this
     * function also begins and ends the render pass that clears the source, as in any frame. */
    void (*draw)(void *user, VkCommandBuffer commands, const upk_vulkan_pass *pass,
                 const upk_vulkan_probe *probes, size_t count);
    /* Ends and submits the commands, and waits for them. Even if it fails, they must no longer be
     * running when it returns. */
    VkResult (*submit_and_wait)(void *user, VkCommandBuffer commands);
    void *user;
    const upk_vulkan_source *source; /* for UPK_VULKAN_CAPTURE */
    upk_clip clip;                   /* as in the application's views; default UPK_CLIP_VULKAN */
    bool reversed_z, flipped_y;
} upk_vulkan_test;

/* Has the application draw known ids, waits for the GPU, and returns what is wrong, such as
 * UPK_WRONG_CLEAR, UPK_FLIPPED_Y, UPK_TOO_FEW_BITS or UPK_NOT_STORED. Returns UPK_NOT_RUN if
 * `begin` or `submit_and_wait` fails, or UPK_CONTEXT_LOST if the device is lost. It uses a
 * temporary picker, created from `desc`. Pipelines made for any picker with the same descriptor are
 * compatible with it. */
UPK_API upk_status upk_vulkan_self_test_wait(const upk_vulkan_desc *desc,
                                             const upk_vulkan_test *test);

#ifdef __cplusplus
}
#endif

#endif
