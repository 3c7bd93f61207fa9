add_executable(planet aim.c camera.c game.c history.c hud.c labels.c main.c mesh.c models.c peers.c
               picking.c scene.c script.c terrain.c world.c)
upk_embed(planet lit_fragment.glsl pick_fragment.glsl sky_fragment.glsl sky_vertex.glsl
          thing_vertex.glsl)
target_link_libraries(planet PRIVATE shell PkgConfig::cglm PkgConfig::stb)

if(EMSCRIPTEN)
  upk_add_demo_page(planet)
elseif(UPK_BUILD_TESTS)
  set(check ${CMAKE_CURRENT_SOURCE_DIR}/check.sh $<TARGET_FILE:planet>)
  add_test(NAME planet_picks_what_it_aims_at_in_every_mode COMMAND ${check} --size 640x360)
  add_test(NAME planet_picks_the_same_on_gles_with_dense_pixels
           COMMAND ${check} --size 480x270 --scale 1.5 --gles)
  add_test(NAME planet_selects_and_drags_in_a_real_window
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/window.sh $<TARGET_FILE:planet>)
endif()
