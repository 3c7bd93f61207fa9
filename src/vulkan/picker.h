/* What the files of the Vulkan back end share. */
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
    bool llvmpipe;         /* which is lavapipe's rasteriser */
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

/* The buffer holds a stamp, then one or two planes, then any storage. */
typedef struct upk_vulkan_slot {
    upk_vulkan_buffer pixels;
    upk_gpu_layout layout;
    VkDeviceSize storage, used;  /* offsets */
    upk_gpu_storage_header plan; /* all zero unless the read sees through */
    uint32_t stamp;
    uint64_t frame;
    bool in_flight;             /* recorded, and not yet fetched */
    upk_vulkan_target replaced; /* which earlier frames may use until this one has finished */
} upk_vulkan_slot;

/* What a picker with `through` has besides. */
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
    upk_vulkan_target target; /* passes take turns at it */
    uint64_t target_frame;    /* the latest that drew to it */
    upk_vulkan_pass pass;
    upk_vulkan_slot *drawing;
    VkCommandBuffer drawing_in;
    upk_vulkan_storage storage;

    upk_vulkan_slot slots[UPK_MAX_SLOTS];
};

/* objects.c. What fails to be made is left empty, and empty things may be destroyed. */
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

/* Stamps the slots and hands them to the host. A barrier must lie between it and their copies. */
void upk_vulkan_close_slots(const upk_vulkan *vulkan, VkCommandBuffer commands,
                            upk_vulkan_slot *const *slots, int count);

/* Counts a frame, and gives back the buffers that are too large for the recent reads. */
void upk_vulkan_trim_buffers(upk_vulkan *vulkan);

upk_status upk_vulkan_fetch(void *user, const upk_read *read, bool wait, upk_patch *patch);

/* storage.c */

/* Destroy it even if this fails. */
upk_status upk_vulkan_make_storage(const upk_vulkan_api *api, upk_vulkan_storage *storage);
void upk_vulkan_destroy_storage(const upk_vulkan_api *api, upk_vulkan_storage *storage);

/* Makes an open slot's storage ready for its pass, and points the slot's set at it. */
upk_status upk_vulkan_fill_storage(upk_vulkan *vulkan, const upk_read *read);

/* Turns the storage off after its pass. A later pass that leaves the set bound then draws to its
 * target, which is noticed, and not to this read's list. */
void upk_vulkan_close_storage(const upk_vulkan_api *api, VkCommandBuffer commands,
                              const upk_vulkan_slot *slot);

/* Turns the patch of the target into the list of fragments. */
upk_status upk_vulkan_fetch_storage(upk_vulkan *vulkan, const upk_vulkan_slot *slot,
                                    upk_patch *patch);

/* picker.c */

/* Whether the picker can record for this method, frame and view. */
upk_status upk_vulkan_check_frame(const upk_vulkan *vulkan, upk_vulkan_method method,
                                  const upk_vulkan_frame *frame, const upk_view *view);

/* Ends a read, or every ticket if the cause is a lost device. */
void upk_vulkan_lose(upk_vulkan *vulkan, const upk_read *read, upk_status cause);

#endif
