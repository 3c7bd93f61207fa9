# upk_embed(TARGET FILE...): lets the target's sources `#include "name.glsl.h"`, which defines the
# file's text as `static const char name_glsl[]`.
if(CMAKE_SCRIPT_MODE_FILE)
  file(READ "${INPUT}" hex HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
  get_filename_component(name "${INPUT}" NAME)
  string(MAKE_C_IDENTIFIER "${name}" name)
  file(WRITE "${OUTPUT}" "static const char ${name}[] = {${bytes}0};\n")
  return()
endif()

function(upk_embed target)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/embedded/${target})
  foreach(file ${ARGN})
    get_filename_component(path ${file} ABSOLUTE)
    get_filename_component(name ${file} NAME)
    add_custom_command(OUTPUT ${folder}/${name}.h
      COMMAND ${CMAKE_COMMAND} -DINPUT=${path} -DOUTPUT=${folder}/${name}.h
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${path} VERBATIM)
    target_sources(${target} PRIVATE ${folder}/${name}.h)
  endforeach()
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()
