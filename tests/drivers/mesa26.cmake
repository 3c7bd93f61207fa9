# Runs the tests of the back ends on Mesa 26 too. It has no GLES and no softpipe.
set(egl ${CMAKE_CURRENT_BINARY_DIR}/mesa26_egl.json)
set(vulkan ${CMAKE_CURRENT_BINARY_DIR}/mesa26_vulkan.json)
file(WRITE ${egl} "{\"file_format_version\": \"1.0.0\",
 \"ICD\": {\"library_path\": \"${UPK_MESA_26}/lib/libEGL_mesa.so.0\"}}\n")
file(WRITE ${vulkan} "{\"file_format_version\": \"1.0.1\",
 \"ICD\": {\"api_version\": \"1.4.0\", \"library_path\": \"${UPK_MESA_26}/lib/libvulkan_lvp.so\"}}\n")

# Two versions of Mesa that share a cache of shaders crash each other.
set(on_mesa26 __EGL_VENDOR_LIBRARY_FILENAMES=${egl} VK_DRIVER_FILES=${vulkan}
    MESA_SHADER_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/mesa26_cache)

if(NOT TARGET extra_tests)
  add_custom_target(extra_tests)
endif()

# upk_add_mesa26_test(API NAME [GL DRIVER]): runs test_API_NAME. With the name `identity` it checks
# that the API gets Mesa 26 in this environment, and the others run only if it does.
function(upk_add_mesa26_test api name)
  string(JOIN . test ${api} ${name} ${ARGN} mesa26)
  string(JOIN . fixture ${api} ${ARGN})
  if(name STREQUAL identity)
    set(program identify_${api})
    set(properties FIXTURES_SETUP ${fixture} PASS_REGULAR_EXPRESSION "Mesa 26\\.")
  else()
    set(program test_${api}_${name})
    set(properties FIXTURES_REQUIRED ${fixture})
  endif()
  if(api STREQUAL sdl3)
    upk_sdl3_test(${test} ${program})
  else()
    add_test(NAME ${test} COMMAND ${program})
    add_dependencies(extra_tests ${program})
  endif()
  set_tests_properties(${test} PROPERTIES LABELS extra ${properties})
  set_property(TEST ${test} APPEND PROPERTY ENVIRONMENT ${on_mesa26} UPK_TEST_DRIVER=${ARGN})
endfunction()

foreach(driver llvmpipe zink)
  foreach(name identity conformance conformance_reset waiting hover ids capture color self_test)
    upk_add_mesa26_test(gl ${name} ${driver})
  endforeach()
endforeach()
foreach(name identity conformance)
  upk_add_mesa26_test(gl ${name} compatibility)
endforeach()

foreach(api vulkan webgpu sdl3)
  if(TARGET identify_${api})
    foreach(name identity conformance answers failures)
      upk_add_mesa26_test(${api} ${name})
    endforeach()
  endif()
endforeach()
if(UPK_VULKAN)
  foreach(name frames self_test through)
    upk_add_mesa26_test(vulkan ${name})
  endforeach()
endif()
