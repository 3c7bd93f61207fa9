# The demos.
if(NOT EMSCRIPTEN)
  pkg_check_modules(cglm REQUIRED IMPORTED_TARGET cglm)
  pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
endif()

add_subdirectory(planet)
add_subdirectory(village)
if(NOT EMSCRIPTEN)
  add_subdirectory(range)
endif()
