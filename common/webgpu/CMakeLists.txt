find_library(UPK_WEBGPU_LIBRARY NAMES wgpu_native webgpu_dawn REQUIRED)

add_library(common_webgpu STATIC device.c)
target_link_libraries(common_webgpu PUBLIC common ${UPK_WEBGPU_LIBRARY})
target_compile_definitions(common_webgpu PUBLIC HAVE_WEBGPU)

# What `./dev test --extra` builds.
if(NOT TARGET extra_tests)
  add_custom_target(extra_tests)
endif()
