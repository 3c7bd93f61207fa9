/* The people. Each stands on (0, 0) and is about 48 units tall. */
#include "art.h"

#include <math.h>

enum {
    SKIN = 0xF0BE96,
    STEEL = 0xC6D0DA,
    LEATHER = 0x63422A,
    WOOD = 0xA87A48,
    GOLD = 0xF4C84A,
    BLUE = 0x3F74D0,
    RED = 0xD2443A,
    LINEN = 0xEFE4C8
};

static double swing(int frame)
{
    return sin(TURN * frame / ART_FRAMES);
}

/* Above the legs everything dips with each step. */
static brush bobbed(const brush *b, int frame)
{
    brush upper = *b;
    upper.origin.y += fabs(swing(frame)) * b->scale;
    return upper;
}

static void paint_legs(const brush *b, int frame, paint hose)
{
    brush_shadow(b, 0, 0, 19, 8);
    for (int side = -1; side <= 1; side += 2) {
        double x = -2 * side - 6 * side * swing(frame);
        double lift = frame ? fmax(0, -2.5 * side * cos(TURN * frame / ART_FRAMES)) : 0;
        double light = side < 0 ? 0.8 : 1;
        brush_line(b, -2 * side, -17, x, -4 - lift, 2.6, paint_lit(hose, light));
        brush_oval(b, x + 1.2, -2 - lift, 4, 2.6, paint_lit(LEATHER, light));
    }
}

/* Paints all but the arms, and returns the brush for what goes on top. */
static brush paint_body(const brush *lower, int frame, paint tunic, paint hose)
{
    paint_legs(lower, frame, hose);
    brush b = bobbed(lower, frame), flat = brush_flat(&b);
    BRUSH_POLYGON(&b, tunic, {-4, -36}, {4, -36}, {6.5, -32}, {5.5, -23}, {7.5, -13}, {-7.5, -13},
                  {-5.5, -23}, {-6.5, -32});
    brush_box(&flat, -5.4, -23, 5.4, -21.4, LEATHER);
    brush_box(&flat, 1, -23, 2.6, -21.4, GOLD);
    brush_oval(&b, 0.6, -40.5, 6, 6.2, SKIN);
    brush_oval(&flat, 1.4, -40, 0.8, 1.1, 0x30241E);
    brush_oval(&flat, 4.4, -40, 0.7, 1.1, 0x30241E);
    return b;
}

static void paint_arm(const brush *b, double x, double y, paint sleeve)
{
    brush_line(b, -2, -32, x - 2, y, 2.5, sleeve);
    brush_oval(b, x, y, 2.5, 2.5, SKIN);
}

static void paint_helmet(const brush *b)
{
    BRUSH_POLYGON(b, STEEL, {-6, -37}, {-6.2, -44}, {-3.6, -48}, {0.6, -49.6}, {4.6, -48},
                  {6.8, -43}, {-1.6, -42.6}, {-2.4, -37});
}

void paint_pikeman(const brush *b, int frame)
{
    brush upper = paint_body(b, frame, BLUE, 0xD9D2BC);
    paint_helmet(&upper);
    brush_oval(&upper, 0.6, -43.4, 9, 1.9, STEEL);
    brush_line(&upper, 10, -5, 12, -62, 1.2, WOOD);
    BRUSH_POLYGON(&upper, 0xEAF0F6, {12.3, -72}, {14.6, -63}, {12, -60}, {9.6, -63});
    paint_arm(&upper, 10, -26, paint_lit(BLUE, 1.15));
}

void paint_swordsman(const brush *b, int frame)
{
    brush upper = paint_body(b, frame, RED, 0x59606E);
    brush_oval(&upper, -2.5, -51, 5, 2.8, RED);
    paint_helmet(&upper);
    double tip = 16 + 2 * swing(frame);
    brush_line(&upper, 10, -27, tip, -47, 1.5, 0xEAF0F6);
    brush_line(&upper, 7.5, -30, 13.6, -28.4, 1.1, GOLD);
    brush_oval(&upper, 9.6, -26, 2.5, 2.5, SKIN);
    brush_oval(&upper, -2.5, -25, 7.5, 8.5, STEEL);
    brush_oval(&upper, -2.5, -25, 5.8, 6.8, RED);
    brush_oval(&upper, -2.5, -25, 2.3, 2.5, GOLD);
}

void paint_carrier(const brush *b, int frame)
{
    brush upper = paint_body(b, frame, GOLD, RED);
    brush_oval(&upper, -3, -50, 5, 2.4, 0xFFFFFF);
    brush_oval(&upper, 0, -45.5, 7.5, 3.6, RED);
    brush_line(&upper, 10, -14, 10, -82, 1.3, WOOD);
    brush_oval(&upper, 10, -84, 2.4, 2.4, GOLD);
    paint_arm(&upper, 10, -28, RED);
}

void paint_flag(const brush *b, int frame)
{
    brush flat = brush_flat(b);
    for (int strip = 0; strip < 64; strip++) {
        double along = strip / 64.0, x = 8.4 - 33 * along;
        double phase = TURN * (1.2 * along - (double)frame / ART_FRAMES);
        double y = -71 + 3.5 * along * sin(phase), light = 0.98 + 0.16 * cos(phase);
        double notch = fmax(0, (along - 0.72) * 30), lozenge = 6 - 26 * fabs(along - 0.38);
        for (int side = -1; side <= 1; side += 2)
            brush_line(&flat, x, y + side * notch, x, y + side * 9, 0.7, paint_lit(RED, light));
        if (lozenge > 0)
            brush_line(&flat, x, y - lozenge, x, y + lozenge, 0.7, paint_lit(GOLD, light));
    }
}

void paint_serf(const brush *b, int frame)
{
    brush upper = paint_body(b, frame, LINEN, 0x8A6A44);
    brush_oval(&upper, -3.4, -40.5, 2.8, 4, 0x8A5226);
    brush_oval(&upper, 0.4, -46.5, 5.2, 3.8, 0xE3BF66);
    brush_oval(&upper, 0.4, -44.4, 10, 2, 0xE3BF66);
}

void paint_arms(const brush *b, int frame)
{
    brush upper = bobbed(b, frame);
    for (int apple = 0; apple < 3; apple++)
        brush_oval(&upper, 11 + 4 * apple, -31 - apple % 2, 2.8, 2.8, apple % 2 ? 0xB4CC48 : RED);
    BRUSH_POLYGON(&upper, 0xC08A44, {7.5, -30}, {22.5, -30}, {20, -20}, {10, -20});
    brush_line(&upper, 7.5, -29.5, 22.5, -29.5, 1.2, 0xDDAE62);
    brush_line(&upper, 2, -25, 13, -23.5, 2.1, SKIN);
    brush_line(&upper, -1, -32, 2, -25.5, 2.7, 0x6E9A58);
}

void paint_ring(const brush *b, int frame)
{
    (void)frame;
    brush flat = brush_flat(b);
    for (int i = 0; i < 48; i++) {
        double from = TURN * i / 48, to = TURN * (i + 1) / 48;
        brush_line(&flat, 19 * cos(from), 9 * sin(from), 19 * cos(to), 9 * sin(to), 1.2, 0xFFF6C0);
    }
}
