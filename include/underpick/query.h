/* The query: one question, in the same words for every method. */
#ifndef UPK_QUERY_H
#define UPK_QUERY_H

#include <underpick/view.h>

#ifdef __cplusplus
extern "C" {
#endif

#define UPK_MAX_LASSO_POINTS 65536

/* Rectangles and lassos are the *areas*. An area holds the pixels whose centres it holds, with its
 * left and top edges and without its right and bottom ones. It may reach off screen. */
typedef enum upk_shape {
    UPK_SHAPE_POINT = 0, /* the pixel under `at`, and those with centres within `radius` of it */
    UPK_SHAPE_RECT,      /* between the opposite corners `at` and `to` */
    UPK_SHAPE_LASSO,     /* the polygon `points`, closed and filled even-odd */
    UPK_SHAPE_RAY        /* `ray`, in the world; with a `radius`, a beam */
} upk_shape;

/* A method that cannot answer a query as it is asked returns UPK_UNSUPPORTED. A point that has the
 * fields of another shape is UPK_WRONG_SHAPE. */
typedef struct upk_query {
    upk_shape shape;
    upk_vec2 at, to; /* window units */
    double radius;   /* window units for a point, world units for a ray */
    const upk_vec2 *points;
    size_t point_count;
    upk_ray ray;

    bool through; /* hidden things too, even behind blockers; default: only what is visible */
    bool inside;  /* areas: only things that lie wholly inside; default: all that touch */
    bool tiny;    /* see-through areas: also things too small to cover a pixel's centre */
    bool any;     /* rays: the first thing or blocker found, which need not be the nearest */

    /* What these two leave out neither answers nor hides anything. On a GPU it is the application's
     * drawing that leaves it out. */
    uint32_t layers; /* only things on one of these layers, a bit each; default: all */
    upk_id ignore;   /* such as the shooter, or the thing being dragged */

    /* Ranks things by what the player is likely to mean: higher comes first; default 0. It is
     * called once for each id found, when the answer is worked out, so for a GPU query `user` must
     * live until the ticket ends. It must not call the object that is answering. */
    int (*priority)(void *user, upk_id id);
    void *user;
    bool top_priority; /* keep only the hits that share the highest priority found */
    size_t max_hits;   /* keep only the best so many; default: all */
} upk_query;

#ifdef __cplusplus
}
#endif

#endif
