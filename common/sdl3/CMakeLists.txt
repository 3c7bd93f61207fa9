find_package(SDL3 3.4 CONFIG REQUIRED)
find_package(Vulkan REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/spirv.cmake)

add_library(common_sdl3 STATIC gpu.c)
target_link_libraries(common_sdl3 PUBLIC common SDL3::SDL3 PRIVATE Vulkan::Headers)
target_compile_definitions(common_sdl3 PUBLIC HAVE_SDL3)

if(NOT TARGET extra_tests)
  add_custom_target(extra_tests)
endif()

# upk_sdl3_test(NAME TARGET [ARGUMENT...]). SDL has no hook for the validation layer's messages, so
# they are looked for in the output.
function(upk_sdl3_test name target)
  add_test(NAME ${name} COMMAND ${target} ${ARGN})
  add_dependencies(extra_tests ${target})
  set(environment SDL_VIDEO_DRIVER=offscreen SDL_ASSERT=abort
      VK_LAYER_SETTINGS_PATH=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/vk_layer_settings.txt)
  set_tests_properties(${name} PROPERTIES LABELS extra ENVIRONMENT "${environment}"
                       FAIL_REGULAR_EXPRESSION "Validation (Error|Warning)")
endfunction()
