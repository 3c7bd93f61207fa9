# The library as one WebAssembly file, with no runtime around it. ../tools/build.js runs this.
cmake_minimum_required(VERSION 3.21)
project(underpick_js LANGUAGES C)

# Plain -O2 is a third larger, and -Os, which inlines no vector maths, runs half as fast.
set(CMAKE_BUILD_TYPE Release)
set(CMAKE_C_FLAGS_RELEASE "-O2 -fno-unroll-loops -fno-slp-vectorize \
  -mllvm -inline-threshold=15 -mllvm -inlinehint-threshold=60")
# Only the loops that the source marks are unrolled, and of those only the ones of known length.
add_compile_options(-DUPK_FORCE_UNROLL -Wno-pass-failed)
# Every engine that has SIMD has the other three.
add_compile_options(-msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext)
add_subdirectory(../.. library)
# As one unit it compiles sooner, and is inlined across files.
set_target_properties(underpick PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                      POSITION_INDEPENDENT_CODE OFF)

add_executable(module glue.c)
target_compile_options(module PRIVATE -Wall -Wextra -Wconversion -Werror)
target_link_libraries(module PRIVATE underpick)
# The undefined symbols are glue.c's imports.
set(exports ${PROJECT_BINARY_DIR}/exports.json)
set_target_properties(module PROPERTIES SUFFIX .wasm LINK_DEPENDS ${exports})
target_link_options(module PRIVATE -Os -sMALLOC=emmalloc --no-entry -sWASM_BIGINT
                    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=2MB -sTOTAL_STACK=1MB
                    -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0
                    -sEXPORTED_FUNCTIONS=@${exports})
