/* The Vulkan back end, for 1.1 and later. It links to no Vulkan library.
 *
 * A picker records into the application's command buffers, and never submits or waits: the
 * application numbers its frames and says which have finished. So upk_queue_wait is no more than a
 * poll here. Submit all of a picker's frames to one queue, in their order. */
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
    /* The application draws again, only what is near the query, into a target of the query's size,
     * with underpick.glsl in its fragment shader. */
    UPK_VULKAN_PASS = 0,
    /* The application already writes ids to an integer image, and the picker copies just the pixels
     * asked for. It cannot see through, nor filter. */
    UPK_VULKAN_CAPTURE
} upk_vulkan_method;

/* What does the flipping in a view with `flipped_y`. There is no default, because a pass sets the
 * viewport, and the wrong one would answer for the mirrored pixel. */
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
    /* The first row of the application's images is the lowest on screen. A view whose `clip` and
     * `flipped_y` imply another order is refused as UPK_UPSIDE_DOWN. */
    bool bottom_up;
    /* The drawing in each pass leaves out what its query's `layers` and `ignore` exclude. Without
     * this promise, such a query is refused as UPK_NO_FILTERS. */
    bool filters;
    upk_queue_desc queue;
    bool stencil; /* passes have eight bits of stencil, cleared to 0 */
    /* The drawing in each pass gives every thing the id that upk_query_role returns, and skips it
     * if that is UPK_NONE. This implies `filters`. Without it, a query with `ignored`,
     * `blocker_layers` or `only` is refused as UPK_NO_ROLES. */
    bool roles;
    /* The drawing in each pass uses the matrices of its `view`. Without this promise, and always by
     * a capture, UPK_SHAPE_RAY is refused as UPK_UNSUPPORTED. Beams are refused either way. */
    bool rays;
    /* Allow see-through queries. The device must have fragmentStoresAndAtomics enabled, and the
     * drawing in every pass must bind its `storage`. UPK_NO_STORAGE for a capture, or if the
     * physical device lacks the feature. */
    bool through;
} upk_vulkan_desc;

/* The frame that is being recorded. */
typedef struct upk_vulkan_frame {
    VkCommandBuffer commands; /* primary, for a graphics queue, and outside any render pass */
    uint64_t number;          /* from 1, and rising; a timeline semaphore's value will do */
} upk_vulkan_frame;

/* One small pass. Its render pass is begun and its viewport and scissor are set: bind a pipeline
 * and draw with the matrices of `view`. */
typedef struct upk_vulkan_pass {
    upk_frustum frustum;    /* skip what is outside it; widen `rect` for wide lines and points */
    const upk_query *query; /* to apply, as `filters` or `roles` has promised */
    upk_irect rect;         /* the pixels of the framebuffer that are read */
    VkViewport viewport;    /* these two are for a renderer that sets them at each draw */
    VkRect2D scissor;
    /* Where the target's pixel (0, 0) is in the application's images. Add it to gl_FragCoord.xy. */
    upk_ivec2 offset;
    /* What to draw with: a copy of the frame's view. For a ray its camera looks along the ray
     * instead, with the same conventions and `origin`; leave out what belongs to the screen, such
     * as scissors. */
    const upk_view *view;
    /* With `through`, bind it as the set that the shader's UPK_STORAGE_SET names, whatever the
     * query. Each pass has its own. Otherwise null. */
    VkDescriptorSet storage;
} upk_vulkan_pass;

/* An image of the application's, made with VK_IMAGE_USAGE_TRANSFER_SRC_BIT. Vulkan cannot be asked
 * about an image, so all but `level` and `layer` are required. */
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
    bool multisampled;      /* they hold one sample of several, so positions are estimates */
} upk_vulkan_source;

typedef struct upk_vulkan upk_vulkan;

UPK_API upk_status upk_vulkan_create(const upk_vulkan_desc *desc, upk_vulkan **vulkan);

/* Every frame that it recorded into must have finished, or the device be lost. */
UPK_API void upk_vulkan_destroy(upk_vulkan *vulkan);

