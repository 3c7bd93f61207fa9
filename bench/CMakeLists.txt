pkg_check_modules(cglm REQUIRED IMPORTED_TARGET cglm)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

add_executable(bench
  bench.c main.c
  city.c gl_pass.c gl_read.c resolve.c selection.c vulkan_read.c
  crowds.c worlds.c editors.c grid.c meshes.c ray_instances.c ray_mesh.c ray_untidy.c narrow.c
  mask_bytes.c sprites.c
)
target_link_libraries(bench PRIVATE common PkgConfig::cglm PkgConfig::stb)

# The cull once more, four wide and under another name.
add_library(cull_narrow OBJECT ${PROJECT_SOURCE_DIR}/src/view/cull.c)
target_include_directories(cull_narrow PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(cull_narrow PRIVATE UPK_NARROW upk_cull_spheres=cull_spheres_narrow
                           upk_cull_boxes=cull_boxes_narrow)
target_link_libraries(bench PRIVATE cull_narrow)

upk_embed(bench city.vert.glsl city.frag.glsl)
if(UPK_SDL3)
  target_sources(bench PRIVATE sdl3_read.c)
  target_link_libraries(bench PRIVATE common_sdl3)
  upk_spirv(bench sdl3_city_vertex sdl3_city.vert.glsl)
  upk_spirv(bench sdl3_city_fragment city.frag.glsl --glsl-version 450 --auto-map-locations)
endif()
if(UPK_VULKAN)
  target_link_libraries(bench PRIVATE common_vulkan)
  upk_spirv(bench vulkan_city_vertex vulkan_city.vert.glsl)
  upk_spirv(bench vulkan_city_fragment city.frag.glsl --glsl-version 450 --auto-map-locations)
endif()
if(UPK_WEBGPU)
  add_library(bench_webgpu OBJECT webgpu_read.c)
  target_link_libraries(bench_webgpu PUBLIC common_webgpu)
  upk_embed(bench_webgpu webgpu_city.wgsl)
  target_link_libraries(bench PRIVATE bench_webgpu)
  add_dependencies(extra_tests bench_webgpu) # so that it keeps compiling, and can be linted
endif()

# Debian's is Embree 3. To measure beside Embree 4, configure with its prefix in CMAKE_PREFIX_PATH.
find_package(embree REQUIRED)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
target_link_libraries(bench PRIVATE embree PkgConfig::assimp)
