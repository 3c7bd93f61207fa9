# Programs as users wrote them against each release, which share nothing with the other tests.
# Never edit one: if it stops building or working, the library has broken its promise.
set(names cpu queue)
if(UPK_TEST_GPU)
  list(APPEND names gl)
endif()
if(UPK_TEST_GPU AND UPK_VULKAN)
  list(APPEND names vulkan)
endif()
foreach(name ${names})
  add_executable(frozen_v1_${name} v1/${name}.c)
  target_link_libraries(frozen_v1_${name} PRIVATE underpick::underpick m)
  add_test(NAME frozen.v1.${name} COMMAND frozen_v1_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/v1)
endforeach()

# What version 1.1 added.
file(GLOB programs CONFIGURE_DEPENDS v2/*.c)
list(FILTER programs EXCLUDE REGEX "/sdl3\\.c$") # which tests/sdl3 builds
foreach(program ${programs})
  get_filename_component(name ${program} NAME_WE)
  if(name IN_LIST names OR NOT name MATCHES "^(gl|vulkan|webgpu)$")
    add_executable(frozen_v2_${name} ${program})
    target_link_libraries(frozen_v2_${name} PRIVATE underpick::underpick m
                          $<$<STREQUAL:${name},gl>:PkgConfig::epoxy>
                          $<$<STREQUAL:${name},vulkan>:PkgConfig::vulkan>)
    add_test(NAME frozen.v2.${name} COMMAND frozen_v2_${name})
  endif()
endforeach()

if(NOT UPK_TEST_GPU)
  return()
endif()

pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
target_link_libraries(frozen_v1_gl PRIVATE PkgConfig::epoxy)
if(UPK_VULKAN)
  pkg_check_modules(vulkan REQUIRED IMPORTED_TARGET vulkan)
  target_link_libraries(frozen_v1_vulkan PRIVATE PkgConfig::vulkan)
endif()

if(UPK_WEBGPU)
  add_executable(frozen_v2_webgpu v2/webgpu.c)
  target_link_libraries(frozen_v2_webgpu PRIVATE underpick::underpick ${UPK_WEBGPU_LIBRARY})
  add_test(NAME frozen.v2.webgpu COMMAND frozen_v2_webgpu)
  set_tests_properties(frozen.v2.webgpu PROPERTIES LABELS extra)
  add_dependencies(extra_tests frozen_v2_webgpu)
endif()

add_test(NAME frozen.complete COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/complete.sh)
