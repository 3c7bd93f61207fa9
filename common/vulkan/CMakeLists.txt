find_package(Vulkan REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/spirv.cmake)

add_library(common_vulkan STATIC device.c drawing.c frames.c resources.c)
target_link_libraries(common_vulkan PUBLIC common Vulkan::Vulkan)
target_compile_definitions(common_vulkan PUBLIC HAVE_VULKAN)
