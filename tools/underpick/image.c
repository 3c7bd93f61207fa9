#include "image.h"

#include <limits.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>
#include <webp/decode.h>

static bool has_mark(bytes file, size_t at, const char *mark)
{
    return file.size >= at + strlen(mark) && !memcmp(file.data + at, mark, strlen(mark));
}

static bool is_webp(bytes file)
{
    return has_mark(file, 0, "RIFF") && has_mark(file, 8, "WEBP");
}

static bool refuse(bytes file, failure *why)
{
    static const struct {
        size_t at;
        const char *mark, *name;
    } others[] = {{1, "KTX 20", "a KTX2 texture"},
                  {1, "KTX 11", "a KTX texture"},
                  {0, "DDS ", "a DDS texture"},
                  {4, "ftypavi", "an AVIF image"},
                  {0, "II*", "a TIFF image"},
                  {4, "\xE0\xA5", "an Aseprite drawing"},
                  {0, "<svg", "an SVG drawing"},
                  {0, "<?xml", "an SVG drawing"},
                  {0, "version https://git-lfs", "a Git LFS pointer"}};
    const char *name = "damaged or of an unknown kind";
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (has_mark(file, others[i].at, others[i].mark))
            name = others[i].name;
    return FAIL(why, BAD_FILE, "it is %s; PNG, JPEG, WebP, BMP, GIF and TGA can be read", name);
}

bool image_measure(bytes file, rgba_image *image, failure *why)
{
    int width, height, channels, size = file.size > INT_MAX ? 0 : (int)file.size;
    if (is_webp(file) ? !WebPGetInfo(file.data, file.size, &width, &height)
                      : !stbi_info_from_memory(file.data, size, &width, &height, &channels))
        return refuse(file, why);
    height = height < 0 && height >= -IMAGE_MAX_SIZE ? -height : height; /* a top-down BMP */
    if (width < 1 || height < 1 || width > IMAGE_MAX_SIZE || height > IMAGE_MAX_SIZE)
        return FAIL(why, BAD_FILE, "it must be from 1 to %d pixels each way", IMAGE_MAX_SIZE);
    *image = (rgba_image){width, height};
    return true;
}

static uint8_t *decode_webp(bytes file, const rgba_image *image)
{
    size_t size = 4 * (size_t)image->width * (size_t)image->height;
    uint8_t *pixels = allocate(size, 1);
    if (WebPDecodeRGBAInto(file.data, file.size, pixels, size, 4 * image->width))
        return pixels;
    free(pixels);
    return NULL;
}

bool image_decode(bytes file, rgba_image *image, failure *why)
{
    int channels;
    if (!image_measure(file, image, why))
        return false;
    image->pixels = is_webp(file) ? decode_webp(file, image)
                                  : stbi_load_from_memory(file.data, (int)file.size, &image->width,
                                                          &image->height, &channels, 4);
    return image->pixels || FAIL(why, BAD_FILE, "it is cut off or damaged");
}
