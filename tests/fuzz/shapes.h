/* The geometry of fuzz_scene: descriptors, changes to what they borrow, and where that puts each
 * vertex. */
#ifndef TESTS_FUZZ_SHAPES_H
#define TESTS_FUZZ_SHAPES_H

#include "fuzz.h"

enum {
    MOST_VERTICES = 24, /* of a mesh that is read from the input number by number */
    MOST_BONES = 5,
    MOST_INFLUENCES = 17,
    MOST_MORPHS = 2,
    MOST_LOANS = 8
};

typedef struct shape {
    upk_geometry handle;
    bool added;
    upk_geometry_desc desc; /* a heightfield's has its `vertex_count` too */
    upk_skin skin;
    upk_heightfield field;

    /* Each array is allocated at just its size, so that a sanitizer sees one byte too many. */
    void *loans[MOST_LOANS];
    int loan_count;
    float *positions, *heights;
    uint16_t *heights_16;
    uint8_t *holes;
    const float *targets[MOST_MORPHS];
} shape;

/* Tries to add a new one in the place of one that is not in the scene. */
void shape_add(upk_scene *scene, shape *it);
void shape_free(shape *it);

/* Moves some vertices and refits. If that is refused, they are put back. */
upk_status shape_deform(upk_scene *scene, shape *it);

/* Whether a primitive has it. Only those vertices are sure to be sound. */
bool shape_uses(const shape *it, uint32_t vertex);

/* In the instance's space. `size` is at least that of each term that was added to make it. */
upk_vec3 shape_vertex(const shape *it, const upk_pose *pose, uint32_t vertex, double *size);

/* Mostly 0, for packed. Others are too short, out of line, or leave a gap. */
size_t fuzz_stride(size_t count, size_t number_size);
bool is_good_stride(size_t stride, size_t count, size_t number_size);

/* Zeros, for so many entries of `size` bytes at that stride. The caller frees them. */
void *make_strided(size_t count, size_t stride, size_t size);

/* The numbers of an array that has `count` in each entry. */
#define STRIDED(array, stride, count, entry)                                                       \
    ((array) + (size_t)(entry) * ((stride) ? (stride) / sizeof *(array) : (size_t)(count)))

upk_vec3 apply_matrix(const float *matrix, upk_vec3 point);
double size_of(upk_vec3 point);

#endif
