/* Large scenes, and views of them. They go into jumble.h's `scene`. */
#ifndef TESTS_SCENE_WORLDS_H
#define TESTS_SCENE_WORLDS_H

#include "tests/scene/jumble.h"

/* Replaces `scene` with an empty one. */
void start_again(void);

/* 640 by 360, about the eye. There is one such view at a time. */
upk_view view_from(upk_vec3 eye, upk_vec3 target);

/* Triangles without indices. They last until the next is started. */
typedef struct soup {
    float (*corners)[3];
    size_t count;
} soup;

soup start_soup(void);
void soup_add(soup *it, upk_vec3 a, upk_vec3 b, upk_vec3 c);
void soup_add_ball(soup *it, upk_vec3 centre, int rings);
void soup_add_box(soup *it, upk_vec3 centre, upk_vec3 size);
upk_geometry add_soup(soup it);

/* A mesh with sides of 1. */
upk_geometry add_cube(void);

/* Without a commit. */
upk_instance put(upk_geometry geometry, upk_id id, upk_vec3 size, upk_vec3 position);

/* So many cubes on a square field that starts at `corner`, with ids from 1. `handles` may be NULL.
 */
upk_vec3 place_in_town(uint64_t *seed, upk_vec3 corner, double span);
void put_town(upk_geometry cube, int count, double size, upk_vec3 corner, double span,
              upk_instance *handles);
upk_view view_of_town(upk_vec3 corner, double span);

#endif
