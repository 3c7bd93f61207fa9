foreach(name rays areas changes faults)
  upk_add_test(scene_${name} SOURCES test_${name}.c jumble.c EACH_WIDTH)
endforeach()

foreach(name ties crowds editing facing roles sections)
  upk_add_test(scene_${name} SOURCES test_${name}.c jumble.c worlds.c EACH_WIDTH)
endforeach()

upk_add_test(scene_elements SOURCES test_elements.c studio.c jumble.c worlds.c EACH_WIDTH)

foreach(name skins worlds packets)
  upk_add_test(scene_${name} SOURCES test_${name}.c twins.c jumble.c worlds.c EACH_WIDTH)
endforeach()

upk_add_test(scene_tree SOURCES test_tree.c COUNTED)
target_include_directories(test_scene_tree_objects PRIVATE ${PROJECT_SOURCE_DIR}/src)

foreach(name pick_costs change_costs editor_costs world_costs)
  upk_add_test(scene_${name} SOURCES test_${name}.c jumble.c worlds.c steps.c COUNTED)
endforeach()

if(UPK_TEST_GPU)
  find_package(embree 3 REQUIRED)
  add_executable(test_scene_peers test_peers.c jumble.c)
  target_link_libraries(test_scene_peers PRIVATE common test_support embree)
  upk_embed(test_scene_peers soup.vert.glsl soup.frag.glsl)
  add_test(NAME scene_peers COMMAND test_scene_peers)
endif()
