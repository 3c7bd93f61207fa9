# What the programs around the library need under emscripten. The library needs none of it.

# upk_borrow_headers(NAME HEADER): stands in for pkg-config's target with this machine's headers.
# They are linked into a folder of their own, to keep the C library beside them out of the build.
function(upk_borrow_headers name header)
  string(REGEX REPLACE "/.*" "" top ${header})
  find_path(UPK_${name}_FOLDER ${header} PATHS /usr/include /usr/local/include REQUIRED
            NO_CMAKE_FIND_ROOT_PATH)
  set(folder ${PROJECT_BINARY_DIR}/borrowed)
  file(MAKE_DIRECTORY ${folder})
  file(CREATE_LINK ${UPK_${name}_FOLDER}/${top} ${folder}/${top} SYMBOLIC)
  add_library(PkgConfig::${name} INTERFACE IMPORTED)
  target_include_directories(PkgConfig::${name} INTERFACE ${folder})
endfunction()

upk_borrow_headers(cglm cglm/struct.h)
upk_borrow_headers(cmocka cmocka.h)
upk_borrow_headers(stb stb/stb_truetype.h)
# Or cmocka.h would define uintptr_t again.
target_compile_definitions(PkgConfig::cmocka INTERFACE _UINTPTR_T_DEFINED)

file(CONFIGURE OUTPUT stb.c CONTENT [[
#define STB_PERLIN_IMPLEMENTATION
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_perlin.h>
#include <stb_truetype.h>
]])
add_library(stb STATIC ${PROJECT_BINARY_DIR}/stb.c)
target_include_directories(stb SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/borrowed/stb)
target_link_libraries(PkgConfig::stb INTERFACE stb)

add_link_options(-sALLOW_MEMORY_GROWTH)

# upk_add_page(TARGET): writes TARGET.html beside the program, to load it.
function(upk_add_page name)
  configure_file(${PROJECT_SOURCE_DIR}/common/shell/web/page.html
                 ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name}.html @ONLY)
  target_link_options(${name} PRIVATE -sENVIRONMENT=web -sINITIAL_MEMORY=64MB)
endfunction()

# upk_add_demo_page(TARGET): the same. The target `sizes` also links it without the library, so
# that the library's share can be measured.
add_custom_target(sizes)
function(upk_add_demo_page name)
  upk_add_page(${name})
  add_executable(${name}_bare EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${name}> $<TARGET_OBJECTS:shell>
                 $<TARGET_OBJECTS:common> $<TARGET_OBJECTS:stb>)
  set_target_properties(${name}_bare PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bare)
  target_link_options(${name}_bare PRIVATE -sMAX_WEBGL_VERSION=2
                      -sINITIAL_MEMORY=64MB -sERROR_ON_UNDEFINED_SYMBOLS=0
                      -sWARN_ON_UNDEFINED_SYMBOLS=0)
  add_dependencies(sizes ${name} ${name}_bare)
endfunction()
