/* The Vulkan picker's state and functions, which the files of this back end share. */
#ifndef UPK_VULKAN_PICKER_H
#define UPK_VULKAN_PICKER_H

#include <underpick/backend.h>
#include <underpick/vulkan.h>

#include "gpu/axes.h"
#include "gpu/layout.h"
#include "gpu/memory.h"
#include "gpu/reads.h"
#include "gpu/storage.h"

/* clang-format off */
#define UPK_VULKAN_FUNCTIONS(F) \
    F(AllocateMemory) F(FreeMemory) F(MapMemory) \
    F(FlushMappedMemoryRanges) F(InvalidateMappedMemoryRanges) \
    F(CreateBuffer) F(DestroyBuffer) F(GetBufferMemoryRequirements) F(BindBufferMemory) \
    F(CreateImage) F(DestroyImage) F(GetImageMemoryRequirements) F(BindImageMemory) \
    F(CreateImageView) F(DestroyImageView) F(CreateFramebuffer) F(DestroyFramebuffer) \
    F(CreateRenderPass) F(DestroyRenderPass) F(CmdBeginRenderPass) F(CmdEndRenderPass) \
    F(CreateDescriptorSetLayout) F(DestroyDescriptorSetLayout) \
    F(CreateDescriptorPool) F(DestroyDescriptorPool) \
    F(AllocateDescriptorSets) F(UpdateDescriptorSets) \
    F(CmdSetViewport) F(CmdSetScissor) \
    F(CmdPipelineBarrier) F(CmdCopyImageToBuffer) F(CmdFillBuffer)
/* clang-format on */

typedef struct upk_vulkan_api {
#define UPK_VULKAN_DECLARE(name) PFN_vk##name name;
    UPK_VULKAN_FUNCTIONS(UPK_VULKAN_DECLARE)
#undef UPK_VULKAN_DECLARE
    VkDevice device;
    const VkAllocationCallbacks *callbacks;
    VkPhysicalDeviceMemoryProperties memory;
    VkPhysicalDeviceLimits limits;
    bool llvmpipe;         /* the driver is lavapipe, whose rasteriser is llvmpipe */
    VkFormat depth_format; /* of the passes */
    VkImageAspectFlags depth_aspects;
    bool storage; /* fragment shaders write to the buffers */
} upk_vulkan_api;

/* Memory that the GPU copies to and the host reads. It stays mapped. */
typedef struct upk_vulkan_buffer {
    VkBuffer buffer;
    VkDeviceMemory memory;
    VkDeviceSize size;
    uint8_t *mapped;
    bool coherent;
} upk_vulkan_buffer;

/* The attachments of a pass: the two halves of a upk_fragment, and depth. */
enum {
    UPK_VULKAN_IDS,
    UPK_VULKAN_SLOPES,
    UPK_VULKAN_DEPTH,
    UPK_VULKAN_ATTACHMENTS
};

typedef struct upk_vulkan_target {
    VkImage images[UPK_VULKAN_ATTACHMENTS];
    VkDeviceMemory memories[UPK_VULKAN_ATTACHMENTS];
    VkImageView views[UPK_VULKAN_ATTACHMENTS];
    VkFramebuffer framebuffer;
    VkExtent2D extent;
} upk_vulkan_target;

/* A *slot* holds one read. Its buffer has a stamp, then one or two planes, then any storage for
 * fragments. */
typedef struct upk_vulkan_slot {
    upk_vulkan_buffer pixels;
    upk_gpu_layout layout;
    VkDeviceSize storage, used; /* byte offsets: of the storage, and of the end of what is in use */
    upk_gpu_storage_header plan; /* all zeros unless the query is see-through */
    uint32_t stamp;
    uint64_t frame;
    bool in_flight; /* recorded, and not yet fetched */
    /* An old target, which earlier frames may use until this read's frame has finished. */
    upk_vulkan_target replaced;
} upk_vulkan_slot;

/* The extra objects of a picker that was created with `through`. */
typedef struct upk_vulkan_storage {
    VkDescriptorSetLayout layout;
    VkDescriptorPool pool;
    VkDescriptorSet sets[UPK_MAX_SLOTS];
    upk_gpu_storage_history history;
} upk_vulkan_storage;

