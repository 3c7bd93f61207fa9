upk_add_test(view SOURCES test_view.c)
upk_add_test(drag SOURCES test_drag.c)
upk_add_test(cull SOURCES test_cull.c EACH_WIDTH)
upk_add_test(patch SOURCES test_patch.c EACH_WIDTH)
upk_add_test(queue SOURCES test_queue.c)
upk_add_test(queue_rays SOURCES test_queue_rays.c)

if(CMAKE_CROSSCOMPILING)
  return()
endif()

# Each public header compiles alone, as C99 and as C++.
enable_language(CXX)
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/underpick/*.h)
list(FILTER headers EXCLUDE REGEX "/webgpu\\.h$") # tests/webgpu has its own
set(strict -fsyntax-only -Wall -Wextra -Wconversion -pedantic -Werror -I${PROJECT_SOURCE_DIR}/include)
if(UPK_SDL3)
  list(APPEND strict -isystem ${UPK_SDL3_HEADERS})
else()
  list(FILTER headers EXCLUDE REGEX "/sdl3\\.h$")
endif()
add_test(NAME headers.c99 COMMAND ${CMAKE_C_COMPILER} ${strict} -std=c99 -x c ${headers})
add_test(NAME headers.c++ COMMAND ${CMAKE_CXX_COMPILER} ${strict} -std=c++11 -x c++ ${headers})