/* Where queries go in and answers come out. The picker owns it. */
UPK_API upk_queue *upk_vulkan_queue(upk_vulkan *vulkan);

#define UPK_VULKAN_COLOR_ATTACHMENTS 2

/* UPK_VULKAN_PASS: the render pass to make pipelines for. The picker owns it. Its one subpass has
 * one sample, depth, a stencil if that was asked for, and UPK_VULKAN_COLOR_ATTACHMENTS colour
 * attachments, which must not blend. A pipeline needs a dynamic viewport and scissor, and the depth
 * and stencil state that it has in the frame. Depth starts at 1, or at 0 for `reversed_z`. */
UPK_API VkRenderPass upk_vulkan_render_pass(const upk_vulkan *vulkan);

/* The layout of a pass's `storage`, to make pipeline layouts with; null without `through`. The
 * picker owns it. */
UPK_API VkDescriptorSetLayout upk_vulkan_storage_layout(const upk_vulkan *vulkan);

/* Ends the pass before, if any, and begins the next; NULL when there is no more this frame. Call it
 * until then once a frame, for each viewport:
 *
 *     for (const upk_vulkan_pass *pass; (pass = upk_vulkan_next_pass(vulkan, &frame, &view));)
 *         draw_ids(pass);
 *
 * It leaves the viewport and scissor changed. What goes wrong here ends the ticket, with the cause.
 */
UPK_API const upk_vulkan_pass *
upk_vulkan_next_pass(upk_vulkan *vulkan, const upk_vulkan_frame *frame, const upk_view *view);

/* A scissor of the application's images, as the pass needs it: moved by its offset, and cut to it,
 * since Vulkan allows no drawing outside. It may be empty, as it is if `pass` is NULL. */
UPK_API VkRect2D upk_vulkan_move_scissor(const upk_vulkan_pass *pass, VkRect2D scissor);

/* UPK_VULKAN_CAPTURE: records copies of the pixels of all waiting queries, with barriers before and
 * after, or nothing if none is waiting. Call it once a frame for each viewport, after the ids are
 * drawn. A failure also ends those tickets, with the same cause. */
UPK_API upk_status upk_vulkan_capture(upk_vulkan *vulkan, const upk_vulkan_frame *frame,
                                      const upk_view *view, const upk_vulkan_source *source);

/* Says that the frames up to this number have finished, as a fence or a semaphore has shown, so
 * that a poll may answer from them. One that was never submitted ends its tickets as UPK_NOT_RUN.
 */
UPK_API void upk_vulkan_finished(upk_vulkan *vulkan, uint64_t number);

/* Says that a call returned VK_ERROR_DEVICE_LOST: open tickets end as UPK_OUTCOME_LOST, and so do
 * all later ones. A new device needs a new picker. */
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
    /* Draws the probes in order and facing front, the way the application draws ids: its own shader
     * and state, with identity matrices. For a capture `pass` is NULL, and it also begins and ends
     * the render pass that clears the source, as in any frame. */
    void (*draw)(void *user, VkCommandBuffer commands, const upk_vulkan_pass *pass,
                 const upk_vulkan_probe *probes, size_t count);
    /* Ends and submits the commands. Even if it fails, they must no longer be running. */
    VkResult (*submit_and_wait)(void *user, VkCommandBuffer commands);
    void *user;
    const upk_vulkan_source *source; /* for UPK_VULKAN_CAPTURE */
    upk_clip clip;                   /* as in the application's views; default UPK_CLIP_VULKAN */
    bool reversed_z, flipped_y;
} upk_vulkan_test;

/* Has known ids drawn, waits for them, and names what is wrong: UPK_WRONG_CLEAR, UPK_FLIPPED_Y,
 * UPK_TOO_FEW_BITS, UPK_NOT_STORED and the like; UPK_NOT_RUN if `begin` or `submit_and_wait` fails.
 * It uses a picker of its own, made from `desc`, which pipelines for any other such picker fit. */
UPK_API upk_status upk_vulkan_self_test_wait(const upk_vulkan_desc *desc,
                                             const upk_vulkan_test *test);

#ifdef __cplusplus
}
#endif

#endif
