# The command-line tool. All but main is a library, so that tests and fuzzers can link it.
pkg_check_modules(tool_packages REQUIRED IMPORTED_TARGET assimp libcjson stb
  expat libwebp libzip libzstd yajl zlib)
pkg_check_modules(bridged_packages REQUIRED IMPORTED_TARGET assimp draco tinyobjloader_double)
find_package(meshoptimizer REQUIRED)

# C's way to the libraries that have only a C++ interface.
enable_language(CXX)
add_library(tool_bridges STATIC bridges/draco.cpp bridges/polygons.cpp bridges/tinyobj.cpp)
target_compile_features(tool_bridges PRIVATE cxx_std_17)
target_compile_definitions(tool_bridges PRIVATE TINYOBJLOADER_USE_DOUBLE)
target_include_directories(tool_bridges PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(tool_bridges PRIVATE PkgConfig::bridged_packages)
# Programs are still linked as C, which is the language that a preset's flags are for.
set(CMAKE_CXX_LINKER_PREFERENCE_PROPAGATES OFF)

add_library(tool STATIC
  ask.c
  base64.c
  batch.c
  buffer.c
  camera.c
  doctor.c
  document.c
  failure.c
  formats.c
  gl/map_methods.c
  gl/meshes.c
  gl/model_methods.c
  gl/picker.c
  image.c
  map/art.c
  map/attributes.c
  map/cells.c
  map/json.c
  map/layout.c
  map/load.c
  map/map.c
  map/objects.c
  map/pixel_method.c
  map/place.c
  map/tile_method.c
  map/tilesets.c
  map/tree.c
  map/vocabulary.c
  map/window.c
  map/xml.c
  method.c
  model/build.c
  model/cutout.c
  model/deform.c
  model/elements.c
  model/gltf.c
  model/gltf_data.c
  model/gltf_extensions.c
  model/gltf_materials.c
  model/gltf_meshes.c
  model/gltf_nodes.c
  model/import.c
  model/influences.c
  model/load.c
  model/meshopt.c
  model/meshopt_version_1.c
  model/model.c
  model/nearest.c
  model/obj.c
  model/obj_parse.c
  model/origin.c
  model/parts.c
  model/pose.c
  model/ray_method.c
  model/rebase.c
  model/repair.c
  model/source.c
  model/three_mf.c
  model/transfer.c
  model/zipped_xml.c
  names.c
  options.c
  paths.c
  picture.c
  progress.c
  question.c
  report.c
  save.c
  text.c
  warnings.c
  words.c)
upk_embed(tool gl/cutout.glsl gl/mesh_vertex.glsl gl/model_color.glsl gl/model_ids.glsl
  gl/map_fragment.glsl gl/map_vertex.glsl)
target_include_directories(tool PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(tool PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(tool PUBLIC common PkgConfig::tool_packages meshoptimizer::meshoptimizer
                      PRIVATE tool_bridges)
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
  foreach(name parsers gltf deform maps meshopt)
    add_executable(test-tool-${name} ${folder}/${name}.c)
    target_link_libraries(test-tool-${name} PRIVATE tool PkgConfig::cmocka)
    add_test(NAME tool-${name} COMMAND test-tool-${name})
  endforeach()
  foreach(name command-line map-files json-maps model-files test-models)
    add_test(NAME tool-${name} COMMAND ${folder}/${name}.sh $<TARGET_FILE:underpick-tool>)
  endforeach()
endif()
