/* A query says where to pick and what to look for. Every method takes the same struct. */
#ifndef UPK_QUERY_H
#define UPK_QUERY_H

#include <underpick/selection.h>
#include <underpick/view.h>

#ifdef __cplusplus
extern "C" {
#endif

#define UPK_MAX_LASSO_POINTS 65536

/* Rectangles, lassos and brushes are called *areas*. An area contains a pixel if it contains the
 * pixel's centre. Its left and top edges count as inside, and its right and bottom edges do not. It
 * may extend off screen. */
typedef enum upk_shape {
    UPK_SHAPE_POINT = 0, /* the pixel under `at`, and any whose centre is within `radius` */
    UPK_SHAPE_RECT,      /* between the opposite corners `at` and `to` */
    UPK_SHAPE_LASSO,     /* the polygon `points`, closed and filled even-odd */
    UPK_SHAPE_RAY,       /* `ray`, in world space; with a `radius`, a swept sphere or *beam* */
    UPK_SHAPE_BRUSH      /* the disc of `radius` around `at` */
} upk_shape;

/* What a query looks for. Scenes support all of these. Other methods support THINGS and IDS. A GPU
 * also supports FACES, for faces that cover a pixel, if its pixels record primitive numbers. */
typedef enum upk_find {
    UPK_FIND_THINGS = 0, /* objects, with one hit each */
    UPK_FIND_IDS,        /* the same, but an area fills only upk_result_ids, in any order */

    /* Vertices, edges and faces are *elements*, and are read with upk_result_elements. An area
     * finds all that it contains, and a point finds the nearest one. Each is tested at its own
     * exact position, so none is missed for being smaller than a pixel. The hits are the objects
     * that the elements belong to. */
    UPK_FIND_VERTICES, /* also the points of a cloud */
    UPK_FIND_EDGES,    /* edges of which any part is within the query */
    UPK_FIND_FACES,    /* faces whose centre is within it, or that cover one of its pixels */

    UPK_FIND_SNAP,     /* for a point: the place to snap to, of the kinds in `snaps` */
    UPK_FIND_CROSSINGS /* for a ray or a point, with no radius: see upk_result_crossing */
} upk_find;

/* Flags for the kinds of place to snap to. They are tried in this order. The first kind that has a
 * place within the radius wins, and among its places the nearest on screen. */
typedef enum upk_snap_kind {
    UPK_SNAP_VERTEX = 1 << 0,
    UPK_SNAP_MIDPOINT = 1 << 1, /* the midpoint of an edge */
    UPK_SNAP_EDGE = 1 << 2,     /* anywhere along an edge */
    UPK_SNAP_CENTRE = 1 << 3,   /* the centre of a triangle, or of a side of a box */
    UPK_SNAP_SURFACE = 1 << 4   /* wherever an ordinary pick hits */
} upk_snap_kind;

/* A method that cannot answer a query exactly as asked returns UPK_UNSUPPORTED. A point query with
 * `to`, `points` or `ray` set returns UPK_WRONG_SHAPE, since its `shape` was probably forgotten. */
typedef struct upk_query {
    upk_shape shape;
    upk_vec2 at, to; /* window units */
    double radius;   /* window units for a point or a brush, world units for a ray */
    const upk_vec2 *points;
    size_t point_count;
    upk_ray ray;

    bool through; /* also find hidden objects, even behind blockers; default: only visible ones */
    bool inside;  /* areas: only objects that are wholly inside; default: all that touch */
    bool tiny;    /* areas with `through`: also objects too small to cover a pixel's centre */
    bool any;     /* rays: stop at the first object or blocker found, even if not the nearest */

    /* Objects that these two exclude are neither found nor hide anything. With a GPU method, the
     * application must leave them out of its drawing. */
    uint32_t layers; /* a bit mask: only objects on one of these layers; default: all */
    upk_id ignore;   /* an object to skip, such as the shooter or what is being dragged */

    /* Ranks objects by how likely the user is to mean them: higher comes first. Without it, all
     * have priority 0. It is called once for each id found, when the answer is computed, so for a
     * GPU query `user` must stay valid until the ticket ends. It must not call into the scene,
     * queue or other method that is answering. */
    int (*priority)(void *user, upk_id id);
    void *user;
    bool top_priority; /* keep only the hits that share the highest priority found */
    size_t max_hits;   /* keep only this many of the best hits; default: all */

    /* An object's *role* is whether it can be picked, only hides, or is ignored. These three change
     * roles for this query alone. With a GPU method the application's drawing applies them, with
     * upk_query_role. */
    const upk_selection *ignored; /* like `ignore`, for a whole set; a queue copies it */
    uint32_t blocker_layers;      /* objects on these layers are blockers, despite `layers` */
    upk_id only;                  /* every other object is a blocker, as when editing one mesh */

    upk_find find;

    /* Each of these two flags has no effect on other shapes, so it is safe to set on all of a
     * pointer's questions. `centres` cannot be combined with `inside`. */
    bool centres;   /* areas: only objects, edges or faces whose centre is inside */
    bool frontmost; /* a point with a radius: rank by depth first, and only then by offset */

    uint32_t snaps; /* for UPK_FIND_SNAP: upk_snap_kind flags */
    /* For snapping, an edge between faces counts only if the surface bends there by more than this
     * many degrees; default 1. A negative value makes every edge count. */
    double crease;
} upk_query;

/* The id to draw an object with in a GPU pass for this query: its own id, UPK_BLOCKER if it only
 * hides, or UPK_NONE if it should not be drawn. With `through` nothing hides, so blockers get
 * UPK_NONE. `layers` is the object's bit mask, in which 0 means the first layer. */
UPK_API upk_id upk_query_role(const upk_query *query, upk_id id, uint32_t layers);

#ifdef __cplusplus
}
#endif

#endif
