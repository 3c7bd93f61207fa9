#include "land.h"

#include "brush.h"
#include "common/random.h"

#include <math.h>
#include <stb_perlin.h>
#include <stdlib.h>

static const struct {
    upk_vec2 at;
    double radius, height;
} hills[] = {{{1250, 390}, 260, 88}, {{330, 310}, 250, 74}, {{1020, 790}, 165, 46},
             {{700, 200}, 190, 48},  {{150, 790}, 165, 44}, {{1500, 130}, 220, 60}};

static const upk_vec2 roads[][2] = {
    {{0, 575}, {300, 550}},    {{300, 550}, {560, 520}},   {{560, 520}, {800, 520}},
    {{800, 520}, {1040, 560}}, {{1040, 560}, {1300, 580}}, {{1300, 580}, {1600, 550}},
    {{780, 520}, {780, 330}},  {{780, 330}, {900, 170}},   {{900, 170}, {920, 0}},
    {{540, 525}, {530, 720}},  {{530, 720}, {620, 960}},   {{1130, 565}, {1240, 436}},
    {{530, 720}, {900, 725}}};

static const upk_vec2 field = {360, 690}, field_reach = {115, 62};
static const upk_vec2 pond = {1290, 735}, pond_reach = {125, 62};

double land_height(upk_vec2 at)
{
    double height = 0;
    for (size_t i = 0; i < sizeof hills / sizeof *hills; i++) {
        double x = at.x - hills[i].at.x, y = at.y - hills[i].at.y;
        double inside = 1 - (x * x + y * y) / (hills[i].radius * hills[i].radius);
        if (inside > 0)
            height += hills[i].height * inside * inside;
    }
    return height;
}

upk_vec2 land_lift(upk_vec2 at)
{
    return (upk_vec2){at.x, at.y - land_height(at)};
}

static double distance_to_road(upk_vec2 at)
{
    double nearest = INFINITY;
    for (size_t i = 0; i < sizeof roads / sizeof *roads; i++)
        nearest =
            fmin(nearest, distance_to_segment(at, roads[i][0], roads[i][1]) - (i < 6 ? 24 : 13));
    return nearest;
}

static double distance_to_field(upk_vec2 at)
{
    return fmax(fabs(at.x - field.x) - field_reach.x, fabs(at.y - field.y) - field_reach.y);
}

double land_distance_to_pond(upk_vec2 at)
{
    double x = (at.x - pond.x) / pond_reach.x, y = (at.y - pond.y) / pond_reach.y;
    return (sqrt(x * x + y * y) - 1) * pond_reach.y;
}

double land_clearance(upk_vec2 at)
{
    return fmin(distance_to_road(at), fmin(distance_to_field(at), land_distance_to_pond(at)));
}

static double noise(upk_vec2 at, double size)
{
    return stb_perlin_noise3((float)(at.x / size), (float)(1.5 * at.y / size), 0.5F, 0, 0, 0);
}

static paint ground_color(upk_vec2 at, uint64_t *seed)
{
    double broad = noise(at, 130), fine = noise(at, 15), height = land_height(at);
    paint color = paint_mix(0x68A048, 0xA6BE5C, 0.25 + 0.45 * broad + 0.1 * fine + height / 150);

    double road = distance_to_road(at) + 5 * fine + 6 * broad;
    color = paint_mix(color, 0x9C9C54, (9 - road) / 14);
    color = paint_mix(color, paint_lit(0xD2B482, 1 + 0.05 * fine), -road / 4);
    color = paint_mix(color, 0x8A6640, -(distance_to_field(at) + 3 * fine) / 3);

    double shore = land_distance_to_pond(at) + 16 * broad + 2 * fine;
    if (shore < 12) {
        color = paint_mix(color, 0xDCCB96, (12 - shore) / 5);
        color = paint_mix(color, paint_mix(0x86CCCC, 0x3C84B4, -shore / 36), -shore / 1.5);
    }
    double rise = land_height((upk_vec2){at.x + 0.6, at.y + 0.8}) - height;
    double grain = shore > 0 ? random_between(seed, -0.025F, 0.025F) : 0;
    return paint_lit(color, 1 + 0.52 * rise + grain);
}

static void paint_wheat(const brush *b, uint64_t *seed)
{
    for (int row = 0; row < 8; row++) {
        for (int stalk = 0; stalk < 160; stalk++) {
            double x = field.x + random_between(seed, -1, 1) * (field_reach.x - 8);
            double y = field.y - field_reach.y + 14 + 14.5 * row + random_between(seed, -1, 1);
            brush_line(b, x, y, x + random_between(seed, -1, 3), y - random_between(seed, 8, 13),
                       0.8, paint_mix(0xC4983A, 0xF8DE7C, random_between(seed, 0, 1)));
        }
    }
}

static void paint_detail(const brush *b, upk_vec2 at, uint64_t *seed)
{
    static const paint petals[] = {0xFFFFFF, 0xFFE066, 0xF4A6C8, 0xBCC8FF};
    int chance = random_below(seed, 100);
    if (land_distance_to_pond(at) < -16) {
        if (chance < 22)
            brush_line(b, at.x - 5, at.y, at.x + 5, at.y, 0.5, 0xA8D8E8);
        else if (chance < 28)
            brush_oval(b, at.x, at.y, 5, 2.8, 0x5CA85C);
    } else if (distance_to_road(at) < -4) {
        brush_oval(b, at.x, at.y, 1.8, 1.1, chance < 50 ? 0xB09670 : 0xE4D0A8);
    } else if (land_clearance(at) > 18 && noise(at, 90) > 0.27) {
        brush_oval(b, at.x, at.y, 1.6, 1.3, petals[chance % 4]);
    } else if (land_clearance(at) > 8 && chance < 40) {
        paint blade = paint_lit(ground_color(at, seed), chance < 28 ? 0.84 : 1.14);
        for (int lean = -1; lean <= 1; lean++)
            brush_line(b, at.x + lean, at.y, at.x + 2.6 * lean, at.y - 5 + abs(lean), 0.55, blade);
    }
}

uint8_t *land_paint(void)
{
    uint8_t *pixels = malloc((size_t)LAND_WIDTH * LAND_HEIGHT * 4), *next = pixels;
    if (!pixels)
        return NULL;
    uint64_t seed = 1;
    for (int y = 0; y < LAND_HEIGHT; y++) {
        for (int x = 0; x < LAND_WIDTH; x++) {
            paint color = ground_color((upk_vec2){x + 0.5, y + 0.5}, &seed) << 8 | 0xFF;
            for (int shift = 24; shift >= 0; shift -= 8)
                *next++ = (uint8_t)(color >> shift);
        }
    }
    brush b = {pixels, LAND_WIDTH, {0, 0, LAND_WIDTH, LAND_HEIGHT}, .scale = 1};
    paint_wheat(&b, &seed);
    for (int i = 0; i < 7000; i++) {
        double x = random_between(&seed, 0, LAND_WIDTH), y = random_between(&seed, 0, LAND_HEIGHT);
        paint_detail(&b, (upk_vec2){x, y}, &seed);
    }
    return pixels;
}
