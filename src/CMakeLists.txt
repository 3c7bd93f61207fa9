set(sources
  base/memory.c base/sort.c base/status.c base/version.c
  view/camera.c view/cull.c view/view.c
  region/query.c region/region.c
  result/collector.c result/merge.c result/result.c
  patch/area.c patch/pixels.c patch/resolve.c patch/surface.c
  queue/queue.c
  pointer/gestures.c pointer/pointer.c pointer/questions.c pointer/selection.c
  masks/bitmap.c masks/blob.c masks/masks.c masks/record.c
  sprites/array.c sprites/index.c sprites/list.c sprites/painter.c sprites/scan.c sprites/sieve.c
  sprites/sprite.c
  grid/grid.c grid/heights.c grid/lattice.c grid/occupants.c grid/pick.c grid/table.c
  scene/area.c scene/beam.c scene/geometry.c scene/index.c scene/inside.c scene/instances.c
  scene/nearest.c scene/pick.c scene/placed.c scene/probe.c scene/raster.c scene/ray.c
  scene/ray_triangles.c scene/scene.c scene/snap.c scene/solids.c scene/strokes.c scene/triangles.c
  scene/tree_build.c scene/tree_cast.c scene/tree_fit.c scene/tree_sort.c scene/tree_walk.c
  gl/api.c gl/capture.c gl/color.c gl/objects.c gl/pass.c gl/pbo.c gl/picker.c gl/probe.c
  gl/self_test.c gl/state.c gl/storage.c
)
if(UPK_VULKAN)
  list(APPEND sources vulkan/capture.c vulkan/objects.c vulkan/pass.c vulkan/picker.c
       vulkan/readback.c)
endif()
list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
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
  set_target_properties(${name} PROPERTIES C_VISIBILITY_PRESET hidden DEFINE_SYMBOL UPK_EXPORTS
                        POSITION_INDEPENDENT_CODE ON)
  upk_embed(${name} ${root}/include/underpick/underpick.glsl ${root}/src/gl/capture.glsl
            ${root}/src/gl/color.glsl ${root}/src/gl/probe.glsl)
endfunction()

upk_add_library(underpick)
add_library(underpick::underpick ALIAS underpick)
