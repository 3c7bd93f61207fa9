# The app shell, the canvas and the panel, for the demos and the viewer.
find_path(UPK_FONT_FOLDER DejaVuSans.ttf DOC "The folder that holds DejaVu Sans"
          PATHS /usr/share/fonts /usr/local/share/fonts /Library/Fonts $ENV{HOME}/Library/Fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts truetype TTF
          NO_CMAKE_FIND_ROOT_PATH)

add_library(shell STATIC app.c canvas.c font.c panel.c widgets.c)
upk_embed(shell canvas_vertex.glsl canvas_fragment.glsl)
if(EMSCRIPTEN)
  target_sources(shell PRIVATE web/input.c web/page.c)
  # A page carries only the outlines of ASCII, ° and ·, and the fonts' copyright and licence.
  find_program(UPK_HB_SUBSET hb-subset DOC "HarfBuzz's font subsetter" REQUIRED)
  foreach(font DejaVuSans.ttf DejaVuSans-Bold.ttf)
    add_custom_command(OUTPUT ${font}
      COMMAND ${UPK_HB_SUBSET} ${UPK_FONT_FOLDER}/${font} --output-file=${font}
              --unicodes=20-7E,B0,B7 --notdef-outline --no-hinting --name-IDs=0,13
              --drop-tables+=GDEF,GPOS,GSUB,MATH,kern
      DEPENDS ${UPK_FONT_FOLDER}/${font} VERBATIM)
    upk_embed(shell ${CMAKE_CURRENT_BINARY_DIR}/${font})
  endforeach()
else()
  pkg_check_modules(glfw REQUIRED IMPORTED_TARGET glfw3)
  pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
  target_sources(shell PRIVATE desktop.c offscreen.c window.c)
  target_compile_definitions(shell PRIVATE FONT_FOLDER="${UPK_FONT_FOLDER}" _XOPEN_SOURCE=700)
  target_link_libraries(shell PRIVATE PkgConfig::glfw)
endif()
target_link_libraries(shell PUBLIC common PRIVATE PkgConfig::stb)
