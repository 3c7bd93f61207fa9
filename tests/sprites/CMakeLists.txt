find_package(Threads REQUIRED)

upk_add_test(sprite_scenes SOURCES test_scenes.c scene.c LIBRARIES Threads::Threads TWIN)
