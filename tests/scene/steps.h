/* The work that picks in `scene` take. */
#ifndef TESTS_SCENE_STEPS_H
#define TESTS_SCENE_STEPS_H

#include "tests/scene/worlds.h"
#include "tests/support/work.h"

/* Fails with both numbers if the first is more than the second. */
#define assert_at_most(value, most) check_at_most((double)(value), most, #value, __FILE__, __LINE__)
void check_at_most(double value, double most, const char *what, const char *file, int line);

/* The mean steps of such a query, at places all over the view. Some of them must hit. */
double steps_of_picks(const upk_view *view, upk_query query, int count);

/* Of one query. */
double steps_of_pick(const upk_view *view, upk_query query);

#endif
