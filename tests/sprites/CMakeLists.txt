upk_add_test(sprite_areas SOURCES test_areas.c)
find_package(Threads REQUIRED)

upk_add_test(masks SOURCES test_masks.c)
upk_add_test(blob SOURCES test_blob.c)
target_compile_definitions(test_blob_objects PRIVATE
                           FROZEN_BLOB="${CMAKE_CURRENT_SOURCE_DIR}/masks-v1.blob")
upk_add_test(sprites SOURCES test_sprites.c EACH_WIDTH)
upk_add_test(sprite_scenes SOURCES test_scenes.c scene.c LIBRARIES Threads::Threads EACH_WIDTH)
upk_add_test(sprite_costs SOURCES test_costs.c COUNTED)

if(UPK_TEST_GPU)
  add_executable(test_gl_sprites test_gl_sprites.c scene.c)
  target_link_libraries(test_gl_sprites PRIVATE gl_support)
  upk_embed(test_gl_sprites sprite.vert.glsl sprite.frag.glsl)
  upk_add_gl_test(sprites llvmpipe zink gles30)
endif()
