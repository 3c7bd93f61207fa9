# Every file of every folder, as in the amalgamation.
file(GLOB sources CONFIGURE_DEPENDS */*.c)
if(NOT UPK_VULKAN)
  list(FILTER sources EXCLUDE REGEX "/src/vulkan/[a-z_]+\\.c$")
endif()
set_property(GLOBAL PROPERTY UPK_SOURCES ${sources})

# upk_add_library(NAME [STATIC|SHARED]): the library under a name. Tests build variants of it.
function(upk_add_library name)
  get_property(sources GLOBAL PROPERTY UPK_SOURCES)
  set(root ${underpick_SOURCE_DIR})
  add_library(${name} ${ARGN} ${sources})
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${root}/include> PRIVATE ${root}/src)
  if(UPK_VULKAN)
    target_include_directories(${name} SYSTEM PUBLIC $<BUILD_INTERFACE:${UPK_VULKAN_HEADERS}>)
  endif()
  target_link_libraries(${name} PRIVATE $<$<NOT:$<PLATFORM_ID:Windows>>:m>)
  target_compile_definitions(${name} PRIVATE $<$<CONFIG:Debug>:UPK_DEBUG>)
  set_target_properties(${name} PROPERTIES C_VISIBILITY_PRESET hidden DEFINE_SYMBOL UPK_EXPORTS
                        POSITION_INDEPENDENT_CODE ON)
  file(GLOB shaders CONFIGURE_DEPENDS ${root}/include/underpick/*.glsl ${root}/src/*/*.glsl)
  upk_embed(${name} ${shaders})
endfunction()

upk_add_library(underpick)
add_library(underpick::underpick ALIAS underpick)
