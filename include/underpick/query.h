/* The query: one question, in the same words for every method. */
#ifndef UPK_QUERY_H
#define UPK_QUERY_H

#include <underpick/selection.h>
#include <underpick/view.h>

#ifdef __cplusplus
extern "C" {
#endif

#define UPK_MAX_LASSO_POINTS 65536

/* Rectangles, lassos and brushes are the *areas*. An area holds the pixels whose centres it holds,
 * with its left and top edges and without its right and bottom ones. It may reach off screen. */
typedef enum upk_shape {
    UPK_SHAPE_POINT = 0, /* the pixel under `at`, and those with centres within `radius` of it */
    UPK_SHAPE_RECT,      /* between the opposite corners `at` and `to` */
    UPK_SHAPE_LASSO,     /* the polygon `points`, closed and filled even-odd */
    UPK_SHAPE_RAY,       /* `ray`, in the world; with a `radius`, a beam */
    UPK_SHAPE_BRUSH      /* the disc of `radius` around `at` */
} upk_shape;

/* What a query is after. Scenes find all of these. The other methods find things and ids, and a GPU
 * also finds the faces that cover a pixel, if its pixels have primitives. */
typedef enum upk_find {
    UPK_FIND_THINGS = 0, /* a hit for each */
    UPK_FIND_IDS,        /* the same, but an area gives upk_result_ids alone, in no set order */

    /* *Elements*, which upk_result_elements gives: all those in an area, or the one nearest a
     * point. Each is judged at its own exact place, so none is lost for being small. The things
     * that have them are the hits. */
    UPK_FIND_VERTICES, /* also the points of a cloud */
    UPK_FIND_EDGES,    /* of which any part is there */
    UPK_FIND_FACES,    /* whose centre is there, or which cover a pixel's centre there */

    UPK_FIND_SNAP,     /* at a point: the place to snap to, of the kinds in `snaps` */
    UPK_FIND_CROSSINGS /* along a ray or a point, with no radius: see upk_result_crossing */
} upk_find;

/* The kinds of place to snap to, a bit each. The first kind that has a place within the radius
 * wins, and of its places the nearest on screen. */
typedef enum upk_snap_kind {
    UPK_SNAP_VERTEX = 1 << 0,
    UPK_SNAP_MIDPOINT = 1 << 1, /* of an edge */
    UPK_SNAP_EDGE = 1 << 2,     /* anywhere along one */
    UPK_SNAP_CENTRE = 1 << 3,   /* of a triangle, or of a side of a box */
    UPK_SNAP_SURFACE = 1 << 4   /* whatever a plain pick finds */
} upk_snap_kind;

/* A method that cannot answer a query as it is asked returns UPK_UNSUPPORTED. A point that has the
 * fields of another shape is UPK_WRONG_SHAPE. */
typedef struct upk_query {
    upk_shape shape;
    upk_vec2 at, to; /* window units */
    double radius;   /* window units for a point or a brush, world units for a ray */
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

    /* Roles for this query alone. On a GPU the application's drawing applies them. */
    const upk_selection *ignored; /* as `ignore`, for a whole set; a queue copies it */
    uint32_t blocker_layers;      /* things on one of these only hide, whatever `layers` says */
    upk_id only;                  /* all other things only hide, as around a mesh being edited */

    upk_find find;

    /* These two flags do nothing for other shapes, so they may be set on all of a pointer's
     * questions. `centres` cannot go with `inside`. */
    bool centres;   /* areas: only things, edges or faces whose centre is inside */
    bool frontmost; /* a point with a radius: rank by depth first, and only then by offset */

    uint32_t snaps; /* a set of upk_snap_kind */
    /* For snapping, an edge between faces counts only if they bend there by more than so many
     * degrees; default 1. Negative makes every edge count. */
    double crease;
} upk_query;

/* The id that a thing has for one query: its own, UPK_BLOCKER if it only hides, or UPK_NONE if it
 * is left out. That is what a pass should draw it with. `layers` of 0 means the first layer. */
UPK_API upk_id upk_query_role(const upk_query *query, upk_id id, uint32_t layers);

#ifdef __cplusplus
}
#endif

#endif
