#include "map/art.h"

#include "base64.h"
#include "map/attributes.h"

#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

typedef struct image_source {
    char *path;     /* NULL if it is embedded */
    uint8_t key[4]; /* zeros for none */
} image_source;

static bool read_source(const xml_element *image, const char *path, bytes *file, failure *why)
{
    if (path)
        return xml_read_file(path_open_reference(path, &file->size, why), file, why);
    const xml_element *data = xml_child(image, "data");
    return (data && data->text.data && base64_decode((const char *)data->text.data, file)) ||
           FAIL(why, BAD_FILE, "it has neither a source nor base64 data");
}

static bool decode(art_store *art, bytes file, map_image *image, failure *why)
{
    int width, height, channels;
    if (!stbi_info_from_memory(file.data, (int)file.size, &width, &height, &channels))
        return FAIL(why, BAD_FILE, "it is not a PNG, JPEG, BMP, GIF or TGA image that can be read");
    height = height < 0 && height >= -ART_MAX_SIZE ? -height : height; /* a top-down BMP */
    if (width < 1 || height < 1 || width > ART_MAX_SIZE || height > ART_MAX_SIZE)
        return FAIL(why, BAD_FILE, "it must be from 1 to %d pixels each way", ART_MAX_SIZE);
    art->pixel_count += (size_t)width * (size_t)height;
    if (art->pixel_count > ART_MAX_PIXELS)
        return FAIL(why, BAD_FILE, "the map's images have more than %d pixels", ART_MAX_PIXELS);
    image->pixels = stbi_load_from_memory(file.data, (int)file.size, &image->width, &image->height,
                                          &channels, 4);
    return image->pixels || FAIL(why, BAD_FILE, "it is cut off or damaged");
}

static void apply_key(const map_image *image, const uint8_t key[4])
{
    for (size_t i = 0, count = (size_t)image->width * (size_t)image->height; i < count; i++)
        if (!memcmp(image->pixels + 4 * i, key, 4))
            image->pixels[4 * i + 3] = 0;
}

static bool add_image(art_store *art, const xml_element *element, image_source source)
{
    bytes file = {0};
    map_image image;
    failure why;
    bool decoded =
        read_source(element, source.path, &file, &why) && decode(art, file, &image, &why);
    free(file.data);
    if (!decoded) {
        failure cause = why;
        failure_set(&why, BAD_FILE, "the image %.300s: %.100s",
                    source.path ? xml_text(element, "source") : "in the file", cause.text);
        art_lack(art, element, &why);
        return false;
    }
    if (source.key[3])
        apply_key(&image, source.key);
    tool_map *map = art->map;
    art->sources = grow(art->sources, map->image_count, sizeof source);
    art->sources[map->image_count] = source;
    map->images = grow(map->images, map->image_count, sizeof image);
    map->images[map->image_count++] = image;
    return true;
}

/* Templates in other folders reach the same image by other paths. The caller frees it. */
static char *true_path(const xml_element *image, const char *reference)
{
    char *path = xml_path(image, reference), *resolved = realpath(path, NULL);
    if (!resolved)
        return path;
    free(path);
    return resolved;
}

static bool same_source(const image_source *a, const image_source *b)
{
    return a->path && b->path && !strcmp(a->path, b->path) && !memcmp(a->key, b->key, 4);
}

map_picture art_load(art_store *art, const xml_element *image, bool keyed)
{
    const tool_map *map = art->map;
    if (map->art_problem.kind)
        return (map_picture){0};
    const char *reference = xml_text(image, "source");
    image_source source = {reference ? true_path(image, reference) : NULL};
    if (keyed && attribute_color(image, "trans", source.key))
        source.key[3] = 255;

    uint32_t index = 0;
    while (index < map->image_count && !same_source(&art->sources[index], &source))
        index++;
    if (index < map->image_count || !add_image(art, image, source))
        free(source.path);
    if (index == map->image_count)
        return (map_picture){0};
    return (map_picture){index, {0, 0, map->images[index].width, map->images[index].height}};
}

uint32_t art_add(art_store *art, map_picture picture)
{
    tool_map *map = art->map;
    map->pictures = grow(map->pictures, map->picture_count, sizeof picture);
    map->pictures[map->picture_count] = picture;
    return (uint32_t)map->picture_count++;
}

void art_lack(art_store *art, const xml_element *element, const failure *why)
{
    if (art->map->art_problem.kind)
        return;
    art->map->art_problem = *why;
    xml_locate(element, &art->map->art_problem);
}

void art_clear(art_store *art)
{
    for (size_t i = 0; i < art->map->image_count; i++)
        free(art->sources[i].path);
    free(art->sources);
}
