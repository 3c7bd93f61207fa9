# The app shell and the canvas, for the demos and the viewer.
pkg_check_modules(glfw REQUIRED IMPORTED_TARGET glfw3)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
find_path(UPK_FONT_FOLDER DejaVuSans.ttf DOC "The folder that holds DejaVu Sans"
          PATHS /usr/share/fonts /usr/local/share/fonts /Library/Fonts $ENV{HOME}/Library/Fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts truetype TTF)

set(portable app.c canvas.c font.c)
set(desktop desktop.c offscreen.c window.c)
add_library(shell STATIC ${portable} ${desktop})
upk_embed(shell canvas_vertex.glsl canvas_fragment.glsl)
target_compile_definitions(shell PRIVATE FONT_FOLDER="${UPK_FONT_FOLDER}" _XOPEN_SOURCE=700)
target_link_libraries(shell PUBLIC common PRIVATE PkgConfig::glfw PkgConfig::stb)
