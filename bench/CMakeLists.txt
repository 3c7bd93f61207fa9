pkg_check_modules(cglm REQUIRED IMPORTED_TARGET cglm)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

add_executable(bench
  bench.c main.c
  city.c gl_pass.c gl_read.c resolve.c selection.c vulkan_read.c
  grid.c meshes.c ray_instances.c ray_mesh.c
  mask_bytes.c sprites.c
)
target_link_libraries(bench PRIVATE common PkgConfig::cglm PkgConfig::stb)
upk_embed(bench city.vert.glsl city.frag.glsl)
if(UPK_VULKAN)
  target_link_libraries(bench PRIVATE common_vulkan)
  upk_spirv(bench vulkan_city_vertex vulkan_city.vert.glsl)
  upk_spirv(bench vulkan_city_fragment city.frag.glsl --glsl-version 450 --auto-map-locations)
endif()

# Debian's is Embree 3. To measure beside Embree 4, configure with its prefix in CMAKE_PREFIX_PATH.
find_package(embree REQUIRED)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
target_link_libraries(bench PRIVATE embree PkgConfig::assimp)
