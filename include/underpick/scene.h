/* Ray casting: picks among 3D instances on the CPU, at once, with no graphics API.
 *
 * Add geometry, add instances of it, and commit. After a commit any number of threads may pick at
 * once, each with a result of its own, until the scene is next changed. */
#ifndef UPK_SCENE_H
#define UPK_SCENE_H

#include <underpick/masks.h>
#include <underpick/result.h>

#ifdef __cplusplus
extern "C" {
#endif

#define UPK_MAX_CLIP_PLANES 8

typedef struct upk_scene upk_scene;

/* Handles. Each is checked when it is used, so neither passes for the other, and is stale once what
 * it names is removed. Never 0. Another scene's is refused too, though only as a best effort: they
 * are salted with the scene's address, which a later scene may be given again. */
typedef uint64_t upk_geometry;
typedef uint64_t upk_instance;

/* Lines and points have no thickness in the world, so only screen queries and beams find them. */
typedef enum upk_geometry_type {
    UPK_GEOMETRY_TRIANGLES = 0,
    UPK_GEOMETRY_LINES, /* pairs of vertices */
    UPK_GEOMETRY_POINTS,
    /* From -half_size to half_size. Bits 0, 1 and 2 of a vertex's number say whether its x, y and z
     * are positive. Faces 0 to 5 look along -x, x, -y, y, -z and z. */
    UPK_GEOMETRY_BOX,
    UPK_GEOMETRY_SPHERE,  /* of `radius` */
    UPK_GEOMETRY_CAPSULE, /* all within `radius` of the line from y = -half_size.y to half_size.y */
    UPK_GEOMETRY_PLANE,   /* y = 0, without end; its front faces +y */
    UPK_GEOMETRY_CUSTOM   /* what `intersect` finds, between -half_size and half_size */
} upk_geometry_type;

typedef enum upk_wrap {
    UPK_WRAP_REPEAT = 0,
    UPK_WRAP_CLAMP,
    UPK_WRAP_MIRROR
} upk_wrap;

/* What a custom shape is asked. Both rays have the same parameter: the distance in the world. */
typedef struct upk_custom_ray {
    upk_id id;
    upk_ray world; /* with a unit direction, and a range above 0 */
    upk_ray local; /* in the geometry's own space; all zero if the instance is flattened */
    double radius; /* of a beam, in world units */
} upk_custom_ray;

/* All that a descriptor points to is borrowed until the geometry is removed. */
typedef struct upk_geometry_desc {
    upk_geometry_type type;

    const float *positions; /* x, y, z */
    size_t position_stride; /* in bytes; default: packed */
    size_t vertex_count;
    const uint32_t *indices; /* with neither of these, the vertices are taken in order */
    const uint16_t *indices_16;
    size_t index_count; /* without indices, 0 or `vertex_count` */
    const float *uvs;   /* for hits and for `mask`; (0, 0) is the mask's top left */
    size_t uv_stride;
    uint32_t first_primitive; /* the number that hits give the first, where a mesh is in parts */

    /* Cut-outs in triangles: a place counts only if it passes both of these that are given. Beams
     * meet the whole triangle. `keep` counts primitives from 0. */
    upk_mask mask;
    upk_wrap wrap_u, wrap_v;
    bool (*keep)(void *user, uint32_t primitive, upk_vec2 barycentric);

    /* Front faces wind anticlockwise, in the geometry's own space, so mirroring an instance does
     * not turn it inside out. */
    bool cull_back_faces;
    /* Of lines, which are as wide at any angle and have round ends, and of square points. In
     * pixels; default 1. */
    float width;

    upk_vec3 half_size;
    double radius;
    /* Returns whether the ray meets the shape within its range. If so it sets `distance`, and may
     * set `normal`, in the world. The same ray must get the same answer, on any thread. */
    bool (*intersect)(void *user, const upk_custom_ray *ray, double *distance, upk_vec3 *normal);
    void *user;

    bool width_in_window_units; /* like a query's radius, so that it follows the display's scale */
    /* Of points alone: they shrink with distance, down to one pixel. No transform scales them. */
    bool width_in_world;
    bool cull_front_faces; /* as to look into a room from outside */
} upk_geometry_desc;

/* What lies within its vertices' float rounding of the nearest hit *ties* with it. So do lines and
 * points that lie on a surface, across their whole width. A tie goes to a decal, then to points,
 * lines and surfaces in that order, then to the smaller id. */
typedef enum upk_stacking {
    UPK_STACKING_NORMAL = 0,
    UPK_STACKING_DECAL, /* wins ties, as a rug does with the floor */
    UPK_STACKING_ON_TOP /* is in front of all that is not, at any depth, as a gizmo is */
} upk_stacking;

/* How an instance turns with the camera, about its `position`. */
typedef enum upk_facing {
    UPK_FACING_FIXED = 0,
    UPK_FACING_CAMERA, /* after its transform, x points right on screen, and y up: an icon */
    UPK_FACING_AXIS    /* it spins about its own y, until its x points right on screen: a tree */
} upk_facing;

/* A point p of the geometry is at transform * p + position in the world. */
typedef struct upk_instance_desc {
    upk_geometry geometry;
    upk_id id;       /* which also gives its role; parts share their owner's */
    uint32_t layers; /* for a query to filter by, a bit each; default: the first */
    /* 16 floats, column-major, of any affine transform: it may mirror, shear or flatten. It is
     * copied. Default: the identity. */
    const float *transform;
    upk_vec3 position; /* exact however far it is from the origin */
    bool unclipped;    /* the scene's clip planes leave it whole, as for a gizmo */
    upk_stacking stacking;

    /* Each pick works these two out for its own view, so one scene serves several. Put the place in
     * `position`, since all of the transform turns and scales about that. Rays in the world pass
     * such an instance by. */
    upk_facing facing;
    bool screen_sized; /* transform * p is in window units, at the depth of `position` */
} upk_instance_desc;

/* New places for instances. Either array may be NULL, which keeps that part as it is. */
typedef struct upk_move {
    const upk_instance *instances;
    size_t count;
    const upk_vec3 *positions;
    const float *transforms;
    size_t position_stride, transform_stride; /* in bytes; default: packed */
} upk_move;

/* Keeps the side where the dot product of `normal` and (point - `at`) is not negative. */
typedef struct upk_clip_plane {
    upk_vec3 at, normal;
} upk_clip_plane;

typedef struct upk_scene_desc {
    const upk_masks *masks; /* borrowed for the scene's life, and may grow meanwhile */
    upk_allocator allocator;
} upk_scene_desc;

/* `desc` may be NULL. */
UPK_API upk_status upk_scene_create(const upk_scene_desc *desc, upk_scene **scene);
UPK_API void upk_scene_destroy(upk_scene *scene);

/* Checks the data and builds its BVH, which for a large mesh takes about 9 bytes a primitive. Only
 * the vertices that the indices name need to be finite. */
UPK_API upk_status upk_scene_add_geometry(upk_scene *scene, const upk_geometry_desc *desc,
                                          upk_geometry *geometry);

/* Says that a mesh's vertices have moved, as by skinning or morphing, and fits its tree to them
 * without allocating. `positions` is where they now are, at the same stride; NULL if at the same
 * address. */
UPK_API upk_status upk_scene_refit(upk_scene *scene, upk_geometry geometry, const float *positions);

/* Changes the `width` of lines or points, in the units that their descriptor chose. UPK_BAD_SIZE
 * for any other geometry. */
UPK_API upk_status upk_scene_set_width(upk_scene *scene, upk_geometry geometry, float width);

/* UPK_IN_USE while it has instances. */
UPK_API upk_status upk_scene_remove_geometry(upk_scene *scene, upk_geometry geometry);

/* These three act on all of a batch or on none of it. `instances` may be NULL when adding. */
UPK_API upk_status upk_scene_add_instances(upk_scene *scene, const upk_instance_desc *descs,
                                           size_t count, upk_instance *instances);
UPK_API upk_status upk_scene_move_instances(upk_scene *scene, const upk_move *move);
UPK_API upk_status upk_scene_remove_instances(upk_scene *scene, const upk_instance *instances,
                                              size_t count);

/* Which entry of an array, from 0, made the latest of these calls fail: the vertex for
 * UPK_BAD_VERTEX, the place in the indices for UPK_BAD_INDEX, or the entry of a batch of instances.
 * SIZE_MAX if that call succeeded, or if no one entry was the cause. The calls are those that add
 * or refit geometry, and that add, move, clip or remove instances. */
UPK_API size_t upk_scene_bad_entry(const upk_scene *scene);

/* Changes an instance's id, and so perhaps its role. */
UPK_API upk_status upk_scene_set_id(upk_scene *scene, upk_instance instance, upk_id id);

/* 0 means the first layer, as in a descriptor. */
UPK_API upk_status upk_scene_set_layers(upk_scene *scene, upk_instance instance, uint32_t layers);

/* Replaces the planes that cut the scene open. Beams are UPK_UNSUPPORTED while there are any. */
UPK_API upk_status upk_scene_set_clip_planes(upk_scene *scene, const upk_clip_plane *planes,
                                             size_t count);

/* Replaces the planes that cut only these instances, besides any of the scene's. They are copied.
 * With none, the instances are whole again. Beams are UPK_UNSUPPORTED while any instance has some.
 */
UPK_API upk_status upk_scene_clip_instances(upk_scene *scene, const upk_instance *instances,
                                            size_t count, const upk_clip_plane *planes,
                                            size_t plane_count);

/* Makes the changes so far pickable; until then picks return UPK_NOT_COMMITTED. It takes time for
 * what changed. Beyond that it spends up to a millisecond or two on mending the index of instances,
 * if that needs it, so call it in every frame, even when nothing has changed. */
UPK_API upk_status upk_scene_commit(upk_scene *scene);

/* Commits, and builds the whole index at once. In a frame in which many instances move, picks scan
 * their bounds instead of using the index, so this pays if hundreds of picks follow. */
UPK_API upk_status upk_scene_index(upk_scene *scene);

/* Answers any query. `view` needs a projection, and may be NULL for UPK_SHAPE_RAY. A beam is a ball
 * that travels along the ray: its hit's distance is how far the ball got, and its position is where
 * the ball touched.
 *
 * Meshes and boxes have elements; other shapes only hide them. UPK_NO_ELEMENTS if nothing in the
 * scene has the kind that is asked for, or no part of the query's `only`. */
UPK_API upk_status upk_scene_pick(const upk_scene *scene, const upk_view *view,
                                  const upk_query *query, upk_result *result);

/* Casts many rays, each as `query` with that ray would be; `query` may be NULL. hits[i] is ray i's
 * best hit, or its blocker, or has the id UPK_NONE. `result` is only working memory. */
UPK_API upk_status upk_scene_cast(const upk_scene *scene, const upk_query *query,
                                  const upk_ray *rays, size_t count, upk_hit *hits,
                                  upk_result *result);

/* A corner or an edge of a hit's primitive. */
typedef struct upk_snap {
    int vertex_count;     /* 1 for a vertex, 2 for an edge, 0 if neither is near */
    uint32_t vertices[2]; /* their indices in the geometry */
    upk_vec3 position;    /* the vertex, or the edge's point that appears nearest */
    double offset;        /* in window units */
} upk_snap;

/* The nearest vertex of the hit primitive within the query's `radius` of its `at`, or if there is
 * none, the nearest such edge. `hit` is from this scene, of a mesh. To snap to anything that is
 * near the pointer, pick with UPK_FIND_SNAP instead. */
UPK_API upk_status upk_scene_snap(const upk_scene *scene, const upk_view *view,
                                  const upk_query *query, const upk_hit *hit, upk_snap *snap);

#ifdef __cplusplus
}
#endif

#endif
