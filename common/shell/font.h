/* The canvas's glyphs: DejaVu Sans, baked into one texture at each size as it is first used. */
#ifndef COMMON_SHELL_FONT_H
#define COMMON_SHELL_FONT_H

#include "common/gl.h"

#include <stb_truetype.h>
#include <stdbool.h>

enum {
    FONT_ATLAS_SIZE = 2048,
    FONT_MAX_FACES = 24,
    FONT_GLYPHS = 256 - ' '
};

typedef struct font_face {
    int pixels;
    bool bold;
    stbtt_packedchar glyphs[FONT_GLYPHS];
} font_face;

typedef struct font_atlas {
    unsigned char *files[2]; /* regular, then bold */
    unsigned char *texels;
    stbtt_pack_context packer;
    GLuint texture;
    font_face faces[FONT_MAX_FACES];
    int face_count;
} font_atlas;

/* If it fails it warns, and the atlas has no faces. */
void font_open(font_atlas *atlas);
void font_close(font_atlas *atlas);

/* NULL if there is no font, or no room until font_clear. It may bind the texture. */
const font_face *font_find(font_atlas *atlas, int pixels, bool bold);
void font_clear(font_atlas *atlas);

/* Takes one character from the text, and moves the pen along the baseline past its glyph. */
stbtt_aligned_quad font_next_glyph(const font_face *face, const char **text, float pen[2]);

#endif
