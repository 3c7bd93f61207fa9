/* Includes everything except the GPU back ends, which are in gl.h, vulkan.h, webgpu.h, sdl3.h and
 * backend.h. For C++ there is also underpick.hpp. */
#ifndef UPK_UNDERPICK_H
#define UPK_UNDERPICK_H

#include <underpick/cull.h>
#include <underpick/drag.h>
#include <underpick/grid.h>
#include <underpick/patch.h>
#include <underpick/pointer.h>
#include <underpick/queue.h>
#include <underpick/result.h>
#include <underpick/scene.h>
#include <underpick/selection.h>
#include <underpick/sprites.h>
#include <underpick/version.h>

#endif
