# Short programs to copy from, which the manual quotes. Each exits 0 only if its picks are right.
function(upk_add_example name)
  add_executable(example-${name} ${name}.c)
  target_link_libraries(example-${name} PRIVATE underpick::underpick ${ARGN})
  if(UPK_BUILD_TESTS)
    add_test(NAME example.${name} COMMAND example-${name})
  endif()
endfunction()

upk_add_example(minimal)
upk_add_example(events)
upk_add_example(grid)
upk_add_example(rays)
upk_add_example(stacking)
upk_add_example(editor m)
upk_add_example(worlds m)
upk_add_example(sprites)
upk_add_example(opengl common)
upk_add_example(backend)

if(UPK_VULKAN)
  foreach(name vulkan vulkan_capture)
    upk_add_example(${name} common_vulkan)
    upk_spirv(example-${name} triangle_vertex vulkan.vert.glsl)
    upk_spirv(example-${name} triangle_fragment ${name}.frag.glsl)
    if(UPK_BUILD_TESTS)
      add_test(NAME example.${name}.validated COMMAND example-${name} --validate)
    endif()
  endforeach()
endif()

pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET sdl2)
upk_add_example(sdl2 PkgConfig::sdl2)
if(UPK_BUILD_TESTS)
  # SDL's software renderer misplaces turned sprites in a scaled viewport, so this draws with GL.
  # SDL unloads the driver, whose own memory then looks leaked.
  set_tests_properties(example.sdl2 PROPERTIES ENVIRONMENT
                       "SDL_VIDEODRIVER=offscreen;LSAN_OPTIONS=detect_leaks=0")
endif()
