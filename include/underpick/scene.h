/* Ray casting: picks among 3D instances on the CPU, at once, with no graphics API.
 *
 * Add geometry, add instances of it, and commit; do so again after any change. After a commit any
 * number of threads may pick at once, each with a result of its own, until the scene is next
 * changed. */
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
     * are positive. Faces 0 to 5 look along -x, x, -y, y, -z and z; a hit has its `primitive` only
     * where faces are asked for. */
    UPK_GEOMETRY_BOX,
    UPK_GEOMETRY_SPHERE,  /* of `radius` */
    UPK_GEOMETRY_CAPSULE, /* all within `radius` of the line from y = -half_size.y to half_size.y */
    UPK_GEOMETRY_PLANE,   /* y = 0, without end; its front faces +y */
    UPK_GEOMETRY_CUSTOM,  /* what `intersect` finds, between -half_size and half_size */
    UPK_GEOMETRY_HEIGHTFIELD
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

/* How a mesh deforms, as in glTF: the morph targets are added, and then the bones are blended.
 * Either half may be left out. Strides are in bytes from vertex to vertex; default: packed. */
typedef struct upk_skin {
    uint32_t bone_count;
    uint32_t influences;     /* joints and weights for each vertex; default 4 */
    const uint8_t *joints_8; /* one of these two */
    const uint16_t *joints_16;
    size_t joint_stride;
    /* One of these three. A vertex's are scaled to a sum of 1; if all are 0, no bone moves it. */
    const float *weights;
    const uint8_t *weights_8;
    const uint16_t *weights_16;
    size_t weight_stride;

    const float *const *morph_targets; /* each has a displacement for each vertex: x, y, z */
    uint32_t morph_count;
    size_t morph_stride;
} upk_skin;

/* Vertex number row * columns + column is at (column, its height, row), so an instance's transform
 * gives the spacing, and the scale of the heights. A cell is named by its least corner. It is two
 * triangles that face +y, numbered from 2 * (row * (columns - 1) + column). */
typedef struct upk_heightfield {
    const float *heights; /* one of these two */
    const uint16_t *heights_16;
    int columns, rows;    /* of vertices; at least 2 each */
    size_t stride, pitch; /* bytes to the next column, and to the next row; default: packed */
    /* A byte for each cell, in packed rows, that is not 0 where the cell is left out. They may be
     * changed between picks with no refit. Default: none. */
    const uint8_t *holes;
    bool other_diagonal; /* cells are cut from their least corner; default: between the other two */
} upk_heightfield;

/* All the arrays that a descriptor names are borrowed until the geometry is removed. */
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

    /* A mesh gets no BVH until upk_scene_build has made one. Until then each pick scans it, with
     * the same answers, and adding and refitting only check it. Not with a skin. */
    bool no_tree;
    const upk_skin *skin;               /* of a mesh; the struct itself is copied */
    const upk_heightfield *heightfield; /* the same */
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

/* An instance's own deformation of a geometry that has a skin. Both arrays are borrowed, and may be
 * rewritten between picks. Only the parts that a pick comes near are posed. */
typedef struct upk_pose {
    /* 16 floats each, column-major, from the geometry's space to the instance's: a joint's matrix
     * times its inverse bind matrix. Default: identities. */
    const float *bones;
    const float *morph_weights; /* default: zeros */
    /* A sphere in the instance's space that holds every pose. A pick may miss what reaches out of
     * it, and find what is behind. Without it, each commit reads the arrays to bound the instance,
     * so commit after they change. */
    upk_vec3 centre;
    double radius;
} upk_pose;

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

    upk_pose pose;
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
 * address, as it must be for a heightfield. */
UPK_API upk_status upk_scene_refit(upk_scene *scene, upk_geometry geometry, const float *positions);

/* The same where only some vertices have moved, in place. It takes time for those, but the first
 * call on a mesh makes a table of about 10 bytes a vertex. A mesh with a skin is refitted whole. */
