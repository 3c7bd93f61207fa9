/* The result: the hits that answer a query, from any method. */
#ifndef UPK_RESULT_H
#define UPK_RESULT_H

#include <underpick/query.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The fields of a hit that a method may not know, a bit each. */
typedef enum upk_field {
    UPK_FIELD_PIXEL = 1 << 0,
    UPK_FIELD_POSITION = 1 << 1,
    UPK_FIELD_DISTANCE = 1 << 2,
    UPK_FIELD_NORMAL = 1 << 3,
    UPK_FIELD_PRIMITIVE = 1 << 4,
    UPK_FIELD_BARYCENTRIC = 1 << 5,
    UPK_FIELD_UV = 1 << 6,
    UPK_FIELD_CELL = 1 << 7,
    UPK_FIELD_INSTANCE = 1 << 8,
    UPK_FIELD_VERTICES = 1 << 9
} upk_field;

typedef struct upk_ivec2 {
    int x, y;
} upk_ivec2;

/* One thing that was found. For a point or a ray the fields describe its best-ranked place, and for
 * an area any one place where the area found it. */
typedef struct upk_hit {
    upk_id id;
    int priority;
    /* How far the aim was off, in window units from the query's point to the pixel's centre. It is
     * 0 for a direct hit, and for areas and rays. */
    double offset;

    /* Sets of upk_field. A field in neither set is absent, and zero. */
    uint32_t exact, estimated;

    upk_ivec2 pixel;      /* of the framebuffer, from the top left */
    upk_vec3 position;    /* in the world */
    double distance;      /* from the eye, an orthographic camera's plane, or a ray's origin */
    upk_vec3 normal;      /* of the geometry: a unit vector that faces the viewer */
    uint32_t primitive;   /* the triangle, line or point in its mesh or draw; a sprite's index */
    upk_vec2 barycentric; /* the weights of the primitive's second and third vertices */
    upk_vec2 uv;          /* texture coordinates; the place within a sprite or a cell, 0 to 1 */
    upk_ivec2 cell;       /* of a grid or a heightfield */
    uint64_t instance;    /* the upk_instance, in a scene */

    /* Of the vertex or the edge that a point found or snapped to: the one vertex twice, or the
     * edge's two, the lesser first. */
    uint32_t vertices[2];
    upk_snap_kind snap; /* what was snapped to; else 0 */
    bool exit;          /* a crossing is through a back face, and so out of a closed shape */
} upk_hit;

/* The elements that were found in one instance, or on a GPU in one thing. */
typedef struct upk_elements {
    upk_id id;
    uint64_t instance; /* the upk_instance, or 0 */
    /* In rising order. A vertex is its index in the geometry, and a face is a hit's `primitive`. An
     * edge is two numbers: its vertices, the lesser first. */
    const uint32_t *numbers;
    size_t count; /* of elements; never 0 */
} upk_elements;

/* Names a GPU query from its request to its end. Never 0. */
typedef uint64_t upk_ticket;

typedef enum upk_outcome {
    UPK_OUTCOME_ANSWERED = 1, /* the hits are the answer, and a miss has none */
    UPK_OUTCOME_SUPERSEDED,   /* a newer hover took this one's place before it was drawn */
    UPK_OUTCOME_CANCELLED,
    UPK_OUTCOME_LOST /* there is no answer, and `cause` says why */
} upk_outcome;

/* How a query ended. */
typedef struct upk_ending {
    upk_ticket ticket; /* 0 for an answer that was given at once */
    upk_outcome outcome;
    upk_status cause;
    uint32_t age; /* frames since the pixels were drawn */
    bool hover;   /* it came from upk_queue_hover or upk_queue_peek */
    bool stale;   /* a thing was found that has since been forgotten; it is not among the hits */
} upk_ending;

/* Holds one answer at a time, and the working memory of a pick, so each thread that picks needs its
 * own. Reuse it: once it has grown, picks allocate nothing. Pointers into it last until it is next
 * written. */
typedef struct upk_result upk_result;

UPK_API upk_status upk_result_create(const upk_allocator *allocator, upk_result **result);
UPK_API void upk_result_destroy(upk_result *result);

/* How many things were found. */
UPK_API size_t upk_result_count(const upk_result *result);

/* The hit of that rank, or NULL past the last, so that hit 0 is NULL on a miss. No id comes twice.
 * The order is total: higher priority, then smaller offset, then nearer the viewer, then smaller
 * id. Areas go by priority and id alone. With UPK_FIND_IDS they have no hits. */
UPK_API const upk_hit *upk_result_hit(const upk_result *result, size_t rank);

/* The id of the best hit, or UPK_NONE if there is no hit. */
UPK_API upk_id upk_result_id(const upk_result *result);

/* The ids of all that was found, in the order of the hits, as upk_selection_apply takes them. */
UPK_API const upk_id *upk_result_ids(const upk_result *result);

/* The elements of one instance after another, in the order of the hits, and NULL past the last. A
 * point has one element at most: that of its best hit. */
UPK_API const upk_elements *upk_result_elements(const upk_result *result, size_t index);

/* For UPK_FIND_CROSSINGS: each place where the line passes through the surface of a thing that is a
 * hit, from front to back, and NULL past the last. Culled faces count too. A custom shape gives
 * only its first. */
UPK_API const upk_hit *upk_result_crossing(const upk_result *result, size_t index);

/* The blocker that stopped a point or a ray, with its position and normal, or NULL. */
UPK_API const upk_hit *upk_result_blocker(const upk_result *result);

/* Never NULL. A pick that fails leaves no hits, and ends as UPK_OUTCOME_LOST with its status. */
UPK_API const upk_ending *upk_result_ending(const upk_result *result);

/* Puts another method's answer to the same query behind this one, as a scene lies behind its user
 * interface. Call it again for each further layer, from front to back.
 *
 * If a point or a ray met anything directly in front, a blocker too, all of `back` is hidden.
 * Otherwise, and for `through` and for areas, the hits of both are ranked and cut together, with
 * the front's counting as nearer. A hit keeps its elements and crossings. The ending has the ticket
 * of whichever had one, and of the answers that show, the greater age and any staleness. If one
 * that would show is no answer, the result ends as that one did, and its cause is returned. */
UPK_API upk_status upk_result_merge(upk_result *result, const upk_query *query,
                                    const upk_result *back);

#ifdef __cplusplus
}
#endif

#endif
