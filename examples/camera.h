/* What the Vulkan, WebGPU and SDL3 examples need of a camera. */
#ifndef EXAMPLES_CAMERA_H
#define EXAMPLES_CAMERA_H

#include <underpick/view.h>

#include <cglm/mat4.h>
#include <string.h>

static const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

/* An orthographic view along +z, in which the world is clip space. */
#define PLAIN_VIEW(clip_space)                                                                     \
    {                                                                                              \
        .width = 640, .height = 480, .view_matrix = identity, .projection = identity,              \
        .clip = (clip_space)                                                                       \
    }

/* A pass is drawn with its own view, since for a ray that is not the frame's. */
static inline void view_projection_of(const upk_view *view, float product[16])
{
    mat4 projection, to_eye;
    memcpy(projection, view->projection, sizeof projection);
    memcpy(to_eye, view->view_matrix, sizeof to_eye);
    glm_mat4_mul(projection, to_eye, projection);
    memcpy(product, projection, sizeof projection);
}

#endif
