/* What the tests of the conformance suite share. */
#ifndef TESTS_CONFORMANCE_SUITE_H
#define TESTS_CONFORMANCE_SUITE_H

#include "tests/conformance/rig.h"

extern rig_facts rig;
extern drawing screen;
extern upk_result *answer;
extern const upk_query middle, everything;

/* Runs a block once for each way of picking, with a new picker and an empty `screen`. The arguments
 * are fields of a rig_desc. */
#define EACH_WAY(...)                                                                              \
    for (rig_desc desc = {.way = 0, __VA_ARGS__}; open_way(&desc); rig_close(), desc.way++)

bool open_way(const rig_desc *desc);

/* Makes these the screen's quads. */
#define SHOW(...) show((const quad[]){__VA_ARGS__}, COUNT_OF(((const quad[]){__VA_ARGS__})))
void show(const quad *quads, size_t count);

/* Gives the screen an orthographic camera with a pixel for each world unit, and z within 100. */
void look_straight(void);

/* A quad on one pixel of that camera. */
quad pixel(upk_id id, int x, int y);

/* Requests, and has the pixels drawn, but leaves them in flight. */
upk_ticket launch(upk_query query);

/* Runs frames until a ticket ends. These three return `answer`. */
const upk_result *land(void);
const upk_result *ask(upk_query query);
const upk_result *click(double x, double y);

/* The best hit has a position if the way gives them, and then this z. */
void assert_z(double z, double tolerance);

/* Each runs a file's tests, and returns how many failed. */
int run_shape_tests(void);
int run_depth_tests(void);
int run_state_tests(void);
int run_frame_tests(void);
int run_ray_tests(void);
int run_large_tests(void);

#endif
