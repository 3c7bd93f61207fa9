# The demos.
if(NOT EMSCRIPTEN)
  pkg_check_modules(cglm REQUIRED IMPORTED_TARGET cglm)
  pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
endif()

add_subdirectory(planet)
add_subdirectory(village)
if(EMSCRIPTEN)
  # The page that lists them, and its pictures.
  file(GLOB index_files CONFIGURE_DEPENDS index/*)
  file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  foreach(file ${index_files})
    configure_file(${file} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} COPYONLY)
  endforeach()
else()
  add_subdirectory(range)
endif()
