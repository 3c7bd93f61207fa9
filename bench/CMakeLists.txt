pkg_check_modules(cglm REQUIRED IMPORTED_TARGET cglm)

add_executable(bench
  bench.c main.c
  city.c gl_pass.c gl_read.c resolve.c
)
target_link_libraries(bench PRIVATE common PkgConfig::cglm)
upk_embed(bench city.vert.glsl city.frag.glsl)
