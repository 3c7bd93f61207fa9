# The view command. It is apart from `tool`, so that what links only that needs no window system.
add_library(viewer STATIC describe.c editing.c hud.c map_art.c marks.c model_art.c navigator.c
            picking.c stage.c view.c)
upk_embed(viewer art.glsl compose_fragment.glsl compose_vertex.glsl map_art_fragment.glsl
          map_art_vertex.glsl model_art_fragment.glsl)
target_link_libraries(viewer PUBLIC tool PRIVATE shell)
target_link_libraries(underpick-tool PRIVATE viewer)

if(UPK_BUILD_TESTS)
  foreach(kind model map)
    add_test(NAME viewer_selects_in_a_${kind}_in_a_real_window
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/window.sh $<TARGET_FILE:underpick-tool> ${kind})
  endforeach()
endif()
