/* The sprites' pictures, painted into one atlas at the start. Each holds its own soft shadow. */
#ifndef VILLAGE_ART_H
#define VILLAGE_ART_H

#include "brush.h"

enum {
    ATLAS_WIDTH = 2048,
    ATLAS_HEIGHT = 1280,
    ART_SCALE = 2, /* texels in a world unit */
    ART_FRAMES = 8 /* of a walk, of which the first stands still; scenery has variants instead */
};

/* What is more opaque than this is the thing itself, and not its shadow. */
#define ART_SOLID 0.5F

typedef enum art_kind {
    ART_PIKEMAN,
    ART_SWORDSMAN,
    ART_CARRIER,
    ART_SERF,
    ART_HOUSE,
    ART_TOWER,
    ART_OAK,
    ART_PINE,
    ART_WELL,
    ART_HAYSTACK,
    ART_ROCK,
    ART_ARMS,
    ART_FLAG,
    ART_RING,
    ART_KINDS
} art_kind;

typedef struct art_sheet {
    const char *name;
    upk_irect bounds; /* in world units, from where the thing stands */
    int frames;
    void (*painter)(const brush *b, int frame);
} art_sheet;

extern const art_sheet art_sheets[ART_KINDS];

typedef struct art_atlas {
    uint8_t *pixels; /* as a brush leaves them; free them with free */
    upk_irect frames[ART_KINDS][ART_FRAMES];
} art_atlas;

/* False if memory ran out. */
bool art_paint(art_atlas *atlas);

/* In figures.c. They face right. */
void paint_pikeman(const brush *b, int frame);
void paint_swordsman(const brush *b, int frame);
void paint_carrier(const brush *b, int frame);
void paint_serf(const brush *b, int frame);
void paint_arms(const brush *b, int frame);
void paint_flag(const brush *b, int frame);
void paint_ring(const brush *b, int frame);

/* In scenery.c. */
void paint_house(const brush *b, int variant);
void paint_tower(const brush *b, int variant);
void paint_oak(const brush *b, int variant);
void paint_pine(const brush *b, int variant);
void paint_well(const brush *b, int variant);
void paint_haystack(const brush *b, int variant);
void paint_rock(const brush *b, int variant);

#endif
