/* A result holds the hits that answer a query. Every method fills in the same type. */
#ifndef UPK_RESULT_H
#define UPK_RESULT_H

#include <underpick/query.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Flags for the fields of a hit that not every method can provide. */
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

/* One object that was found. For a point or a ray, the fields describe the best-ranked place on the
 * object. For an area, they describe any one place where the area found it. */
typedef struct upk_hit {
    upk_id id;
    int priority;
    /* The distance from the query's point to the centre of the hit's pixel, in window units. It is
     * 0 for a direct hit, and for areas and rays. */
    double offset;

    /* upk_field flags that say which fields are exact and which are estimates. A field in neither
     * is unknown, and is zero. */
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

    /* The vertex or edge that a point query found or snapped to. A vertex's index is given twice.
     * An edge is its two vertices, the smaller index first. */
    uint32_t vertices[2];
    upk_snap_kind snap; /* the kind of place that was snapped to, or 0 */
    bool exit;          /* for a crossing: it is a back face, so the ray leaves the shape */
} upk_hit;

/* The vertices, edges or faces that were found in one instance, or with a GPU method in one
 * object. */
typedef struct upk_elements {
    upk_id id;
    uint64_t instance; /* the upk_instance, or 0 */
    /* In ascending order. A vertex is its index in the geometry, and a face is numbered like a
     * hit's `primitive`. An edge takes two numbers: its vertices, the smaller first. */
    const uint32_t *numbers;
    size_t count; /* of elements, so for edges `numbers` is twice as long; never 0 */
} upk_elements;

/* Identifies a GPU query from when it is queued until it *ends*, with an answer or without. Never
 * 0. */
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
    bool hover;   /* it came from a hover, or from upk_queue_peek */
    bool stale;   /* an object was left out of the hits because of upk_queue_forget */
} upk_ending;

/* Holds one answer at a time, and also a pick's working memory, so each thread that picks needs its
 * own. Reuse it: once it has grown, picks allocate nothing. It owns everything that its accessors
 * return, which stays valid until it is next written. */
typedef struct upk_result upk_result;

/* `allocator` may be NULL. */
UPK_API upk_status upk_result_create(const upk_allocator *allocator, upk_result **result);
UPK_API void upk_result_destroy(upk_result *result);

/* The number of objects found. */
UPK_API size_t upk_result_count(const upk_result *result);

/* The hit at that rank, from 0, or NULL past the last one. So rank 0 is NULL on a miss. No id
 * appears twice. Hits are sorted by higher priority, then smaller offset, then nearer to the
 * viewer, then smaller id. An area's hits are sorted by priority and id alone, and an area with
 * UPK_FIND_IDS has only ids and no hits. */
UPK_API const upk_hit *upk_result_hit(const upk_result *result, size_t rank);

/* The id of the best hit, or UPK_NONE if there is no hit. */
UPK_API upk_id upk_result_id(const upk_result *result);

/* An array of upk_result_count ids, in the order of the hits. It can be passed straight to
 * upk_selection_apply. */
UPK_API const upk_id *upk_result_ids(const upk_result *result);

/* The elements found, grouped by instance in the order of the hits. `index` counts groups from 0,
 * and NULL is returned past the last. A point query finds at most one element, on its best hit. */
UPK_API const upk_elements *upk_result_elements(const upk_result *result, size_t index);

/* For UPK_FIND_CROSSINGS: each place where the ray passes through the surface of an object that is
 * among the hits, from front to back. NULL past the last. Culled faces count too. A custom shape
 * gives only its first crossing. */
UPK_API const upk_hit *upk_result_crossing(const upk_result *result, size_t index);

/* The blocker that stopped a point or a ray, with its position and normal, or NULL. */
UPK_API const upk_hit *upk_result_blocker(const upk_result *result);

/* How the query ended. Never NULL. A pick that fails leaves no hits, and ends as UPK_OUTCOME_LOST
 * with its status as the cause. */
UPK_API const upk_ending *upk_result_ending(const upk_result *result);

/* Merges two methods' answers to the same query, with `back` behind `result`, as a 3D scene lies
 * behind its user interface. Call it again for each further layer, from front to back.
 *
 * If a point or a ray hit anything directly in `result`, even a blocker, all of `back` is hidden.
 * Otherwise, and always for areas and with `through`, the hits of both are ranked and limited
 * together, and those of `result` count as nearer. Each hit keeps its elements and crossings.
 *
 * The merged ending has the ticket of whichever result had one. Of the results that are not hidden,
 * it takes the greater age, and is stale if either is. If one that is not hidden has no answer, the
 * merged result ends in the same way, and its cause is returned. */
UPK_API upk_status upk_result_merge(upk_result *result, const upk_query *query,
                                    const upk_result *back);

#ifdef __cplusplus
}
#endif

#endif
