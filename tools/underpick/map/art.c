#include "map/art.h"

#include "base64.h"
#include "map/attributes.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static bool read_source(const tree_element *image, const char *path, bytes *file, failure *why)
{
    if (path)
        return tree_read_file(path_open_reference(path, &file->size, why), file, why);
    const tree_element *data = tree_child(image, "data");
    return (data && data->text.data && base64_decode((const char *)data->text.data, file)) ||
           FAIL(why, BAD_FILE, "it has neither a source nor base64 data");
}

static bool decode(art_store *art, bytes file, rgba_image *image, failure *why)
{
    if (!image_measure(file, image, why))
        return false;
    art->pixel_count += (size_t)image->width * (size_t)image->height;
    if (art->pixel_count > ART_MAX_PIXELS)
        return FAIL(why, BAD_FILE, "the map's images have more than %d pixels", ART_MAX_PIXELS);
    return image_decode(file, image, why);
}

static void apply_key(const rgba_image *image, const uint8_t key[4])
{
    for (size_t i = 0, count = (size_t)image->width * (size_t)image->height; i < count; i++)
        if (!memcmp(image->pixels + 4 * i, key, 4))
            image->pixels[4 * i + 3] = 0;
}

/* `path` is NULL if the image is embedded, and `key` is zeros for none. */
static bool add_image(art_store *art, const tree_element *element, const char *path,
                      const uint8_t key[4])
{
    bytes file = {0};
    rgba_image image;
    failure why;
    bool decoded = read_source(element, path, &file, &why) && decode(art, file, &image, &why);
    free(file.data);
    if (!decoded) {
        failure cause = why;
        failure_set(&why, BAD_FILE, "the image %.300s: %.200s",
                    path ? tree_text(element, "source") : "in the file", cause.text);
        art_lack(art, element, &why);
        return false;
    }
    if (key[3])
        apply_key(&image, key);
    tool_map *map = art->map;
    map->images = grow(map->images, map->image_count, sizeof image);
    map->images[map->image_count++] = image;
    return true;
}

/* Templates in other folders reach the same image by other paths. The caller frees it. NULL if the
 * image is embedded. */
static char *true_path(const tree_element *image)
{
    const char *reference = tree_text(image, "source");
    if (!reference)
        return NULL;
    char *path = tree_path(image, reference), *resolved = realpath(path, NULL);
    if (!resolved)
        return path;
    free(path);
    return resolved;
}

map_picture art_load(art_store *art, const tree_element *image, bool keyed)
{
    const tool_map *map = art->map;
    if (map->art_problem.kind)
        return (map_picture){0};
    uint8_t key[4] = {0};
    if (keyed && attribute_color(image, "trans", key))
        key[3] = 255;
    char *path = true_path(image), name[PATH_MAX + 16];
    snprintf(name, sizeof name, "%02x%02x%02x%02x%s", key[0], key[1], key[2], key[3],
             path ? path : "");

    size_t index = map->image_count;
    if (!names_find(&art->decoded, name, &index) && add_image(art, image, path, key) && path)
        names_add(&art->decoded, name, index);
    free(path);
    if (index == map->image_count)
        return (map_picture){0};
    return (map_picture){(uint32_t)index,
                         {0, 0, map->images[index].width, map->images[index].height}};
}

const tree_element *art_of_layer(const tree_element *layer)
{
    const tree_element *image = tree_child(layer, "image");
    return image && (tree_text(image, "source") || tree_child(image, "data")) ? image : NULL;
}

upk_vec2 art_measure(art_store *art, const tree_element *image)
{
    char *path = true_path(image);
    size_t size = 0; /* the width in its upper half, and the height in its lower */
    if (!path || !names_find(&art->measured, path, &size)) {
        bytes file = {0};
        rgba_image header;
        failure ignored;
        if (read_source(image, path, &file, &ignored) && image_measure(file, &header, &ignored))
            size = (size_t)header.width << 16 | (size_t)header.height;
        free(file.data);
        if (path)
            names_add(&art->measured, path, size);
    }
    free(path);
    if (size)
        return (upk_vec2){(double)(size >> 16), (double)(size & 0xFFFF)};
    return (upk_vec2){attribute_within(image, "width", 0, ATTRIBUTE_MAX),
                      attribute_within(image, "height", 0, ATTRIBUTE_MAX)};
}

uint32_t art_add(art_store *art, map_picture picture)
{
    tool_map *map = art->map;
    map->pictures = grow(map->pictures, map->picture_count, sizeof picture);
    map->pictures[map->picture_count] = picture;
    return (uint32_t)map->picture_count++;
}

void art_lack(art_store *art, const tree_element *element, const failure *why)
{
    if (art->map->art_problem.kind)
        return;
    art->map->art_problem = *why;
    tree_locate(element, &art->map->art_problem);
}

void art_clear(art_store *art)
{
    names_clear(&art->decoded);
    names_clear(&art->measured);
}
