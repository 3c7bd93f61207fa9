# The app shell and the canvas, for the demos and the viewer.
find_path(UPK_FONT_FOLDER DejaVuSans.ttf DOC "The folder that holds DejaVu Sans"
          PATHS /usr/share/fonts /usr/local/share/fonts /Library/Fonts $ENV{HOME}/Library/Fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts truetype TTF
          NO_CMAKE_FIND_ROOT_PATH)

add_library(shell STATIC app.c canvas.c font.c)
upk_embed(shell canvas_vertex.glsl canvas_fragment.glsl)
if(EMSCRIPTEN)
  target_sources(shell PRIVATE web/input.c web/page.c)
  target_compile_definitions(shell PRIVATE FONT_FOLDER="/fonts")
  foreach(font DejaVuSans.ttf DejaVuSans-Bold.ttf)
    target_link_options(shell INTERFACE
                        "SHELL:--preload-file \"${UPK_FONT_FOLDER}/${font}@/fonts/${font}\"")
  endforeach()
else()
  pkg_check_modules(glfw REQUIRED IMPORTED_TARGET glfw3)
  pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
  target_sources(shell PRIVATE desktop.c offscreen.c window.c)
  target_compile_definitions(shell PRIVATE FONT_FOLDER="${UPK_FONT_FOLDER}" _XOPEN_SOURCE=700)
  target_link_libraries(shell PRIVATE PkgConfig::glfw)
endif()
target_link_libraries(shell PUBLIC common PRIVATE PkgConfig::stb)