UPK_API upk_status upk_scene_refit_vertices(upk_scene *scene, upk_geometry geometry,
                                            const uint32_t *vertices, size_t count);

/* The same for some columns and rows of a heightfield's vertices, which may reach beyond it. */
UPK_API upk_status upk_scene_refit_region(upk_scene *scene, upk_geometry geometry,
                                          upk_irect region);

/* Spends about a millisecond on the BVH of a mesh that was added with `no_tree`. UPK_NOT_YET until
 * it is finished, and UPK_OK from then on. It needs no commit. A refit before that starts it again.
 */
UPK_API upk_status upk_scene_build(upk_scene *scene, upk_geometry geometry);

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

/* Gives an instance another geometry, as for a level of detail, or another pose. With a NULL `pose`
 * it keeps its own, whose arrays must then be long enough for the new geometry. One with no skin
 * drops the pose. */
UPK_API upk_status upk_scene_set_geometry(upk_scene *scene, upk_instance instance,
                                          upk_geometry geometry, const upk_pose *pose);

/* A box in the world that holds an instance as it now stands, and may be larger. It is infinite for
 * a plane, and only the position for what is empty or `screen_sized`. UPK_BAD_POSE if this is an
 * instance whose pose has failed a commit or a pick. */
UPK_API upk_status upk_scene_bounds(const upk_scene *scene, upk_instance instance, upk_vec3 *least,
                                    upk_vec3 *most);

/* Where some of an instance's vertices are in the world, posed and placed, as picks see them: posed
 * ones are rounded to floats in the instance's space. One that follows the camera is UPK_NO_CAMERA.
 * Neither this nor upk_scene_bounds needs a commit. */
UPK_API upk_status upk_scene_vertices(const upk_scene *scene, upk_instance instance,
                                      const uint32_t *vertices, size_t count, upk_vec3 *positions);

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
 * if that needs it, so call it in every frame, even when nothing has changed. It also reads
 * every pose that has no sphere, and is UPK_BAD_POSE if one is not finite or not affine. */
UPK_API upk_status upk_scene_commit(upk_scene *scene);

/* Commits, and builds the whole index at once. In a frame in which many instances move, picks scan
 * their bounds instead of using the index, so this pays if hundreds of picks follow. */
UPK_API upk_status upk_scene_index(upk_scene *scene);

/* Answers every shape of query. `view` needs a projection, and may be NULL for UPK_SHAPE_RAY. A
 * beam is a ball that travels along the ray: its hit's distance is how far the ball got, and its
 * position is where the ball touched.
 *
 * Meshes, heightfields and boxes have elements; other shapes only hide them. UPK_NO_ELEMENTS if
 * there are instances, or parts of the query's `only`, and none has the kind that is asked for. */
UPK_API upk_status upk_scene_pick(const upk_scene *scene, const upk_view *view,
                                  const upk_query *query, upk_result *result);

/* The application's own array of instances of one geometry. Strides are in bytes; default: packed.
 */
typedef struct upk_instance_array {
    upk_geometry geometry; /* of the scene; with a skin it is not posed */
    size_t count;
    /* One of these two: x, y and z, or 16 floats as in a upk_instance_desc. */
    const float *positions, *transforms;
    size_t stride;
    upk_vec3 origin; /* the world point that they are measured from */

    const upk_id *ids; /* UPK_NONE for an unused entry; default: `first_id` + the index */
    size_t id_stride;
    upk_id first_id; /* default 1 */
    uint32_t layers;
} upk_instance_array;

/* upk_scene_pick, with some arrays scanned where they lie as if their entries were in the scene.
 * For a few picks a frame among things that all move, that is quicker than moving instances. An
 * entry has no handle, so its hits have an `instance` of 0. A bad one near the query fails the
 * pick. */
UPK_API upk_status upk_scene_pick_arrays(const upk_scene *scene, const upk_instance_array *arrays,
                                         size_t array_count, const upk_view *view,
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
