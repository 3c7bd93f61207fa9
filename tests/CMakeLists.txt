pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

add_library(test_support OBJECT support/check.c)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC PkgConfig::cmocka m)
target_include_directories(test_support PRIVATE ${PROJECT_SOURCE_DIR}/include)

# The library in plain C, and with only its narrow kernels, so that each width passes the same tests.
# These have their assertions on. The narrow one also counts the work that it does.
upk_add_library(underpick_portable STATIC)
target_compile_definitions(underpick_portable PRIVATE UPK_PORTABLE UPK_DEBUG)
upk_add_library(underpick_narrow STATIC)
target_sources(underpick_narrow PRIVATE support/work.c)
target_include_directories(underpick_narrow PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(underpick_narrow PRIVATE UPK_NARROW UPK_DEBUG UPK_COUNT_WORK)

# upk_add_test(NAME SOURCES file... [LIBRARIES library...] [EACH_WIDTH | COUNTED]): a test that needs
# no GPU. With EACH_WIDTH it also runs on those two. With COUNTED it can use support/work.h.
function(upk_add_test name)
  cmake_parse_arguments(arg "EACH_WIDTH;COUNTED" "" "SOURCES;LIBRARIES" ${ARGN})
  add_library(test_${name}_objects OBJECT ${arg_SOURCES})
  target_link_libraries(test_${name}_objects PUBLIC test_support ${arg_LIBRARIES})
  target_include_directories(test_${name}_objects PRIVATE ${PROJECT_SOURCE_DIR}/include)
  add_executable(test_${name})
  target_link_libraries(test_${name} PRIVATE test_${name}_objects test_support
                        $<IF:$<BOOL:${arg_COUNTED}>,underpick_narrow,underpick>)
  add_test(NAME ${name} COMMAND test_${name})
  if(arg_EACH_WIDTH)
    foreach(width portable narrow)
      add_executable(test_${name}_${width})
      target_link_libraries(test_${name}_${width} PRIVATE test_${name}_objects test_support
                            underpick_${width})
      add_test(NAME ${name}.${width} COMMAND test_${name}_${width})
    endforeach()
  endif()
endfunction()

add_subdirectory(core)
if(UPK_TEST_GPU)
  add_subdirectory(conformance)
  add_subdirectory(gl)
endif()
add_subdirectory(grid)
add_subdirectory(methods)
add_subdirectory(pointer)
add_subdirectory(sprites)
add_subdirectory(scene)
if(NOT WIN32)
  add_subdirectory(fuzz)
endif()
if(UPK_VULKAN AND UPK_TEST_GPU)
  add_subdirectory(vulkan)
endif()

if(UPK_BUILD_DEMOS) # whose code the manual quotes
  add_test(NAME manual COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/docs/check.sh)
endif()
add_test(NAME layers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/docs/layers.sh)
if(UPK_INSTALL AND UPK_BUILD_TOOL AND NOT BUILD_SHARED_LIBS)
  foreach(way installed subdirectory fetched amalgamated debian)
    add_test(NAME install.${way}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/check.sh ${PROJECT_BINARY_DIR} ${way})
  endforeach()
  set(compilers ${CMAKE_CURRENT_SOURCE_DIR}/install/compilers.sh)
  add_test(NAME compilers.gcc COMMAND ${compilers} gcc -O2 -ffp-contract=fast)
  add_test(NAME compilers.gcc-debug COMMAND ${compilers} gcc -Og)
  add_test(NAME compilers.clang COMMAND ${compilers} clang -O2)
endif()
add_subdirectory(frozen)
