# What the tool, the demos, the tests and the benchmarks share. The library uses none of it.
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)

add_library(common STATIC drivers.c headless.c program.c)
target_include_directories(common PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(common PUBLIC underpick PkgConfig::epoxy m)

if(UPK_BUILD_TOOL OR UPK_BUILD_DEMOS)
  add_subdirectory(shell)
endif()
