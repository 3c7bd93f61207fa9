# The library as one WebAssembly file, with no runtime around it. ../tools/build.js runs this.
cmake_minimum_required(VERSION 3.21)
project(underpick_js LANGUAGES C)

# At -O2 the package would be a quarter larger.
set(CMAKE_BUILD_TYPE MinSizeRel)
# Every engine that has SIMD has the other three.
add_compile_options(-msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext)
add_subdirectory(../.. library)
# As one unit it compiles sooner, and is inlined across files.
set_target_properties(underpick PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                      POSITION_INDEPENDENT_CODE OFF)

add_executable(module glue.c)
target_compile_options(module PRIVATE -Wall -Wextra -Wconversion -Werror)
target_link_libraries(module PRIVATE underpick)
# The undefined symbol is glue.c's import.
set(exports ${PROJECT_BINARY_DIR}/exports.json)
set_target_properties(module PROPERTIES SUFFIX .wasm LINK_DEPENDS ${exports})
target_link_options(module PRIVATE -Oz -sMALLOC=emmalloc --no-entry -sWASM_BIGINT
                    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=2MB -sTOTAL_STACK=1MB
                    -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0
                    -sEXPORTED_FUNCTIONS=@${exports})
