# Writes the library as one header and one source, with each file in place of its first #include,
# and beside them the optional header for C++:
#
#   cmake -DOUT=FOLDER -P cmake/amalgamate.cmake
#
# A back end that needs its API's headers is in both, and is compiled where UPK_WITH_VULKAN or the
# like is defined.
cmake_minimum_required(VERSION 3.21)
get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
if(NOT OUT)
  message(FATAL_ERROR "Name a folder to write to: cmake -DOUT=FOLDER -P cmake/amalgamate.cmake")
endif()
get_filename_component(OUT "${OUT}" ABSOLUTE)

# Appends a file to the output, unless it is there already.
function(append_file output path)
  get_property(done GLOBAL PROPERTY done)
  if(path IN_LIST done)
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY done "${path}")
  file(READ "${path}" text)

  # Kernels stand once for each width.
  if(text MATCHES "#define UPK_KERNELS \"([a-z_/.]+)\"\n#include \"simd/each_width.h\"\n")
    set(request "${CMAKE_MATCH_0}")
    file(READ "${root}/src/${CMAKE_MATCH_1}" kernels)
    file(READ "${root}/src/simd/each_width.h" widths)
    string(REGEX REPLACE "^/\\*.*\\*/\n\n" "" widths "${widths}")
    string(REPLACE "#include UPK_KERNELS\n" "${kernels}" widths "${widths}")
    string(REPLACE "${request}" "${widths}" text "${text}")
  endif()

  set(pattern "#include (<underpick/[a-z0-9_]+\\.h>|\"[a-z0-9_/.]+\")\n")
  string(REGEX MATCHALL "${pattern}" includes "${text}")
  foreach(include ${includes})
    string(REGEX REPLACE "#include .(.*).\n" "\\1" name "${include}")
    if(name MATCHES "^(.*\\.(glsl|wgsl))\\.h$")
      file(GLOB_RECURSE shader "${root}/src/${CMAKE_MATCH_1}" "${root}/include/${CMAKE_MATCH_1}")
      execute_process(COMMAND "${CMAKE_COMMAND}" "-DINPUT=${shader}" "-DOUTPUT=${OUT}/${name}"
                              -P "${root}/cmake/embed.cmake" COMMAND_ERROR_IS_FATAL ANY)
      append_file("${output}" "${OUT}/${name}")
      file(REMOVE "${OUT}/${name}")
    elseif(name MATCHES "^underpick/")
      append_file("${output}" "${root}/include/${name}")
    else()
      append_file("${output}" "${root}/src/${name}")
    endif()
  endforeach()
  string(REGEX REPLACE "${pattern}" "" text "${text}")
  file(APPEND "${output}" "\n${text}")
endfunction()

function(append_files output)
  set(optional vulkan webgpu sdl3)
  file(GLOB files ${ARGN})
  foreach(api ${optional})
    set(${api}_files ${files})
    list(FILTER files EXCLUDE REGEX "/${api}(\\.h|/[a-z_]+\\.c)$")
    list(REMOVE_ITEM ${api}_files ${files})
  endforeach()
  foreach(path ${files})
    append_file("${output}" "${path}")
  endforeach()
  foreach(api ${optional})
    string(TOUPPER "${api}" capitals)
    file(APPEND "${output}" "\n#ifdef UPK_WITH_${capitals}\n")
    foreach(path ${${api}_files})
      append_file("${output}" "${path}")
    endforeach()
    file(APPEND "${output}" "#endif\n")
  endforeach()
endfunction()

file(READ "${root}/LICENSE" licence)
set(notice "/* Underpick, amalgamated. This file is generated; change the sources instead.\n\n${licence}*/\n")
file(WRITE "${OUT}/underpick.h" "${notice}")
append_files("${OUT}/underpick.h" "${root}/include/underpick/*.h")

file(READ "${root}/include/underpick/underpick.hpp" cpp)
string(REGEX REPLACE "(#include <underpick/[a-z]+\\.h>\n)+" "#include \"underpick.h\"\n" cpp "${cpp}")
file(WRITE "${OUT}/underpick.hpp" "${notice}\n${cpp}")

# What exports.c defines must come before the header.
file(WRITE "${OUT}/underpick.c" "${notice}\n#define UPK_INLINE_API UPK_API\n#include \"underpick.h\"\n")
set_property(GLOBAL APPEND PROPERTY done "${root}/src/base/exports.c")
append_file("${OUT}/underpick.c" "${root}/src/base/compiler.h")
append_files("${OUT}/underpick.c" "${root}/src/*/*.c")
