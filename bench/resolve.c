/* The distinct ids in a whole screen of them, against copying it. */
#include "bench/bench.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    THINGS = 2000,
    RUNS = 31,
    LASSO_POINTS = 500
};

/* A pixel as a small pass leaves it. */
typedef struct texel {
    upk_id id;
    float depth;
    uint32_t primitive;
} texel;

/* Overlapping discs, which cover most of the screen. */
static void paint_discs(texel *ids, int width, int height)
{
    uint64_t seed = 1;
    for (uint32_t thing = 0; thing < THINGS; thing++) {
        int radius = (8 + random_below(&seed, 32)) * height / 1080;
        int x = radius + random_below(&seed, width - 2 * radius);
        int y = radius + random_below(&seed, height - 2 * radius);
        for (int dy = -radius; dy < radius; dy++)
            for (int dx = -radius; dx < radius; dx++)
                if (dx * dx + dy * dy < radius * radius)
                    ids[(y + dy) * width + x + dx].id = upk_id_pair(thing % 7, thing);
    }
}

static size_t count_distinct(const texel *ids, size_t pixels)
{
    bool seen[THINGS] = {0};
    size_t count = 0;
    for (size_t i = 0; i < pixels; i++) {
        if (ids[i].id && !seen[upk_id_instance(ids[i].id)]) {
            seen[upk_id_instance(ids[i].id)] = true;
            count++;
        }
    }
    return count;
}

/* The query must hold every disc. */
static figures compare_with_copy(int width, int height, const upk_query *query)
{
    size_t pixels = (size_t)width * (size_t)height;
    texel *ids = must_allocate(pixels, sizeof *ids), *copy = must_allocate(pixels, sizeof *ids);
    paint_discs(ids, width, height);
    upk_patch patch = {{0, 0, width, height}, .ids = {ids, sizeof *ids}};
    upk_result *result;
    require_ok(upk_result_create(NULL, &result));

    double ours[RUNS], peer[RUNS];
    for (int i = 0; i < RUNS; i++) {
        double start = clock_seconds();
        require_ok(upk_patch_pick(&patch, &(upk_view){width, height}, query, result));
        ours[i] = clock_seconds() - start;
    }
    for (int i = 0; i < RUNS; i++) {
        double start = clock_seconds();
        memcpy(copy, ids, pixels * sizeof *ids);
        peer[i] = clock_seconds() - start;
    }
    require(upk_result_count(result) == count_distinct(copy, pixels), "the ids found are wrong");
    free(ids);
    free(copy);
    return (figures){1e6 * percentile(ours, RUNS, 0.5), 1e6 * percentile(peer, RUNS, 0.5), "us"};
}

figures bench_resolve_box(void)
{
    return compare_with_copy(1920, 1080, &(upk_query){UPK_SHAPE_RECT, .to = {1920, 1080}});
}

figures bench_resolve_lasso_4k(void)
{
    upk_vec2 points[LASSO_POINTS];
    for (int i = 0; i < LASSO_POINTS; i++) {
        double angle = i * 2 * acos(-1) / LASSO_POINTS, radius = 2300 + 60 * (i % 2);
        points[i] = (upk_vec2){1920 + radius * cos(angle), 1080 + radius * sin(angle)};
    }
    return compare_with_copy(
        3840, 2160, &(upk_query){UPK_SHAPE_LASSO, .points = points, .point_count = LASSO_POINTS});
}
