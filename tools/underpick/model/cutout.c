#include "model/cutout.h"

#include "image.h"

#include <assimp/GltfMaterial.h>
#include <assimp/material.h>
#include <stdlib.h>
#include <string.h>

#define BASE_COLOR aiTextureType_BASE_COLOR, 0

static bool decode_alpha(bytes file, model_texture *texture, failure *why)
{
    rgba_image image;
    if (!image_decode(file, &image, why))
        return false;
    size_t count = (size_t)image.width * (size_t)image.height;
    *texture = (model_texture){image.width, image.height, allocate(count, 1)};
    for (size_t i = 0; i < count; i++)
        texture->alphas[i] = image.pixels[4 * i + 3];
    free(image.pixels);
    return true;
}

/* Assimp calls an embedded image "*" and its index. */
static bool load_texture(const cutout_reader *reader, const char *reference, model_texture *texture,
                         failure *why)
{
    size_t index = reference[0] == '*' ? strtoul(reference + 1, NULL, 10) : SIZE_MAX;
    bytes image, file = {0};
    bool embedded = index < reader->scene->mNumTextures;
    bool found = embedded || source_read(reader->source, reference, &file, why);
    image = embedded ? (bytes){(unsigned char *)reader->scene->mTextures[index]->pcData,
                               reader->scene->mTextures[index]->mWidth}
                     : file;
    bool decoded = found && decode_alpha(image, texture, why);
    free(file.data);
    if (found && !decoded)
        failure_locate(why, embedded ? "an embedded image" : reference);
    if (!decoded)
        failure_locate(why, "a MASK material needs its texture");
    return decoded;
}

static bool find_texture(cutout_reader *reader, const char *reference, int *index, failure *why)
{
    tool_model *model = reader->model;
    size_t at = model->texture_count;
    if (!names_find(&reader->references, reference, &at)) {
        model->textures = grow(model->textures, at, sizeof *model->textures);
        if (!load_texture(reader, reference, &model->textures[at], why))
            return false;
        names_add(&reader->references, reference, model->texture_count++);
    }
    *index = (int)at;
    return true;
}

static int integer_of(const struct aiMaterial *material, const char *key, unsigned type,
                      unsigned index)
{
    int value = 0;
    aiGetMaterialIntegerArray(material, key, type, index, &value, NULL);
    return value;
}

static model_wrap wrap_of(int mode)
{
    if (mode == aiTextureMapMode_Mirror)
        return MODEL_MIRROR;
    return mode == aiTextureMapMode_Clamp ? MODEL_CLAMP : MODEL_REPEAT;
}

/* KHR_texture_transform, on (u, v, 0). Assimp has moved its offset to suit a turn about the image's
 * centre with v upwards, which is undone here. */
static matrix uv_transform(const struct aiMaterial *material)
{
    float given[5] = {0, 0, 1, 1, 0}; /* an aiUVTransform */
    aiGetMaterialFloatArray(material, _AI_MATKEY_UVTRANSFORM_BASE, BASE_COLOR, given,
                            &(unsigned){5});
    double x = given[2], y = given[3], c = cos(-(double)given[4]), s = sin(-(double)given[4]);
    return (matrix){{[0] = c * x,
                     [1] = -s * x,
                     [4] = s * y,
                     [5] = c * y,
                     [12] = given[0] - x / 2 * (1 + s - c),
                     [13] = y / 2 * (s + c - 1) + 1 - y - given[1]}};
}

static float *read_vertices(const struct aiMesh *mesh, const struct aiMaterial *material)
{
    unsigned set = (unsigned)integer_of(material, _AI_MATKEY_UVWSRC_BASE, BASE_COLOR);
    const struct aiVector3D *uvs =
        set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? mesh->mTextureCoords[set] : NULL;
    matrix transform = uv_transform(material);
    float opacity = 1;
    aiGetMaterialFloatArray(material, AI_MATKEY_OPACITY, &opacity, NULL);

    float *vertices = allocate(mesh->mNumVertices, sizeof(float[3]));
    for (size_t i = 0; i < mesh->mNumVertices; i++) {
        upk_vec3 uv = uvs ? (upk_vec3){uvs[i].x, 1.0 - uvs[i].y} : (upk_vec3){0};
        uv = matrix_apply(&transform, uv);
        vertices[3 * i] = (float)uv.x;
        vertices[3 * i + 1] = (float)uv.y;
        vertices[3 * i + 2] = mesh->mColors[0] ? opacity * mesh->mColors[0][i].a : opacity;
    }
    return vertices;
}

bool cutout_read(cutout_reader *reader, const struct aiMesh *mesh, model_cutout *cutout,
                 failure *why)
{
    *cutout = (model_cutout){.cutoff = 0.5F, .texture = -1};
    if (mesh->mMaterialIndex >= reader->scene->mNumMaterials)
        return true;
    const struct aiMaterial *material = reader->scene->mMaterials[mesh->mMaterialIndex];
    struct aiString text;
    aiGetMaterialFloatArray(material, AI_MATKEY_GLTF_ALPHACUTOFF, &cutout->cutoff, NULL);
    if (aiGetMaterialString(material, AI_MATKEY_GLTF_ALPHAMODE, &text) ||
        strcmp(text.data, "MASK") != 0 || cutout->cutoff <= 0)
        return true;

    /* A JPEG has no alpha, so it need not even be there. */
    if (!aiGetMaterialString(material, _AI_MATKEY_TEXTURE_BASE, BASE_COLOR, &text) &&
        !path_has_extension(text.data, ".jpg") && !path_has_extension(text.data, ".jpeg") &&
        !find_texture(reader, text.data, &cutout->texture, why))
        return false;
    cutout->wrap[0] = wrap_of(integer_of(material, _AI_MATKEY_MAPPINGMODE_U_BASE, BASE_COLOR));
    cutout->wrap[1] = wrap_of(integer_of(material, _AI_MATKEY_MAPPINGMODE_V_BASE, BASE_COLOR));
    cutout->vertices = read_vertices(mesh, material);
    return true;
}

void cutout_reader_clear(cutout_reader *reader)
{
    names_clear(&reader->references);
}