struct upk_vulkan {
    upk_vulkan_api api;
    upk_allocator allocator;
    VkAllocationCallbacks callbacks;
    upk_vulkan_method method;
    upk_vulkan_flip flip;
    bool bottom_up, lost;
    upk_queue *queue;
    uint64_t finished;
    uint32_t last_stamp;
    upk_gpu_demand demand;

    VkRenderPass render_pass;
    upk_vulkan_target target; /* shared by all passes */
    uint64_t target_frame;    /* the latest frame that drew to the target */
    upk_vulkan_pass pass;
    upk_vulkan_slot *drawing;
    VkCommandBuffer drawing_in;
    upk_vulkan_storage storage;

    upk_vulkan_slot slots[UPK_MAX_SLOTS];
};

/* objects.c. An object that cannot be created is left zeroed, and it is safe to destroy a zeroed
 * object. */
upk_status upk_vulkan_load(upk_vulkan_api *api, const upk_vulkan_desc *desc);
upk_status upk_vulkan_status(VkResult result);
upk_status upk_vulkan_make_buffer(const upk_vulkan_api *api, upk_vulkan_buffer *buffer,
                                  VkDeviceSize size);
void upk_vulkan_destroy_buffer(const upk_vulkan_api *api, upk_vulkan_buffer *buffer);
upk_status upk_vulkan_make_render_pass(const upk_vulkan_api *api, VkRenderPass *render_pass);
upk_status upk_vulkan_make_target(const upk_vulkan_api *api, upk_vulkan_target *target,
                                  VkRenderPass render_pass, VkExtent2D extent);
void upk_vulkan_destroy_target(const upk_vulkan_api *api, upk_vulkan_target *target);

/* readback.c */

/* Makes room for the planes, and for any storage. */
upk_status upk_vulkan_open_slot(upk_vulkan *vulkan, const upk_read *read, uint64_t frame,
                                const upk_gpu_format *format);

/* Copies the slot's pixels from `corner` of an image to one of its planes. */
void upk_vulkan_copy(const upk_vulkan *vulkan, VkCommandBuffer commands,
                     const upk_vulkan_slot *slot, int plane, VkImage image,
                     VkImageSubresourceLayers part, VkOffset2D corner);

/* Writes the slots' stamps, and makes their buffers visible to the host. The caller must record a
 * barrier between their copies and this call. */
void upk_vulkan_close_slots(const upk_vulkan *vulkan, VkCommandBuffer commands,
                            upk_vulkan_slot *const *slots, int count);

/* Counts a frame, and frees the buffers that are too large for the recent reads. */
void upk_vulkan_trim_buffers(upk_vulkan *vulkan);

upk_status upk_vulkan_fetch(void *user, const upk_read *read, bool wait, upk_patch *patch);

/* storage.c */

/* The storage must be destroyed even if this fails. */
upk_status upk_vulkan_make_storage(const upk_vulkan_api *api, upk_vulkan_storage *storage);
void upk_vulkan_destroy_storage(const upk_vulkan_api *api, upk_vulkan_storage *storage);

/* Prepares an open slot's storage for its pass, and points the slot's descriptor set at it. */
upk_status upk_vulkan_fill_storage(upk_vulkan *vulkan, const upk_read *read);

/* Disables the storage after its pass. If the application leaves the descriptor set bound in a
 * later pass, its fragments then go to the target, where the mistake is detected, and not into this
 * read's list. */
void upk_vulkan_close_storage(const upk_vulkan_api *api, VkCommandBuffer commands,
                              const upk_vulkan_slot *slot);

/* Replaces the patch of the target's planes by the list of stored fragments. */
upk_status upk_vulkan_fetch_storage(upk_vulkan *vulkan, const upk_vulkan_slot *slot,
                                    upk_patch *patch);

/* picker.c */

/* Whether the picker can record for this method, frame and view. */
upk_status upk_vulkan_check_frame(const upk_vulkan *vulkan, upk_vulkan_method method,
                                  const upk_vulkan_frame *frame, const upk_view *view);

/* Fails a read, or every ticket if the cause is a lost device. */
void upk_vulkan_lose(upk_vulkan *vulkan, const upk_read *read, upk_status cause);

#endif
