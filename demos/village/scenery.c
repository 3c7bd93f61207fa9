/* Buildings, trees and small things. The light comes from the top left. */
#include "art.h"

#include "common/random.h"

#include <math.h>

enum {
    TIMBER = 0x6B4529,
    STONE = 0xB4AFA4,
    STRAW = 0xDDB356,
    GLASS = 0x3B5670
};

static paint varied(paint color, uint64_t *seed)
{
    return paint_lit(color, random_between(seed, 0.9F, 1.1F));
}

/* Rows of shingles from the eaves up, on a roof that narrows from `wide` to `narrow` each way. */
static void paint_roof(const brush *b, double eaves, double ridge, double wide, double narrow,
                       paint color)
{
    uint64_t seed = color;
    brush soft = *b;
    soft.rim = 0.3;
    soft.relief = 0.08;
    BRUSH_POLYGON(b, paint_lit(color, 0.7), {-wide, eaves}, {wide, eaves}, {narrow, ridge},
                  {-narrow, ridge});
    int rows = (int)((eaves - ridge) / 6);
    for (int row = 0; row < rows; row++) {
        double up = (row + 0.4) / rows, half = wide + (narrow - wide) * up;
        int count = 1 + (int)(half / 4.5) + row % 2;
        for (int i = 0; i < count; i++) {
            double across = (2 * i + 1.0) / count - 1;
            brush_oval(&soft, across * half, eaves + (ridge - eaves) * up, 1.1 * half / count, 4.6,
                       varied(paint_lit(color, 0.94 + 0.14 * up - 0.14 * across), &seed));
        }
    }
}

static void paint_masonry(const brush *b, double half, double top, double bottom)
{
    uint64_t seed = 5;
    brush flat = brush_flat(b);
    brush_box(b, -half, top, half, bottom, paint_lit(STONE, 0.72));
    int rows = (int)((bottom - top) / 6), columns = (int)(half / 5);
    double width = 2 * half / columns, height = (bottom - top) / rows;
    for (int row = 0; row < rows; row++) {
        for (int i = 0; i < columns + row % 2; i++) {
            double x = -half + (i - 0.5 * (row % 2)) * width, y = top + row * height;
            brush_box(&flat, fmax(x, -half) + 0.9, y + 0.9, fmin(x + width, half) - 0.9,
                      y + height - 0.9, varied(paint_lit(STONE, 1 - 0.18 * x / half), &seed));
        }
    }
}

static void paint_door(const brush *b, double x)
{
    brush flat = brush_flat(b);
    brush_oval(b, x, -29, 10, 8, TIMBER);
    brush_box(b, x - 9.6, -29, x + 9.6, -1, TIMBER);
    for (int plank = -1; plank <= 1; plank++)
        brush_box(&flat, x + 5 * plank - 1.7, plank ? -31 : -34, x + 5 * plank + 1.7, -2, 0xA06E3C);
    brush_oval(&flat, x + 5, -16, 1.2, 1.2, 0xF4C84A);
    brush_box(b, x - 12, -2, x + 12, 2, STONE);
}

static void paint_window(const brush *b, double x, double y, paint flowers)
{
    brush flat = brush_flat(b);
    brush_box(b, x - 7, y - 7, x + 7, y + 7, TIMBER);
    for (int pane = 0; pane < 4; pane++) {
        double left = x + (pane & 1 ? 1.1 : -5), top = y + (pane & 2 ? 1.1 : -5);
        brush_box(&flat, left, top, left + 3.9, top + 3.9, paint_lit(GLASS, pane ? 1 : 1.7));
    }
    for (int i = 0; i < 7 && flowers; i++)
        brush_oval(&flat, x - 7.2 + 2.4 * i, y + 8 - i % 2 * 1.5, 2, 2, i % 2 ? flowers : 0x4E8A3A);
}

void paint_house(const brush *b, int variant)
{
    static const paint roofs[] = {0xC8603E, STRAW, 0x6A829E};
    static const paint flowers[] = {0xFFD54A, 0xE8504A, 0xF49AC8};
    brush flat = brush_flat(b);
    brush_shadow(b, 15, -16, 88, 35);
    brush_box(b, -52, -52, 52, -8, 0xF3E7CC);
    brush_box(&flat, -51, -50, 51, -41, 0xB9A98E);
    for (int post = 0; post < 4; post++)
        brush_line(b, -51 + 34 * post, -50, -51 + 34 * post, -9, 1.9, TIMBER);
    paint_masonry(b, 53, -12.5, 0);
    for (int bay = 0; bay < 3; bay++) {
        if (bay == variant)
            paint_door(b, 34 * (bay - 1));
        else
            paint_window(b, 34 * (bay - 1), -29, flowers[variant]);
    }

    paint_roof(b, -47, -102, 61, 47, roofs[variant]);
    brush_line(b, -47, -102, 47, -102, 2.6, paint_lit(roofs[variant], 0.85));
    double side = variant == 1 ? -1 : 1, x = -16 * side;
    brush_box(b, 28 * side - 5, -113, 28 * side + 5, -90, STONE);
    brush_box(b, 28 * side - 7, -116, 28 * side + 7, -112, paint_lit(STONE, 0.85));
    BRUSH_POLYGON(b, 0xF3E7CC, {x - 13, -54}, {x - 13, -72}, {x, -85}, {x + 13, -72},
                  {x + 13, -54});
    paint_window(b, x, -65, 0);
    brush_line(b, x - 16, -69, x, -86, 2.3, TIMBER);
    brush_line(b, x + 16, -69, x, -86, 2.3, TIMBER);
}

