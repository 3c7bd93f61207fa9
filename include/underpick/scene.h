/* Ray casting: picks among 3D instances on the CPU, with immediate answers and no graphics API.
 *
 * Add geometry, add instances of it, and commit. Commit again after any change. After a commit, any
 * number of threads may pick at once, each with its own result, until the scene is next changed. */
#ifndef UPK_SCENE_H
#define UPK_SCENE_H

#include <underpick/masks.h>
#include <underpick/result.h>

#ifdef __cplusplus
extern "C" {
#endif

#define UPK_MAX_CLIP_PLANES 8

typedef struct upk_scene upk_scene;

/* Handles, which are never 0. Each is checked when it is used: a handle of the other type, or of
 * something that was removed, is UPK_STALE_HANDLE. So is a handle from another scene, but only as a
 * best effort: handles are salted with the scene's address, which a later scene may reuse. */
typedef uint64_t upk_geometry;
typedef uint64_t upk_instance;

/* Lines and points have no thickness in the world, so only screen queries and beams find them. */
typedef enum upk_geometry_type {
    UPK_GEOMETRY_TRIANGLES = 0,
    UPK_GEOMETRY_LINES, /* pairs of vertices */
    UPK_GEOMETRY_POINTS,
    /* From -half_size to half_size. Bits 0, 1 and 2 of a vertex's number are set if its x, y and z
     * are positive. Faces 0 to 5 point along -x, x, -y, y, -z and z. A hit has the face as its
     * `primitive` only with UPK_FIND_FACES. */
    UPK_GEOMETRY_BOX,
    UPK_GEOMETRY_SPHERE,  /* of `radius` */
    UPK_GEOMETRY_CAPSULE, /* all within `radius` of the line from y = -half_size.y to half_size.y */
    UPK_GEOMETRY_PLANE,   /* the infinite plane y = 0, whose front faces +y */
    UPK_GEOMETRY_CUSTOM,  /* what `intersect` finds, between -half_size and half_size */
    UPK_GEOMETRY_HEIGHTFIELD
} upk_geometry_type;

typedef enum upk_wrap {
    UPK_WRAP_REPEAT = 0,
    UPK_WRAP_CLAMP,
    UPK_WRAP_MIRROR
} upk_wrap;

/* What a custom shape's `intersect` is given. Both rays use the same parameter: the distance in
 * world units. */
typedef struct upk_custom_ray {
    upk_id id;
    upk_ray world; /* with a unit direction, and a range above 0 */
    upk_ray local; /* in the geometry's space; all zeros if the transform is singular */
    double radius; /* of a beam, in world units */
} upk_custom_ray;

/* How a mesh deforms, as in glTF: morph targets are added first, and then linear blend skinning is
 * applied. Either may be left out. Strides are in bytes from one vertex to the next; default:
 * packed. */
typedef struct upk_skin {
    uint32_t bone_count;
    uint32_t influences;     /* joints and weights per vertex; default 4 */
    const uint8_t *joints_8; /* give one of these two */
    const uint16_t *joints_16;
    size_t joint_stride;
    /* Give one of these three. Each vertex's weights are normalised to a sum of 1. If all are 0, no
     * bone moves the vertex. */
    const float *weights;
    const uint8_t *weights_8;
    const uint16_t *weights_16;
    size_t weight_stride;

    const float *const *morph_targets; /* one array per target, of x, y, z displacements */
    uint32_t morph_count;
    size_t morph_stride;
} upk_skin;

/* A regular grid of heights. Vertex number row * columns + column is at (column, height, row), so
 * use the instance's transform to set the spacing and to scale the heights. A cell has the column
 * and row of its lowest-numbered vertex. It is two triangles that face +y, the first of which has
 * the number 2 * (row * (columns - 1) + column). */
typedef struct upk_heightfield {
    const float *heights; /* give one of these two */
    const uint16_t *heights_16;
    int columns, rows;    /* of vertices; at least 2 each */
    size_t stride, pitch; /* bytes to the next column, and to the next row; default: packed */
    /* One byte per cell, in packed rows: nonzero for a cell that is left out. These may be changed
     * between picks without a refit. Default: no holes. */
    const uint8_t *holes;
    /* Splits each cell from (column, row) to (column + 1, row + 1). By default the split runs from
     * (column + 1, row) to (column, row + 1). */
    bool other_diagonal;
} upk_heightfield;

/* The arrays that this descriptor points to are not copied. They must stay valid until the geometry
 * is removed. */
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
    uint32_t first_primitive; /* added to hits' `primitive`, for a mesh that is added in parts */

    /* Cut-outs, for alpha-tested triangles: a point on a triangle can be hit only if it passes
     * `mask` and `keep`, where those are given. Beams ignore both. `keep` is given primitive
     * numbers from 0, without `first_primitive`. */
    upk_mask mask;
    upk_wrap wrap_u, wrap_v;
    bool (*keep)(void *user, uint32_t primitive, upk_vec2 barycentric);

    /* Front faces wind anticlockwise, in the geometry's own space, so mirroring an instance does
     * not turn it inside out. */
    bool cull_back_faces;
    /* The width of lines and points, in pixels unless a flag below says otherwise; default 1. Lines
     * have round ends, and the same width at any angle. Points are squares. */
    float width;

    upk_vec3 half_size;
    double radius;
    /* For UPK_GEOMETRY_CUSTOM: returns whether the ray hits the shape within its range. If so, it
     * sets `distance`, and may set `normal`, both in world space. It must give the same answer for
     * the same ray, on any thread. */
    bool (*intersect)(void *user, const upk_custom_ray *ray, double *distance, upk_vec3 *normal);
    void *user;

    bool width_in_window_units; /* `width` is in window units, so it follows the display's scale */
    /* For points only: `width` is in world units, so they shrink with distance, down to one pixel.
     * An instance's transform does not scale it. Not with `width_in_window_units`. */
    bool width_in_world;
    bool cull_front_faces; /* for example, to look into a room from outside */

    /* Skips building the mesh's BVH, so that adding or refitting it only checks the data. Picks
     * give the same answers by scanning the mesh, until upk_scene_build has built the BVH. Not with
     * a skin. */
    bool no_tree;
    const upk_skin *skin;               /* for a mesh; the struct is copied, but not its arrays */
    const upk_heightfield *heightfield; /* for UPK_GEOMETRY_HEIGHTFIELD; copied likewise */
} upk_geometry_desc;

