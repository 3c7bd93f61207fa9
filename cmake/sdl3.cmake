# The back end needs only SDL3's headers. The host's are no use to a cross compiler.
if(NOT CMAKE_CROSSCOMPILING)
  find_path(UPK_SDL3_HEADERS SDL3/SDL_gpu.h)
endif()
if(UPK_SDL3_HEADERS)
  option(UPK_SDL3 "Build the SDL3 GPU back end" ON)
elseif(UPK_SDL3)
  message(FATAL_ERROR "UPK_SDL3 needs SDL3/SDL_gpu.h: set CMAKE_PREFIX_PATH or UPK_SDL3_HEADERS")
endif()
