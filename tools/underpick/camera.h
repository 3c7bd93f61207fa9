/* From the camera that the user asked for to the library's view. */
#ifndef TOOL_CAMERA_H
#define TOOL_CAMERA_H

#include "model/model.h"

#include <underpick/view.h>

typedef struct optional_number {
    bool given;
    double value;
} optional_number;

typedef struct optional_vector {
    bool given;
    upk_vec3 value;
} optional_vector;

typedef struct camera_options {
    int width, height; /* 0 if not given */
    optional_vector eye, target, up;
    optional_number fov, ortho, near, far;
} camera_options;

/* The view points at the matrices beside it, so a camera must not be copied. Its origin is the eye,
 * which keeps floats exact however far out the model lies. */
typedef struct tool_camera {
    upk_view view;
    upk_vec3 target;
    float view_matrix[16], projection[16];
} tool_camera;

/* Finds the mistakes that show without a model. */
bool camera_check(const camera_options *options, failure *why);

/* What the options leave out is chosen so that all of the model is seen. */
bool camera_frame(tool_camera *camera, const camera_options *options, const tool_model *model,
                  failure *why);

#endif
