add_executable(village accuracy.c art.c brush.c figures.c game.c hud.c land.c main.c orders.c
               paths.c picking.c reaction.c renderer.c scene.c scenery.c script.c world.c)
upk_embed(village art_fragment.glsl pick_fragment.glsl sprite_vertex.glsl)
target_link_libraries(village PRIVATE shell PkgConfig::stb)

if(EMSCRIPTEN)
  upk_add_demo_page(village)
elseif(UPK_BUILD_TESTS)
  pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
  set(check ${CMAKE_CURRENT_SOURCE_DIR}/check.sh $<TARGET_FILE:village>)
  add_test(NAME village_picks_heads_walkers_and_arms_through_trees_and_never_shadows
           COMMAND ${check} --size 800x450)
  add_test(NAME village_picks_the_same_on_gles_with_dense_pixels
           COMMAND ${check} --size 480x270 --scale 1.5 --gles)
  add_test(NAME village_measures_pixel_and_colour_picking_as_exact_and_equal
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_accuracy.sh $<TARGET_FILE:village>)
  add_executable(test_village_paths test_paths.c art.c brush.c figures.c land.c paths.c scenery.c
                 world.c)
  target_link_libraries(test_village_paths PRIVATE common PkgConfig::cmocka PkgConfig::stb)
  add_test(NAME village_paths COMMAND test_village_paths)
  add_test(NAME village_selects_orders_and_drags_in_a_real_window
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/window.sh $<TARGET_FILE:village>)
endif()
