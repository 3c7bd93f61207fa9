# The desktop's own tests, as WebAssembly: under Node.js, or in a browser where they need WebGL.
find_program(UPK_NODE node REQUIRED)
set(tests ${PROJECT_SOURCE_DIR}/tests)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_library(test_support STATIC cmocka.c ${tests}/support/check.c)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC underpick PkgConfig::cmocka)

# upk_add_node_test(NAME FILE...), with files named from tests/.
function(upk_add_node_test name)
  list(TRANSFORM ARGN PREPEND ${tests}/)
  add_executable(test_${name} ${ARGN})
  target_link_libraries(test_${name} PRIVATE test_support)
  target_link_options(test_${name} PRIVATE -O0 -sASSERTIONS=0 -sNODERAWFS -sEXIT_RUNTIME
                      -sWASM_ASYNC_COMPILATION=0 -sINITIAL_MEMORY=64MB)
  add_test(NAME wasm.${name} COMMAND ${UPK_NODE} $<TARGET_FILE:test_${name}>)
  set_tests_properties(wasm.${name} PROPERTIES PASS_REGULAR_EXPRESSION "passed: ")
endfunction()

foreach(name cull patch queue view)
  upk_add_node_test(${name} core/test_${name}.c)
endforeach()
upk_add_node_test(grid grid/test_random.c)
upk_add_node_test(blob sprites/test_blob.c)
target_compile_definitions(test_blob PRIVATE FROZEN_BLOB="${tests}/sprites/masks-v1.blob")
upk_add_node_test(sprites sprites/test_sprites.c)
upk_add_node_test(sprite_scenes sprites/test_scenes.c sprites/scene.c)
foreach(name rays areas ties crowds faults editing roles)
  upk_add_node_test(scene_${name} scene/test_${name}.c scene/jumble.c scene/worlds.c)
endforeach()
foreach(name skins worlds)
  upk_add_node_test(scene_${name} scene/test_${name}.c scene/twins.c scene/jumble.c scene/worlds.c)
endforeach()

add_subdirectory(${tests}/conformance conformance)
add_library(gl_support STATIC driver.c ${tests}/gl/driver.c ${tests}/gl/hostile.c
            ${tests}/gl/world.c)
target_link_libraries(gl_support PUBLIC common conformance_drawing test_support)
# The desktop's functions are left undefined, and abort if they are called.
target_link_options(gl_support INTERFACE -O1 -sASYNCIFY -sASYNCIFY_STACK_SIZE=65536
                    -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0)
upk_embed(gl_support ${tests}/gl/world.vert.glsl ${tests}/gl/world.frag.glsl)

foreach(file test_webgl.c ../gl/test_ids.c ../gl/test_capture.c ../gl/test_color.c
        ../gl/test_self_test.c ../gl/test_hover.c)
  get_filename_component(name ${file} NAME_WE)
  add_executable(${name} ${file})
  target_link_libraries(${name} PRIVATE gl_support)
  upk_add_page(${name})
endforeach()
add_executable(test_conformance ../gl/rig.c ../gl/quad_state.c)
target_link_libraries(test_conformance PRIVATE conformance gl_support)
upk_add_page(test_conformance)
add_executable(test_conformance_reset ../gl/rig.c ../gl/quad_state.c)
target_compile_definitions(test_conformance_reset PRIVATE RIG_RESETS_STATE)
target_link_libraries(test_conformance_reset PRIVATE conformance gl_support)
upk_add_page(test_conformance_reset)

# upk_add_browser_test(NAME SCRIPT [BROWSER])
function(upk_add_browser_test name script)
  add_test(NAME browser.${name} COMMAND ${UPK_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN}
           WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
  # Each wait has its own limit. Software rendering on a busy machine makes the whole slow.
  set_tests_properties(browser.${name} PROPERTIES TIMEOUT 1800)
endfunction()

upk_add_browser_test(gl gl.test.js)
foreach(browser chromium firefox)
  foreach(name pages planet village)
    upk_add_browser_test(${name}.${browser} ${name}.test.js ${browser})
  endforeach()
endforeach()

# The benchmark row read-web, which bench/web/read.mjs runs.
add_executable(bench_read ${PROJECT_SOURCE_DIR}/bench/web/read.c)
target_link_libraries(bench_read PRIVATE common underpick)
target_link_options(bench_read PRIVATE -O1)
upk_add_page(bench_read)
