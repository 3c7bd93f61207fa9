# What `cmake --install` and CPack put in place.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# underpick::underpick is of the kind that BUILD_SHARED_LIBS asks for; the other kind goes beside it.
set(libraries underpick)
get_property(can_share GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(PROJECT_IS_TOP_LEVEL AND BUILD_SHARED_LIBS)
  upk_add_library(underpick_static STATIC)
  set_target_properties(underpick_static PROPERTIES EXPORT_NAME static)
  list(APPEND libraries underpick_static)
elseif(PROJECT_IS_TOP_LEVEL AND can_share)
  upk_add_library(underpick_shared SHARED)
  set_target_properties(underpick_shared PROPERTIES EXPORT_NAME shared)
  list(APPEND libraries underpick_shared)
endif()
foreach(library ${libraries})
  set_target_properties(${library} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${UPK_SONAME})
  target_include_directories(${library} INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  if(NOT MSVC) # where an import library and a static one would have the same name
    set_target_properties(${library} PROPERTIES OUTPUT_NAME underpick)
  endif()
endforeach()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/underpick)
install(TARGETS ${libraries} EXPORT underpick)
install(EXPORT underpick NAMESPACE underpick:: FILE underpick-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(underpick-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/underpick-config-version.cmake DESTINATION ${package_folder})

install(DIRECTORY include/ TYPE INCLUDE PATTERN vulkan.h EXCLUDE PATTERN webgpu.h EXCLUDE
        PATTERN sdl3.h EXCLUDE)
if(UPK_SDL3)
  install(FILES include/underpick/sdl3.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/underpick)
endif()
if(UPK_VULKAN)
  install(FILES include/underpick/vulkan.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/underpick)
endif()
if(UPK_WEBGPU)
  install(FILES include/underpick/webgpu.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/underpick)
endif()
install(FILES LICENSE TYPE DOC RENAME copyright)

# Paths are from the file's own folder, so that any --prefix works, and so does a move.
file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(WRITE ${PROJECT_BINARY_DIR}/underpick.pc "libdir=\${pcfiledir}/..
includedir=\${pcfiledir}/${to_headers}

Name: underpick
Description: ${PROJECT_DESCRIPTION}
Version: ${PROJECT_VERSION}
Cflags: -I\${includedir}
Libs: -L\${libdir} -lunderpick -lm
")
install(FILES ${PROJECT_BINARY_DIR}/underpick.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(UPK_BUILD_TOOL)
  file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  if(BUILD_SHARED_LIBS)
    set_target_properties(underpick-tool PROPERTIES INSTALL_RPATH $ORIGIN/${to_libraries})
  endif()
  install(TARGETS underpick-tool)
  install(FILES tools/underpick/underpick.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Underpick authors")
  set(CPACK_PACKAGE_DESCRIPTION "A C library for picking by tiles, sprite masks, GPU ids and rays, and a tool that
picks in 3D models and Tiled maps from the command line.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # These are opened at run time, so nothing finds them in the binaries.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl1, libgl1, libgl1-mesa-dri, mesa-vulkan-drivers, fonts-dejavu-core")
  include(CPack)
endif()