/* Decides between objects at the same depth. An object *ties* with the nearest hit if the gap
 * between them is within the float rounding of their vertices. A line or a point that lies on a
 * surface ties with it across its whole width. A tie goes to a decal first, then to points, lines
 * and surfaces in that order, and then to the smaller id. */
typedef enum upk_stacking {
    UPK_STACKING_NORMAL = 0,
    UPK_STACKING_DECAL, /* wins ties, like a rug on a floor */
    UPK_STACKING_ON_TOP /* in front of all others at any depth, like a gizmo */
} upk_stacking;

/* Billboards: how an instance rotates about its `position` to face the camera. */
typedef enum upk_facing {
    UPK_FACING_FIXED = 0,
    UPK_FACING_CAMERA, /* after its transform, x points right on screen and y up: for icons */
    UPK_FACING_AXIS    /* it rotates about its own y until x points right on screen: for trees */
} upk_facing;

/* The pose of one instance of a geometry that has a skin. Neither array is copied, and both may be
 * rewritten between picks. A pick skins only the parts of the mesh that it comes near. */
typedef struct upk_pose {
    /* One column-major matrix of 16 floats per bone, from the geometry's space to the instance's:
     * the joint's matrix times its inverse bind matrix. Default: identities. */
    const float *bones;
    const float *morph_weights; /* one per morph target; default: zeros */
    /* An optional bounding sphere, in the instance's space, that contains the mesh in every pose.
     * With it, changing the arrays needs no commit, but a pick may miss any part that sticks out,
     * and find what is behind instead. Without it, every commit reads the arrays to bound the
     * instance, so commit after they change. */
    upk_vec3 centre;
    double radius;
} upk_pose;

/* A point p of the geometry is at transform * p + position in the world. */
typedef struct upk_instance_desc {
    upk_geometry geometry;
    upk_id id;       /* may be UPK_BLOCKER or UPK_NONE; the parts of an object share one */
    uint32_t layers; /* a bit mask for queries to filter by; default: the first layer */
    /* 16 floats, column-major, of any affine transform: it may mirror, shear or flatten. It is
     * copied. Default: the identity. */
    const float *transform;
    upk_vec3 position; /* in doubles, so it stays precise far from the origin */
    bool unclipped;    /* the scene's clip planes do not cut it, as for a gizmo */
    upk_stacking stacking;

    /* These two are applied in each pick, with that pick's view, so one scene can serve several
     * viewports. Put the instance's location in `position`, because the whole of `transform` is
     * rotated and scaled about that point. UPK_SHAPE_RAY has no view, and never hits such an
     * instance. */
    upk_facing facing;
    bool screen_sized; /* transform * p is in window units, at the depth of `position` */

    upk_pose pose;
} upk_instance_desc;

