#include "art.h"

#include <assert.h>
#include <stdlib.h>

const art_sheet art_sheets[ART_KINDS] = {
    [ART_PIKEMAN] = {"pikeman", {-20, -74, 40, 84}, ART_FRAMES, paint_pikeman},
    [ART_SWORDSMAN] = {"swordsman", {-20, -58, 42, 68}, ART_FRAMES, paint_swordsman},
    [ART_CARRIER] = {"flag-carrier", {-20, -88, 40, 98}, ART_FRAMES, paint_carrier},
    [ART_SERF] = {"serf", {-20, -54, 40, 64}, ART_FRAMES, paint_serf},
    [ART_HOUSE] = {"house", {-74, -118, 178, 138}, 3, paint_house},
    [ART_TOWER] = {"tower", {-46, -180, 126, 200}, 1, paint_tower},
    [ART_OAK] = {"oak", {-46, -102, 104, 124}, 4, paint_oak},
    [ART_PINE] = {"pine", {-34, -106, 80, 124}, 3, paint_pine},
    [ART_WELL] = {"well", {-26, -58, 62, 72}, 1, paint_well},
    [ART_HAYSTACK] = {"haystack", {-24, -46, 58, 60}, 1, paint_haystack},
    [ART_ROCK] = {"rock", {-20, -22, 46, 32}, 2, paint_rock},
    [ART_ARMS] = {"arms", {-6, -42, 32, 28}, ART_FRAMES, paint_arms},
    [ART_FLAG] = {"flag", {-28, -86, 40, 30}, ART_FRAMES, paint_flag},
    [ART_RING] = {"ring", {-22, -12, 44, 24}, 1, paint_ring}};

static void paint_frame(const art_atlas *atlas, art_kind kind, int frame)
{
    const art_sheet *sheet = &art_sheets[kind];
    upk_irect rect = atlas->frames[kind][frame];
    brush b = {
        .pixels = atlas->pixels,
        .width = ATLAS_WIDTH,
        .clip = rect,
        .origin = {rect.x - sheet->bounds.x * ART_SCALE, rect.y - sheet->bounds.y * ART_SCALE},
        .scale = ART_SCALE,
        .rim = 0.7,
        .relief = 0.16};
    sheet->painter(&b, frame);
}

bool art_paint(art_atlas *atlas)
{
    atlas->pixels = calloc((size_t)ATLAS_WIDTH * ATLAS_HEIGHT, 4);
    if (!atlas->pixels)
        return false;
    /* In rows, with gaps so that filtering never mixes two frames. */
    int x = 0, y = 0, bottom = 0;
    for (art_kind kind = 0; kind < ART_KINDS; kind++) {
        int width = art_sheets[kind].bounds.width * ART_SCALE;
        int height = art_sheets[kind].bounds.height * ART_SCALE;
        for (int frame = 0; frame < art_sheets[kind].frames; frame++) {
            if (x + width > ATLAS_WIDTH) {
                x = 0;
                y = bottom + 2;
            }
            bottom = bottom > y + height ? bottom : y + height;
            assert(bottom <= ATLAS_HEIGHT);
            atlas->frames[kind][frame] = (upk_irect){x, y, width, height};
            paint_frame(atlas, kind, frame);
            x += width + 2;
        }
    }
    return true;
}
