/* What the Vulkan back end has gained: a pass's offset and scissors, `through`, and a self-test. */
#include <underpick/vulkan.h>

#include "../v1/holds.h"

int main(void)
{
    upk_vulkan *picker;
    HOLDS(upk_vulkan_create(&(upk_vulkan_desc){.stencil = true}, &picker) == UPK_NULL_ARGUMENT);

    upk_vulkan_pass pass = {.scissor.extent = {9, 9}, .offset = {100, 50}};
    VkRect2D moved = upk_vulkan_move_scissor(&pass, (VkRect2D){{104, 0}, {300, 53}});
    HOLDS(moved.offset.x == 4 && moved.offset.y == 0);
    HOLDS(moved.extent.width == 5 && moved.extent.height == 3);

    HOLDS(upk_vulkan_create(&(upk_vulkan_desc){.through = true}, &picker) == UPK_NULL_ARGUMENT);
    HOLDS(!upk_vulkan_storage_layout(picker) && !pass.storage);
    upk_vulkan_test test = {.clip = UPK_CLIP_D3D, .reversed_z = true, .flipped_y = true};
    HOLDS(upk_vulkan_self_test_wait(&(upk_vulkan_desc){0}, &test) == UPK_NULL_ARGUMENT);
    return 0;
}
