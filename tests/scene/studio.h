/* Seeded scenes for an editor, and their elements by testing every place against every triangle. */
#ifndef TESTS_SCENE_STUDIO_H
#define TESTS_SCENE_STUDIO_H

#include "tests/scene/jumble.h"

enum {
    STUDIO_WIDTH = 200,
    STUDIO_HEIGHT = 120,
    STUDIO_PIECES = 14,
    MOST_VERTICES = 300,
    MOST_PRIMITIVES = 100
};

/* An instance, as the reference knows it. */
typedef struct piece {
    upk_id id;
    upk_instance handle;
    int corners, vertex_count, primitive_count;
    upk_vec3 vertices[MOST_VERTICES]; /* in the world, about the view's origin */
    uint32_t indices[4 * MOST_PRIMITIVES];
    bool holed, clipped;
} piece;

typedef struct studio {
    piece pieces[STUDIO_PIECES];
    float positions[STUDIO_PIECES][MOST_VERTICES][3];
    matrix to_eye, projection;
    upk_view view;
    upk_clip_plane plane; /* about the view's origin */
} studio;

/* Fills a new `scene` with closed meshes, sheets with flat and bent parts, boxes, lines and points,
 * which pass through each other. Some share no vertex, are cut out, are clipped, or only hide. */
const studio *studio_make(uint64_t seed, upk_vec3 origin);

upk_vec3 between(upk_vec3 a, upk_vec3 b, double weight);
upk_vec3 corner_of(const piece *it, int primitive, int corner);
upk_vec3 centre_of(const piece *it, int primitive);
upk_vec2 on_screen(upk_vec3 point);

/* Whether a place on a piece is in the query's exact shape, between the planes, and unless the
 * query sees through, not hidden. */
bool place_counts(const upk_query *query, const piece *it, upk_vec3 point);

/* Where a pixel's line of sight meets a face. False if it does not, or only where it is cut out. */
bool face_covers(const piece *it, int primitive, int x, int y, upk_vec3 *point);

/* Whether nothing is in front of a place. */
bool is_in_view(upk_vec3 point);

/* Whether the faces along an edge bend there by more than so many degrees, or end there. */
bool is_crease(const piece *it, upk_vec3 a, upk_vec3 b, double degrees);

#endif
