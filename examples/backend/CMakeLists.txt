# A back end in a project of its own, held to the conformance suite:
#
#   cmake -B out -DUNDERPICK=path/to/underpick && cmake --build out && ctest --test-dir out
cmake_minimum_required(VERSION 3.21)
project(backend C)
enable_testing()

if(NOT TARGET underpick::conformance)
  set(UNDERPICK ${CMAKE_CURRENT_SOURCE_DIR}/../.. CACHE PATH "A checkout of Underpick")
  add_subdirectory(${UNDERPICK} underpick)
  add_subdirectory(${UNDERPICK}/tests/conformance conformance)
endif()

add_executable(example-backend picker.c rig.c device.c)
target_link_libraries(example-backend PRIVATE underpick::conformance)
add_test(NAME example.backend COMMAND example-backend)
