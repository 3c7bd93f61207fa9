# upk_spirv(TARGET NAME FILE [OPTION...]): compiles x.vert.glsl, x.frag.hlsl or such for Vulkan, and
# lets the target's sources `#include "NAME.spv.h"`, which defines `const uint32_t NAME[]`.
find_program(UPK_GLSLANG NAMES glslangValidator glslang REQUIRED)

function(upk_spirv target name file)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/spirv/${target})
  set(headers ${underpick_SOURCE_DIR}/include)
  get_filename_component(path ${file} ABSOLUTE)
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(OUTPUT ${folder}/${name}.spv.h
    COMMAND ${UPK_GLSLANG} --quiet --target-env vulkan1.1 -I${headers} ${ARGN} --vn ${name}
            -o ${folder}/${name}.spv.h ${path}
    DEPENDS ${path} ${headers}/underpick/underpick.glsl ${headers}/underpick/underpick.hlsl
    VERBATIM)
  target_sources(${target} PRIVATE ${folder}/${name}.spv.h)
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()
