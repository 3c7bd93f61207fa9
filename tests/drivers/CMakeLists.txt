# The tests on other drivers than Debian's Mesa: a machine's own, and Mesa 26.

# What `./dev test --hardware` runs, beside the tool and the benchmarks.
add_custom_target(hardware_tests)

# upk_add_api(API LIBRARY): builds identify_API, and adds it and the API's rig to that target.
function(upk_add_api api library)
  add_executable(identify_${api} ${api}.c)
  target_link_libraries(identify_${api} PRIVATE ${library})
  add_dependencies(hardware_tests identify_${api} test_${api}_conformance)
endfunction()

upk_add_api(gl gl_support)
add_dependencies(hardware_tests test_gl_conformance_reset)
if(UPK_VULKAN)
  upk_add_api(vulkan common_vulkan)
endif()
if(UPK_WEBGPU)
  upk_add_api(webgpu common_webgpu)
endif()
if(UPK_SDL3)
  upk_add_api(sdl3 common_sdl3)
endif()

add_executable(test_headless test_headless.c)
target_link_libraries(test_headless PRIVATE common test_support)
add_test(NAME hardware.headless COMMAND test_headless)

# The rig that asks the driver what it has, on one that lacks what only Mesa offers.
set(environment UPK_HARDWARE=1 LIBGL_ALWAYS_SOFTWARE=1 MESA_EXTENSION_OVERRIDE=-GL_MESA_pack_invert)
add_test(NAME hardware.rig COMMAND test_gl_conformance)
set_tests_properties(hardware.rig PROPERTIES ENVIRONMENT "${environment}")

if(UPK_BUILD_TOOL AND UPK_VULKAN)
  add_test(NAME hardware.report COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test_report.sh
           $<TARGET_FILE_DIR:identify_gl>)
endif()

set(UPK_MESA_26 "" CACHE PATH "Where Mesa 26 is installed, for more tests under the label `extra`")
if(UPK_MESA_26)
  include(mesa26.cmake)
endif()