void paint_tower(const brush *b, int variant)
{
    (void)variant;
    brush_shadow(b, 18, -10, 60, 28);
    paint_masonry(b, 29, -96, 0);
    paint_door(b, 0);
    paint_window(b, 0, -62, 0);
    paint_masonry(b, 35, -113, -88);
    for (int slit = -1; slit <= 1; slit++)
        brush_line(b, 20 * slit, -104, 20 * slit, -96, 2.2, 0x2E3440);
    brush_line(b, 0, -160, 0, -177, 1, TIMBER);
    BRUSH_POLYGON(b, 0xF4C84A, {1, -177}, {19, -173}, {1, -168});
    paint_roof(b, -111, -166, 42, 1, 0x4A74BC);
}

void paint_oak(const brush *b, int variant)
{
    static const paint greens[] = {0x5A9A3C, 0x6FA63E, 0x4C8E48, 0xCC9438};
    uint64_t seed = (uint64_t)variant + 11;
    brush_shadow(b, 12, 1, 45, 19);
    BRUSH_POLYGON(b, TIMBER, {-8, 2}, {-4.5, -6}, {-4, -40}, {4, -40}, {4.5, -6}, {9, 2}, {0, 3.5});
    /* Dark masses first, then ever smaller and lighter tufts towards the light. */
    brush leaves = *b;
    for (int layer = 0; layer < 4; layer++) {
        leaves.rim = layer ? 0 : 0.7;
        leaves.relief = 0.12;
        paint color = paint_mix(paint_lit(greens[variant], 0.66 + 0.15 * layer), 0xF4F0A0,
                                0.04 * layer * layer - 0.1);
        for (int tuft = 0; tuft < 22; tuft++) {
            double angle = tuft * 2.4 + layer, out = sqrt(1 - tuft / 22.0) * (27 - layer);
            double radius = (15 - 3.6 * layer) * random_between(&seed, 0.8F, 1.1F);
            brush_oval(&leaves, out * cos(angle) - 2 * layer,
                       -57 + 0.85 * out * sin(angle) - 3 * layer, radius, 0.85 * radius,
                       varied(color, &seed));
        }
    }
}

void paint_pine(const brush *b, int variant)
{
    static const paint greens[] = {0x2F7650, 0x3A8250, 0x2C6C58};
    brush_shadow(b, 10, 1, 34, 15);
    brush_box(b, -3.5, -20, 3.5, 1, TIMBER);
    brush boughs = *b;
    boughs.relief = 0.3;
    for (int tier = 0; tier < 5; tier++) {
        double y = -15 - tier * (13 + variant), w = 30 - 4.8 * tier;
        BRUSH_POLYGON(&boughs, paint_lit(greens[variant], 0.9 + 0.08 * tier), {0, y - 29},
                      {0.45 * w, y - 12}, {w, y - 1}, {0.6 * w, y - 1.5}, {0.45 * w, y + 3},
                      {0.2 * w, y + 1}, {0, y + 5}, {-0.2 * w, y + 1}, {-0.45 * w, y + 3},
                      {-0.6 * w, y - 1.5}, {-w, y - 1}, {-0.45 * w, y - 12});
    }
}

void paint_well(const brush *b, int variant)
{
    (void)variant;
    brush_shadow(b, 6, -1, 29, 13);
    paint_masonry(b, 16, -13, 0);
    brush_oval(b, 0, -14, 17, 7, paint_lit(STONE, 1.15));
    brush_oval(b, 0, -14, 12, 4.2, GLASS);
    brush_line(b, -14, -13, -14, -40, 1.7, TIMBER);
    brush_line(b, 14, -13, 14, -40, 1.7, TIMBER);
    brush_line(b, 0, -38, 0, -26, 0.6, STRAW);
    brush_box(b, -3, -27, 3, -21, 0xA06E3C);
    paint_roof(b, -37, -55, 21, 14, 0xC8603E);
}

void paint_haystack(const brush *b, int variant)
{
    uint64_t seed = (uint64_t)variant;
    brush flat = brush_flat(b);
    brush_shadow(b, 6, 0, 27, 12);
    brush_line(b, 0, -30, 0, -43, 1.1, TIMBER);
    BRUSH_POLYGON(b, STRAW, {-20, -1}, {-18, -16}, {-11, -30}, {0, -36}, {11, -30}, {18, -16},
                  {20, -1}, {10, 3}, {-10, 3});
    for (int i = 0; i < 90; i++) {
        double across = random_between(&seed, -1, 1), y = random_between(&seed, -30, -5);
        double x = across * 3.1 * sqrt(y + 33);
        brush_line(&flat, x, y, x + 1.5 * across, y + 5, 0.4,
                   paint_lit(STRAW, random_between(&seed, 0.75F, 1.2F) - 0.1 * across));
    }
}

void paint_rock(const brush *b, int variant)
{
    double size = variant ? 0.6 : 1;
    brush_shadow(b, 4, 0, 21 * size, 9 * size);
    BRUSH_POLYGON(b, 0x9A9C9A, {-15 * size, 0}, {-12 * size, -12 * size}, {-2, -18 * size},
                  {10 * size, -13 * size}, {14 * size, 0}, {0, 3});
    brush flat = brush_flat(b);
    BRUSH_POLYGON(&flat, 0xC4C4BC, {-10.5 * size, -11 * size}, {-2, -16 * size},
                  {7 * size, -12 * size}, {-2, -7 * size});
    brush_oval(b, 12 * size, 0, 5 * size, 3.6 * size, 0xA8A8A2);
}
