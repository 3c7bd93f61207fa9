# The tests that every back end must pass. Link `conformance` to a rig, as rig.h describes it.
add_library(conformance_drawing STATIC drawing.c reference.c)
target_link_libraries(conformance_drawing PUBLIC underpick test_support)

add_library(conformance OBJECT suite.c test_shapes.c test_depth.c test_state.c test_frames.c
            test_rays.c)
target_link_libraries(conformance PUBLIC conformance_drawing)
