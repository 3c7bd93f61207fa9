add_library(webgpu_support STATIC app.c driver.c)
target_link_libraries(webgpu_support PUBLIC common_webgpu conformance_drawing test_support)
upk_embed(webgpu_support quad.wgsl)

add_executable(test_webgpu_conformance rig.c)
target_link_libraries(test_webgpu_conformance PRIVATE conformance)
add_executable(test_webgpu_answers test_answers.c)
add_executable(test_webgpu_failures test_failures.c)

foreach(name conformance answers failures)
  target_link_libraries(test_webgpu_${name} PRIVATE webgpu_support)
  add_test(NAME webgpu.${name} COMMAND test_webgpu_${name})
  set_tests_properties(webgpu.${name} PROPERTIES LABELS extra)
  add_dependencies(extra_tests test_webgpu_${name})
endforeach()

add_test(NAME webgpu.compiles
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compiles.sh ${UPK_WEBGPU_HEADERS})
set_tests_properties(webgpu.compiles PROPERTIES LABELS extra)