/* New positions and transforms for a batch of instances. Either array may be NULL, to leave that
 * property unchanged. */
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
    const upk_masks *masks; /* not copied, so it must outlive the scene; masks may be added later */
    upk_allocator allocator;
} upk_scene_desc;

/* `desc` may be NULL. */
UPK_API upk_status upk_scene_create(const upk_scene_desc *desc, upk_scene **scene);
UPK_API void upk_scene_destroy(upk_scene *scene);

/* Checks the data and builds its BVH, which for a large mesh takes about 9 bytes per primitive.
 * Only the vertices that the indices refer to need to be finite. */
UPK_API upk_status upk_scene_add_geometry(upk_scene *scene, const upk_geometry_desc *desc,
                                          upk_geometry *geometry);

/* Call this after a mesh's vertices have moved, as by skinning on the CPU. It refits the BVH to
 * them, without allocating. `positions` is the new array, with the same stride, and replaces the
 * old one; or NULL if the array was changed in place. For a heightfield it must be NULL. */
UPK_API upk_status upk_scene_refit(upk_scene *scene, upk_geometry geometry, const float *positions);

/* Like upk_scene_refit, when only the listed vertices have moved, in place. Its time depends on
 * their number, but the first call on a mesh also allocates and fills a table of about 10 bytes per
 * vertex. A mesh with a skin is always refitted in full. */
UPK_API upk_status upk_scene_refit_vertices(upk_scene *scene, upk_geometry geometry,
                                            const uint32_t *vertices, size_t count);

/* Like upk_scene_refit, for a rectangle of a heightfield's vertices, with x as the column and y as
 * the row. The rectangle may extend beyond the heightfield. */
UPK_API upk_status upk_scene_refit_region(upk_scene *scene, upk_geometry geometry,
                                          upk_irect region);

/* Spends about a millisecond on building the BVH of a mesh that was added with `no_tree`, so call
 * it once a frame. Returns UPK_NOT_YET until the BVH is finished, and UPK_OK from then on. It needs
 * no commit. Refitting the mesh before then restarts the build. */
UPK_API upk_status upk_scene_build(upk_scene *scene, upk_geometry geometry);

/* Changes the `width` of lines or points, in the units that their descriptor chose. UPK_BAD_SIZE
 * for any other geometry. */
UPK_API upk_status upk_scene_set_width(upk_scene *scene, upk_geometry geometry, float width);

/* Returns UPK_IN_USE while the geometry still has instances. */
UPK_API upk_status upk_scene_remove_geometry(upk_scene *scene, upk_geometry geometry);

/* Each of these three either succeeds for the whole batch or changes nothing. When adding,
 * `instances` receives `count` handles, and may be NULL. */
UPK_API upk_status upk_scene_add_instances(upk_scene *scene, const upk_instance_desc *descs,
                                           size_t count, upk_instance *instances);
UPK_API upk_status upk_scene_move_instances(upk_scene *scene, const upk_move *move);
UPK_API upk_status upk_scene_remove_instances(upk_scene *scene, const upk_instance *instances,
                                              size_t count);

/* After a call has refused its data, the index of the array entry at fault: the vertex for
 * UPK_BAD_VERTEX, the position in the index array for UPK_BAD_INDEX, or the entry in a batch of
 * instances. It refers to the latest call that added or refitted geometry, or that added, moved,
 * clipped or removed instances. SIZE_MAX if that call succeeded, or if no single entry was the
 * cause. */
UPK_API size_t upk_scene_bad_entry(const upk_scene *scene);

/* Changes an instance's id. UPK_NONE makes picks ignore it, and UPK_BLOCKER makes it a blocker. */
UPK_API upk_status upk_scene_set_id(upk_scene *scene, upk_instance instance, upk_id id);

/* Gives an instance another geometry, such as another level of detail, or another pose. If `pose`
 * is NULL the instance keeps its pose, whose arrays must then be long enough for the new geometry.
 * If the geometry has no skin, the pose is dropped. */
UPK_API upk_status upk_scene_set_geometry(upk_scene *scene, upk_instance instance,
                                          upk_geometry geometry, const upk_pose *pose);

/* Sets `least` and `most` to the corners of a world-space box that contains the instance as it is
 * now. The box may be larger than needed. It is infinite for a plane, and is just the position for
 * an empty or `screen_sized` instance. It needs no commit.
 *
 * Returns UPK_BAD_POSE if the instance's pose is invalid, so it can find the one that made a commit
 * or a pick fail. */
UPK_API upk_status upk_scene_bounds(const upk_scene *scene, upk_instance instance, upk_vec3 *least,
                                    upk_vec3 *most);

