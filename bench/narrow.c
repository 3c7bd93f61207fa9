/* The cull four wide, as it runs without AVX2, beside a plain loop that leaves early. */
#include "bench/meshes.h"

#include <string.h>

enum {
    SPHERES = 100000,
    ROUNDS = 201
};

size_t cull_spheres_narrow(const upk_frustum *frustum, const float *spheres, uint32_t count,
                           size_t stride, uint32_t *kept);

static inline bool is_outside(const float plane[4], const float sphere[4])
{
    return plane[0] * sphere[0] + plane[1] * sphere[1] + plane[2] * sphere[2] + plane[3] +
               sphere[3] <
           0;
}

/* The first two planes reject nearly all, and are taken together to spare a branch. */
static size_t cull_plainly(upk_frustum frustum, const float *spheres, uint32_t *kept)
{
    size_t count = 0;
    for (uint32_t i = 0; i < SPHERES; i++, spheres += 4) {
        if (is_outside(frustum.planes[0], spheres) + is_outside(frustum.planes[1], spheres))
            continue;
        bool outside = false;
        for (int plane = 2; plane < 6; plane++)
            outside |= is_outside(frustum.planes[plane], spheres);
        kept[count] = i;
        count += !outside;
    }
    return count;
}

figures bench_narrow(void)
{
    static float spheres[4 * SPHERES];
    static uint32_t kept[2][SPHERES];
    uint64_t seed = 1;
    for (int i = 0; i < 4 * SPHERES; i++)
        spheres[i] = i % 4 == 3   ? 1
                     : i % 4 == 1 ? random_between(&seed, 0, 2)
                                  : random_between(&seed, -600, 600);
    upk_view view = camera_view((upk_vec3){0, 600, 600}, 35);

    double ours[ROUNDS], peer[ROUNDS];
    size_t found = 0, differing = 0;
    for (int round = 0; round < ROUNDS; round++) {
        upk_frustum frustum;
        upk_irect pixel = {random_below(&seed, 1920), random_below(&seed, 1080), 1, 1};
        require_ok(upk_view_frustum(&view, pixel, &frustum));
        double start = clock_seconds();
        size_t count = cull_spheres_narrow(&frustum, spheres, SPHERES, 0, kept[0]);
        double middle = clock_seconds();
        size_t other = cull_plainly(frustum, spheres, kept[1]);
        peer[round] = clock_seconds() - middle;
        ours[round] = middle - start;
        found += count;
        differing += count != other || memcmp(kept[0], kept[1], count * sizeof **kept) != 0;
    }
    require(found && differing < 3, "the two culls differ");
    return (figures){1e6 * percentile(ours, ROUNDS, 0.5), 1e6 * percentile(peer, ROUNDS, 0.5),
                     "us"};
}
