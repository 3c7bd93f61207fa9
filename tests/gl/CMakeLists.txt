add_library(gl_support STATIC driver.c hostile.c mesa.c world.c)
target_link_libraries(gl_support PUBLIC common test_support)
upk_embed(gl_support world.vert.glsl world.frag.glsl)

foreach(name ids capture color self_test waiting memory)
  add_executable(test_gl_${name} test_${name}.c)
  target_link_libraries(test_gl_${name} PRIVATE gl_support)
endforeach()

# upk_add_gl_test(NAME DRIVER...): runs test_gl_NAME once on each driver that driver.c names.
function(upk_add_gl_test name)
  foreach(driver ${ARGN})
    add_test(NAME gl.${name}.${driver} COMMAND test_gl_${name})
    set_tests_properties(gl.${name}.${driver} PROPERTIES ENVIRONMENT UPK_TEST_DRIVER=${driver})
  endforeach()
endfunction()

set(id_drivers llvmpipe softpipe zink gl33 gles30 gles32)
upk_add_gl_test(ids ${id_drivers} gl43)
upk_add_gl_test(capture ${id_drivers})
upk_add_gl_test(self_test ${id_drivers})
upk_add_gl_test(color ${id_drivers} compatibility gl21 gles20)
upk_add_gl_test(waiting llvmpipe zink)
upk_add_gl_test(memory llvmpipe gles30)