/* Writes the world positions of `count` of an instance's vertices, after its pose and transform,
 * exactly as picks see them: posed vertices are rounded to floats in the instance's space. It needs
 * no commit. UPK_NO_CAMERA for an instance with `facing` or `screen_sized`. */
UPK_API upk_status upk_scene_vertices(const upk_scene *scene, upk_instance instance,
                                      const uint32_t *vertices, size_t count, upk_vec3 *positions);

/* Changes an instance's bit mask of layers. 0 means the first layer, as in a descriptor. */
UPK_API upk_status upk_scene_set_layers(upk_scene *scene, upk_instance instance, uint32_t layers);

/* Replaces the scene's clip planes, of which there may be up to UPK_MAX_CLIP_PLANES. They are in
 * world space, and are copied. Beams are UPK_UNSUPPORTED while there are any. */
UPK_API upk_status upk_scene_set_clip_planes(upk_scene *scene, const upk_clip_plane *planes,
                                             size_t count);

/* Replaces the clip planes of these instances alone, which apply in addition to the scene's. They
 * are copied. A `plane_count` of 0 removes them. Beams are UPK_UNSUPPORTED while any instance has
 * some. */
UPK_API upk_status upk_scene_clip_instances(upk_scene *scene, const upk_instance *instances,
                                            size_t count, const upk_clip_plane *planes,
                                            size_t plane_count);

/* Makes all changes so far visible to picks, which until then return UPK_NOT_COMMITTED. Its time
 * depends on how much has changed. It may also spend a millisecond or two on repairing the BVH of
 * instances, so call it every frame, even if nothing has changed. It reads every pose that has no
 * bounding sphere, and returns UPK_BAD_POSE if one is not finite or not affine. */
UPK_API upk_status upk_scene_commit(upk_scene *scene);

/* Commits, and builds the whole BVH of instances at once. In a frame in which many instances have
 * moved, picks otherwise scan all their bounding spheres, so this is worth its cost if hundreds of
 * picks follow. */
UPK_API upk_status upk_scene_index(upk_scene *scene);

/* Answers a query of any shape. `view` needs a projection, and may be NULL for UPK_SHAPE_RAY. A
 * beam is a sphere swept along the ray: a hit's distance is how far the sphere travelled, and its
 * position is the point of contact.
 *
 * Only meshes, heightfields and boxes have vertices, edges or faces, and other shapes merely hide
 * them. A query for those returns UPK_NO_ELEMENTS if there are instances, but none has that kind of
 * element. With `only`, just that object's instances are considered. */
UPK_API upk_status upk_scene_pick(const upk_scene *scene, const upk_view *view,
                                  const upk_query *query, upk_result *result);

/* Instances of one geometry that are read straight from the application's own array, and are never
 * added to the scene. Strides are in bytes; default: packed. */
typedef struct upk_instance_array {
    upk_geometry geometry; /* one of the scene's; if it has a skin, it is not posed */
    size_t count;
    /* Give one of these two: x, y and z per entry, or 16 floats as in a upk_instance_desc. */
    const float *positions, *transforms;
    size_t stride;
    upk_vec3 origin; /* the world position that they are relative to */

    const upk_id *ids; /* UPK_NONE for an unused entry; default: `first_id` + the index */
    size_t id_stride;
    upk_id first_id; /* default 1 */
    uint32_t layers;
} upk_instance_array;

/* Like upk_scene_pick, but also scans the arrays in place, as if their entries were instances of
 * the scene. For a few picks a frame among objects that all move, that is faster than moving
 * instances. An entry has no handle, so its hits have an `instance` of 0. An invalid entry near the
 * query makes the pick fail. */
UPK_API upk_status upk_scene_pick_arrays(const upk_scene *scene, const upk_instance_array *arrays,
                                         size_t array_count, const upk_view *view,
                                         const upk_query *query, upk_result *result);

/* Casts `count` rays, each with the other settings of `query`, which may be NULL. hits[i] gets the
 * best hit of rays[i], or else the blocker that stopped it, or else the id UPK_NONE. `result` is
 * used only as working memory. */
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

/* Finds the nearest vertex of the hit's primitive that is within the query's `radius` of its `at`,
 * or if there is none, the nearest such edge. `hit` must be a hit on a mesh of this scene. To snap
 * to any geometry near the pointer, pick with UPK_FIND_SNAP instead. */
UPK_API upk_status upk_scene_snap(const upk_scene *scene, const upk_view *view,
                                  const upk_query *query, const upk_hit *hit, upk_snap *snap);

#ifdef __cplusplus
}
#endif

#endif
