#include "common/shell/font.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __EMSCRIPTEN__
#include "DejaVuSans-Bold.ttf.h"
#include "DejaVuSans.ttf.h"

static unsigned char *read_font(bool bold)
{
    size_t size = bold ? sizeof DejaVuSans_Bold_ttf : sizeof DejaVuSans_ttf;
    unsigned char *bytes = malloc(size);
    return bytes ? memcpy(bytes, bold ? DejaVuSans_Bold_ttf : DejaVuSans_ttf, size) : NULL;
}
#else
static unsigned char *read_font(bool bold)
{
    FILE *file =
        fopen(bold ? FONT_FOLDER "/DejaVuSans-Bold.ttf" : FONT_FOLDER "/DejaVuSans.ttf", "rb");
    if (!file)
        return NULL;
    long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    unsigned char *bytes = size > 0 ? malloc((size_t)size) : NULL;
    if (bytes && (fseek(file, 0, SEEK_SET) != 0 || fread(bytes, (size_t)size, 1, file) != 1)) {
        free(bytes);
        bytes = NULL;
    }
    fclose(file);
    return bytes;
}
#endif

static void begin_packing(font_atlas *atlas)
{
    atlas->face_count = 0;
    if (!stbtt_PackBegin(&atlas->packer, atlas->texels, FONT_ATLAS_SIZE, FONT_ATLAS_SIZE, 0, 1,
                         NULL)) {
        free(atlas->texels);
        atlas->texels = NULL;
    }
}

void font_open(font_atlas *atlas)
{
    glGenTextures(1, &atlas->texture);
    glBindTexture(GL_TEXTURE_2D, atlas->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);

    atlas->files[0] = read_font(false);
    atlas->files[1] = read_font(true);
    if (!atlas->files[0] || !atlas->files[1]) {
        fprintf(stderr, "There will be no text: install DejaVu Sans (Debian's fonts-dejavu-core) "
                        "and run CMake again.\n");
        return;
    }
    atlas->texels = malloc((size_t)FONT_ATLAS_SIZE * FONT_ATLAS_SIZE);
    if (atlas->texels)
        begin_packing(atlas);
}

void font_close(font_atlas *atlas)
{
    if (atlas->texels)
        stbtt_PackEnd(&atlas->packer);
    glDeleteTextures(1, &atlas->texture);
    free(atlas->texels);
    free(atlas->files[0]);
    free(atlas->files[1]);
}

void font_clear(font_atlas *atlas)
{
    if (!atlas->texels)
        return;
    stbtt_PackEnd(&atlas->packer);
    begin_packing(atlas);
}

const font_face *font_find(font_atlas *atlas, int pixels, bool bold)
{
    for (int i = 0; i < atlas->face_count; i++)
        if (atlas->faces[i].pixels == pixels && atlas->faces[i].bold == bold)
            return &atlas->faces[i];
    if (!atlas->texels || atlas->face_count == FONT_MAX_FACES)
        return NULL;

    font_face *face = &atlas->faces[atlas->face_count];
    *face = (font_face){pixels, bold};
    if (!stbtt_PackFontRange(&atlas->packer, atlas->files[bold], 0, (float)pixels, ' ', FONT_GLYPHS,
                             face->glyphs))
        return NULL;
    atlas->face_count++;
    glBindTexture(GL_TEXTURE_2D, atlas->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, FONT_ATLAS_SIZE, FONT_ATLAS_SIZE, 0, GL_RED,
                 GL_UNSIGNED_BYTE, atlas->texels);
    return face;
}

static int next_character(const char **text)
{
    const unsigned char *bytes = (const unsigned char *)*text;
    int length = 1;
    while (bytes[0] >= 0x80 && (bytes[length] & 0xC0) == 0x80)
        length++;
    *text += length;
    if (length == 2 && (bytes[0] == 0xC2 || bytes[0] == 0xC3))
        return (bytes[0] & 3) << 6 | (bytes[1] & 0x3F);
    return bytes[0] >= ' ' && bytes[0] < 0x80 ? bytes[0] : '?';
}

stbtt_aligned_quad font_next_glyph(const font_face *face, const char **text, float pen[2])
{
    stbtt_aligned_quad quad;
    stbtt_GetPackedQuad(face->glyphs, FONT_ATLAS_SIZE, FONT_ATLAS_SIZE, next_character(text) - ' ',
                        &pen[0], &pen[1], &quad, 1);
    return quad;
}
