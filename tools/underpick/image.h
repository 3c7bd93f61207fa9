/* Decodes PNG, JPEG, WebP, BMP, GIF and TGA. A file goes by its content, not by its name. */
#ifndef TOOL_IMAGE_H
#define TOOL_IMAGE_H

#include "paths.h"

#include <stdint.h>

#define IMAGE_MAX_SIZE 16384 /* pixels each way */

typedef struct rgba_image {
    int width, height;
    uint8_t *pixels; /* not premultiplied, from the top row down */
} rgba_image;

/* Reads only the size. */
bool image_measure(bytes file, rgba_image *image, failure *why);

/* After a success, the caller frees the pixels. */
bool image_decode(bytes file, rgba_image *image, failure *why);

#endif
