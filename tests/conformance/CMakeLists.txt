# The tests that every back end must pass. Link `underpick::conformance`, which has main, to a rig as
# rig.h describes it. Another project that has `underpick::underpick` can add this folder alone.
set(CMAKE_C_STANDARD 11)
if(NOT TARGET test_support)
  include(../support/support.cmake)
endif()

add_library(conformance_drawing STATIC drawing.c reference.c)
target_link_libraries(conformance_drawing PUBLIC underpick::underpick test_support)

add_library(conformance OBJECT suite.c test_shapes.c test_depth.c test_state.c test_frames.c
            test_rays.c test_large.c)
target_link_libraries(conformance PUBLIC conformance_drawing)
add_library(underpick::conformance ALIAS conformance)
