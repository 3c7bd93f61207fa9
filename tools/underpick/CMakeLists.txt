# The command-line tool. All but main is a library, so that tests and fuzzers can link it.
pkg_check_modules(tool_packages REQUIRED IMPORTED_TARGET assimp libcjson stb
  expat libzstd zlib)

add_library(tool STATIC
  ask.c
  base64.c
  batch.c
  camera.c
  doctor.c
  document.c
  failure.c
  gl/map_methods.c
  gl/meshes.c
  gl/model_methods.c
  gl/picker.c
  map/art.c
  map/attributes.c
  map/cells.c
  map/layout.c
  map/load.c
  map/map.c
  map/objects.c
  map/pixel_method.c
  map/place.c
  map/tile_method.c
  map/tilesets.c
  map/window.c
  map/xml.c
  method.c
  model/cutout.c
  model/deform.c
  model/elements.c
  model/gltf.c
  model/gltf_accessors.c
  model/import.c
  model/influences.c
  model/load.c
  model/model.c
  model/parts.c
  model/pose.c
  model/ray_method.c
  model/repair.c
  model/source.c
  model/transfer.c
  options.c
  paths.c
  picture.c
  progress.c
  question.c
  report.c
  save.c
  text.c
  words.c)
upk_embed(tool gl/cutout.glsl gl/mesh_vertex.glsl gl/model_color.glsl gl/model_ids.glsl
  gl/map_fragment.glsl gl/map_vertex.glsl)
target_include_directories(tool PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(tool PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(tool PUBLIC common PkgConfig::tool_packages)
if(UPK_VULKAN)
  target_sources(tool PRIVATE vulkan/cutouts.c vulkan/meshes.c vulkan/model_method.c)
  target_link_libraries(tool PUBLIC common_vulkan)
  upk_spirv(tool mesh_vertex vulkan/mesh.vert.glsl)
  upk_spirv(tool mesh_ids vulkan/mesh.frag.glsl)
  upk_spirv(tool mesh_primitives vulkan/mesh.frag.glsl -DUPK_PRIMITIVES)
endif()

add_executable(underpick-tool main.c)
set_target_properties(underpick-tool PROPERTIES OUTPUT_NAME underpick)
target_compile_definitions(underpick-tool PRIVATE TOOL_VERSION="${PROJECT_VERSION}")
target_link_libraries(underpick-tool PRIVATE tool)
add_subdirectory(view)

if(UPK_BUILD_TESTS)
  pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
  set(folder ${PROJECT_SOURCE_DIR}/tests/tool)
  foreach(name parsers gltf deform maps)
    add_executable(test-tool-${name} ${folder}/${name}.c)
    target_link_libraries(test-tool-${name} PRIVATE tool PkgConfig::cmocka)
    add_test(NAME tool-${name} COMMAND test-tool-${name})
  endforeach()
  foreach(name command-line map-files test-models)
    add_test(NAME tool-${name} COMMAND ${folder}/${name}.sh $<TARGET_FILE:underpick-tool>)
  endforeach()
endif()
