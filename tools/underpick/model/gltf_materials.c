/* Picking needs only the alpha of a MASK. Without the rest, a texture that is missing or in an
 * unknown format does no harm. */
#include "model/gltf.h"

#include <stdlib.h>

static void move_item(cJSON *from, const char *old_key, cJSON *to, const char *new_key)
{
    cJSON *item = cJSON_DetachItemFromObjectCaseSensitive(from, old_key);
    if (item)
        json_set(to, new_key, item);
}

/* The colour and its texture, in the terms of the core specification. */
static cJSON *take_colors(cJSON *material)
{
    cJSON *glossy = json_extension(material, "KHR_materials_pbrSpecularGlossiness");
    cJSON *from = glossy ? glossy : json_get(material, "pbrMetallicRoughness");
    cJSON *colors = cJSON_CreateObject();
    move_item(from, glossy ? "diffuseFactor" : "baseColorFactor", colors, "baseColorFactor");
    move_item(from, glossy ? "diffuseTexture" : "baseColorTexture", colors, "baseColorTexture");
    cJSON *texture = json_get(colors, "baseColorTexture");
    move_item(json_extension(texture, "KHR_texture_transform"), "texCoord", texture, "texCoord");
    return colors;
}

static void strip_material(cJSON *material)
{
    bool mask = !strcmp(json_text(material, "alphaMode"), "MASK");
    cJSON *colors = mask ? take_colors(material) : NULL;
    for (cJSON *next, *item = material->child; item; item = next) {
        next = item->next;
        if (!mask || !item->string || strncmp(item->string, "alpha", 5) != 0)
            cJSON_Delete(cJSON_DetachItemViaPointer(material, item));
    }
    if (colors)
        json_set(material, "pbrMetallicRoughness", colors);
}

static bool is_there(const cJSON *image, const model_source *source)
{
    const char *uri = json_text(image, "uri");
    if (!*uri || !strncmp(uri, "data:", 5))
        return image != NULL;
    char *path = path_beside(source->path, uri);
    FILE *file = path_open_reference(path, &(size_t){0}, &(failure){0});
    free(path);
    return file && !fclose(file);
}

/* WebP comes before the fallback, which may be a JPEG without the alpha. Any other extension's
 * image comes last, so that a cut-out that needs it is refused and not left solid. */
static void choose_image(cJSON *texture, json_table images, const model_source *source)
{
    cJSON *webp = json_extension(texture, "EXT_texture_webp");
    if (is_there(json_follow(images, json_get(webp, "source")), source))
        move_item(webp, "source", texture, "source");
    for (cJSON *other = json_first(texture, "extensions"); other; other = other->next)
        if (!json_get(texture, "source"))
            move_item(other, "source", texture, "source");
}

void gltf_rewrite_materials(cJSON *root, const model_source *source)
{
    for (cJSON *material = json_first(root, "materials"); material; material = material->next)
        strip_material(material);
    json_table images = json_tabulate(root, "images");
    for (cJSON *texture = json_first(root, "textures"); texture; texture = texture->next)
        choose_image(texture, images, source);
    free(images.items);
}
