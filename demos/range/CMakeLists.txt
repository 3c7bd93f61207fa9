add_executable(range dancer.c game.c hills.c hud.c main.c picking.c player.c scene.c scenery.c
               script.c shapes.c world.c)
upk_embed(range lit_fragment.glsl part_vertex.glsl pick_fragment.glsl shadow_fragment.glsl
          sky_fragment.glsl sky_vertex.glsl)
target_link_libraries(range PRIVATE shell PkgConfig::cglm)

if(UPK_BUILD_TESTS)
  add_test(NAME range_hits_what_it_aims_at_by_both_methods COMMAND range --headless --size 480x270)
  add_test(NAME range_hits_the_same_on_gles_with_dense_pixels
           COMMAND range --headless --size 320x180 --scale 1.5 --gles -o range-gles.png)
  add_test(NAME range_hits_what_it_aims_at_in_a_real_window
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/window.sh $<TARGET_FILE:range>)
endif()
