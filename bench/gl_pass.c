/* One point pick from start to answer, against redrawing the whole screen in id colours. */
#include "bench/city.h"

enum {
    REDRAWS = 5,
    PICKS = 501
};

static uint32_t pick_by_pass(city *it, upk_vec2 at)
{
    require_ok(upk_queue_request(it->queue, &(upk_query){.at = at}, NULL));
    city_run_picker(it);
    require_ok(upk_queue_wait(it->queue, it->result));
    return city_answer(it);
}

static uint32_t read_color(const city *it, upk_vec2 at)
{
    uint8_t rgba[4];
    city_read(it, at, rgba);
    return (uint32_t)(rgba[0] | rgba[1] << 8 | rgba[2] << 16);
}

static figures compare_passes(uint32_t count, upk_gl_method method, bool indexed)
{
    static city it;
    double ours[PICKS], peer[REDRAWS];
    city_open(&it, "llvmpipe", count, (upk_gl_desc){.method = method}, true);
    if (indexed)
        city_index(&it);
    city_draw_frame(&it);
    /* Moving the viewport changes how vertices round, which can move an edge across a centre. */
    int differing = 0;
    for (int i = 0; i < PICKS; i++)
        differing += pick_by_pass(&it, city_pointer(i)) != read_color(&it, city_pointer(i));
    require(differing <= PICKS / 200, "the answers differ from the peer's");

    for (int i = 0; i < REDRAWS; i++) {
        double start = clock_seconds();
        city_draw_frame(&it);
        read_color(&it, city_pointer(i));
        peer[i] = clock_seconds() - start;
    }
    for (int i = 0; i < PICKS; i++) {
        double start = clock_seconds();
        pick_by_pass(&it, city_pointer(i));
        ours[i] = clock_seconds() - start;
    }
    return (figures){1e6 * percentile(ours, PICKS, 0.5), 1e6 * percentile(peer, REDRAWS, 0.5),
                     "us"};
}

figures bench_pass_100k(void)
{
    return compare_passes(100000, UPK_GL_PASS, false);
}

figures bench_pass_1m(void)
{
    return compare_passes(1000000, UPK_GL_PASS, false);
}

figures bench_pass_100k_still(void)
{
    return compare_passes(100000, UPK_GL_PASS, true);
}

figures bench_pass_1m_still(void)
{
    return compare_passes(1000000, UPK_GL_PASS, true);
}

figures bench_color_100k(void)
{
    return compare_passes(100000, UPK_GL_COLOR, false);
}

figures bench_color_1m(void)
{
    return compare_passes(1000000, UPK_GL_COLOR, false);
}
