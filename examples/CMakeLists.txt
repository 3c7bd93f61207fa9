# Short programs to copy from, which the manual quotes. Each exits 0 only if its picks are right.
function(upk_add_example name)
  add_executable(example-${name} ${name}.c)
  target_link_libraries(example-${name} PRIVATE underpick::underpick ${ARGN})
  if(UPK_BUILD_TESTS)
    add_test(NAME example.${name} COMMAND example-${name})
  endif()
endfunction()

upk_add_example(minimal)
upk_add_example(grid)
upk_add_example(rays)
upk_add_example(sprites)
upk_add_example(opengl common)
