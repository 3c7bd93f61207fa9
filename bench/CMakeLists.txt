pkg_check_modules(cglm REQUIRED IMPORTED_TARGET cglm)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

add_executable(bench
  bench.c main.c
  city.c gl_pass.c gl_read.c resolve.c
  mask_bytes.c sprites.c
)
target_link_libraries(bench PRIVATE common PkgConfig::cglm PkgConfig::stb)
upk_embed(bench city.vert.glsl city.frag.glsl)
