#include "tests/scene/steps.h"

void check_at_most(double value, double most, const char *what, const char *file, int line)
{
    if (getenv("UPK_SHOW_WORK"))
        print_message("%s:%d: %s is %.1f, of at most %.1f\n", file, line, what, value, most);
    if (!(value <= most)) {
        print_error("%s is %.1f, which is over %.1f\n", what, value, most);
        _fail(file, line);
    }
}

double steps_of_pick(const upk_view *view, upk_query query)
{
    take_work();
    assert_ok(upk_scene_pick(scene, view, &query, result));
    return (double)take_steps();
}

double steps_of_picks(const upk_view *view, upk_query query, int count)
{
    uint64_t seed = 7;
    double steps = 0;
    int hits = 0;
    for (int i = 0; i < count; i++) {
        query.at = (upk_vec2){random_below(&seed, view->width) + 0.5,
                              random_below(&seed, view->height) + 0.5};
        steps += steps_of_pick(view, query);
        hits += upk_result_count(result) > 0;
    }
    assert_true(hits > count / 20);
    return steps / count;
}
