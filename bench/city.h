/* The scene of the GPU rows: a field of instanced cubes at 1080p, with ids from 1. */
#ifndef BENCH_CITY_H
#define BENCH_CITY_H

#include "bench/bench.h"
#include "common/gl.h"

#include <underpick/gl.h>

enum {
    CITY_WIDTH = 1920,
    CITY_HEIGHT = 1080
};

typedef struct city_instance {
    float sphere[4];
    uint32_t id;
} city_instance;

typedef struct city {
    uint32_t count;
    float (*spheres)[4];
    uint32_t *kept;
    city_instance *few;
    float to_eye[16], projection[16], view_projection[16];
    upk_view view;
    upk_gl_source source;
    GLuint frame_program, pass_program, all_array, few_array, few_buffer;
    upk_gl_method method;
    bool resets_state;
    upk_gl *gl;
    upk_queue *queue;
    upk_result *result;
    upk_scene *bounds; /* if set, passes are culled with this and not by a scan */
} city;

/* A cube's triangles. Bits 0, 1 and 2 of a corner's number are its x, y and z. */
extern const uint16_t city_faces[36];

/* Makes the cubes, the camera and the result, with no call to a graphics API. */
void city_lay_out(city *it, uint32_t count, upk_clip clip);

/* With `id_colors` a frame is only id colours and depth; else it is shaded, beside an id
 * attachment. `desc` needs no loader. */
void city_open(city *it, const char *driver, uint32_t count, upk_gl_desc desc, bool id_colors);

/* Puts the cubes' spheres in a scene, as a program whose things stand still can. */
void city_index(city *it);

/* Clears the 1080p target and draws every cube. */
void city_draw_frame(const city *it);

/* Our part of a frame, after the request: the capture, or the culling and drawing of each pass. */
void city_run_picker(city *it);

/* The id of the result's best hit, or 0. */
uint32_t city_answer(const city *it);

/* Where the pointer is in a frame. */
upk_vec2 city_pointer(int frame);

/* glReadPixels of the frame's id at the pointer, to memory or to the bound pack buffer. */
void city_read(const city *it, upk_vec2 at, void *to);

/* One way to pick at the pointer: it runs a whole frame, and gives the id and the seconds that it
 * spent in picking calls. */
typedef double city_pick(void *renderer, upk_vec2 at, uint32_t *id);

/* Runs so many frames each way, after a few to warm up, and requires the same answers. Gives the
 * 95th percentiles. */
figures city_compare_picks(void *renderer, city_pick *ours, city_pick *peer, int frames);

#endif
