# A user's project, which check.sh copies elsewhere and builds once for each way to get the library.
cmake_minimum_required(VERSION 3.21)
project(user C)

if(WAY STREQUAL package)
  find_package(underpick 1 REQUIRED)
  add_executable(minimal_shared minimal.c)
  target_link_libraries(minimal_shared PRIVATE underpick::shared)
elseif(WAY STREQUAL subdirectory)
  add_subdirectory(${FROM} underpick)
else()
  include(FetchContent)
  FetchContent_Declare(underpick GIT_REPOSITORY ${FROM} GIT_TAG main)
  FetchContent_MakeAvailable(underpick)
endif()

add_executable(minimal minimal.c)
target_link_libraries(minimal PRIVATE underpick::underpick)
