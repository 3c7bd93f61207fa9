#include "tests/scene/studio.h"

#include "tests/scene/worlds.h"

static studio made;

static upk_vec3 minus(upk_vec3 a, upk_vec3 b)
{
    return (upk_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static upk_vec3 cross(upk_vec3 a, upk_vec3 b)
{
    return (upk_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double dot(upk_vec3 a, upk_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

upk_vec3 between(upk_vec3 a, upk_vec3 b, double weight)
{
    upk_vec3 way = minus(b, a);
    return (upk_vec3){a.x + weight * way.x, a.y + weight * way.y, a.z + weight * way.z};
}

upk_vec3 corner_of(const piece *it, int primitive, int corner)
{
    return it->vertices[it->indices[primitive * it->corners + corner % it->corners]];
}

upk_vec3 centre_of(const piece *it, int primitive)
{
    upk_vec3 mean = corner_of(it, primitive, 0);
    for (int i = 1; i < it->corners; i++)
        mean = between(mean, corner_of(it, primitive, i), 1.0 / (i + 1));
    return mean;
}

/* Making */

/* A sheet that is flat on one side, or a ring with the same grid. */
static void make_grid(piece *it, float (*positions)[3], bool ring, uint64_t *seed)
{
    enum {
        SIDE = 6
    };
    for (int i = 0; i < SIDE * SIDE; i++) {
        int row = i / SIDE, column = i % SIDE;
        float u = (float)column, v = (float)row, turn = 6.2831853F / SIDE;
        float reach = 1.5F + 0.7F * cosf(v * turn);
        const float on_ring[3] = {reach * cosf(u * turn), 0.7F * sinf(v * turn),
                                  reach * sinf(u * turn)};
        const float on_sheet[3] = {u - 2.5F, v - 2.5F, column < 3 ? 0 : random_between(seed, 0, 1)};
        memcpy(positions[i], ring ? on_ring : on_sheet, sizeof *positions);
        if (!ring && (row == SIDE - 1 || column == SIDE - 1))
            continue;
        int right = row * SIDE + (column + 1) % SIDE, up = (i + SIDE) % (SIDE * SIDE),
            both = (right + SIDE) % (SIDE * SIDE);
        const int quad[6] = {i, right, both, i, both, up};
        for (int j = 0; j < 6; j++)
            it->indices[3 * it->primitive_count + j] = (uint32_t)quad[j];
        it->primitive_count += 2;
    }
    it->corners = 3;
    it->vertex_count = SIDE * SIDE;
}

static void unshare_vertices(piece *it, float (*positions)[3])
{
    float shared[MOST_VERTICES][3];
    memcpy(shared, positions, sizeof shared);
    it->vertex_count = 3 * it->primitive_count;
    for (int i = 0; i < it->vertex_count; i++) {
        memcpy(positions[i], shared[it->indices[i]], sizeof *positions);
        it->indices[i] = (uint32_t)i;
    }
}

static void make_box(piece *it, float (*positions)[3])
{
    static const uint32_t faces[24] = {0, 2, 6, 4, 1, 3, 7, 5, 0, 1, 5, 4,
                                       2, 3, 7, 6, 0, 1, 3, 2, 4, 5, 7, 6};
    for (int i = 0; i < 24; i++)
        positions[i / 3][i % 3] = (float)(i % 3 + 1) * (i / 3 >> i % 3 & 1 ? 0.5F : -0.5F);
    memcpy(it->indices, faces, sizeof faces);
    it->corners = 4;
    it->vertex_count = 8;
    it->primitive_count = 6;
}

static void make_strokes(piece *it, float (*positions)[3], int corners, uint64_t *seed)
{
    it->corners = corners;
    it->vertex_count = corners == 1 ? MOST_PRIMITIVES : 20;
    it->primitive_count = it->vertex_count / corners;
    for (int i = 0; i < 3 * it->vertex_count; i++) {
        positions[i / 3][i % 3] = random_between(seed, -4, 4);
        it->indices[i / 3] = (uint32_t)i / 3;
    }
}

static bool keeps_stripes(void *user, uint32_t primitive, upk_vec2 weights)
{
    (void)user, (void)primitive;
    return (int)(3 * weights.x + 0.5) % 2 == 0;
}

static void make_piece(int number, uint64_t *seed)
{
    piece *it = &made.pieces[number];
    float(*positions)[3] = made.positions[number];
    int kind = number % 7;
    *it = (piece){number == 7 ? UPK_BLOCKER : (upk_id)(1 + number % 12), .holed = number == 8,
                  .clipped = number % 5 == 4};
    if (kind < 4)
        make_grid(it, positions, kind % 2 == 0, seed);
    else if (kind == 4)
        make_box(it, positions);
    else
        make_strokes(it, positions, 7 - kind, seed);
    if (kind == 2 || kind == 3)
        unshare_vertices(it, positions);

    static const upk_geometry_type types[] = {0, UPK_GEOMETRY_POINTS, UPK_GEOMETRY_LINES,
                                              UPK_GEOMETRY_TRIANGLES, UPK_GEOMETRY_BOX};
    upk_geometry_desc desc = {types[it->corners], .half_size = {0.5, 1, 1.5}};
    if (kind != 4)
        desc = (upk_geometry_desc){types[it->corners],
                                   positions[0],
                                   .vertex_count = (size_t)it->vertex_count,
                                   kind < 2 ? it->indices : NULL,
                                   .index_count = (size_t)it->corners * (size_t)it->primitive_count,
                                   .keep = it->holed ? keeps_stripes : NULL};
    float m[16] = {[15] = 1};
    for (int i = 0; i < 12; i++)
        m[i] = i % 4 == 3 ? 0 : random_between(seed, -1, 1);
    upk_vec3 origin = made.view.origin;
    upk_vec3 at = {origin.x + random_between(seed, -7, 7), origin.y + random_between(seed, -4, 4),
                   origin.z + random_between(seed, -6, 6)};
    it->handle = add_instance((upk_instance_desc){add_geometry(desc), it->id, 0, m, at});
    at = minus(at, origin);
    for (int i = 0; i < it->vertex_count; i++) {
        upk_vec3 p = {positions[i][0], positions[i][1], positions[i][2]};
        it->vertices[i] = (upk_vec3){at.x + dot(p, (upk_vec3){m[0], m[4], m[8]}),
                                     at.y + dot(p, (upk_vec3){m[1], m[5], m[9]}),
                                     at.z + dot(p, (upk_vec3){m[2], m[6], m[10]})};
    }
    if (it->clipped)
        assert_ok(upk_scene_clip_instances(scene, &it->handle, 1,
                                           &(upk_clip_plane){origin, made.plane.normal}, 1));
}

const studio *studio_make(uint64_t seed, upk_vec3 origin)
{
    start_again();
    made.to_eye = look_at((upk_vec3){2, 3, 12}, (upk_vec3){0});
    made.projection = seed % 2 ? perspective(50, 5 / 3.0, 6, 18, UPK_CLIP_GL, false)
                               : orthographic(20, 12, 7, 19, UPK_CLIP_GL, false);
    made.view = (upk_view){STUDIO_WIDTH,      STUDIO_HEIGHT, .view_matrix = made.to_eye.m,
                           made.projection.m, UPK_CLIP_GL,   .origin = origin};
    made.plane = (upk_clip_plane){.normal = {0.2, 1, 0.1}};
    for (int i = 0; i < STUDIO_PIECES; i++)
        make_piece(i, &seed);
    assert_ok(upk_scene_commit(scene));
    return &made;
}

/* The reference */

upk_vec2 on_screen(upk_vec3 point)
{
    double at[2][4] = {{point.x, point.y, point.z, 1}};
    for (int step = 0; step < 2; step++) {
        const float *m = step ? made.projection.m : made.to_eye.m;
        const double *from = at[step];
        for (int i = 0; i < 4; i++)
            at[!step][i] =
                m[i] * from[0] + m[4 + i] * from[1] + m[8 + i] * from[2] + m[12 + i] * from[3];
    }
    return (upk_vec2){STUDIO_WIDTH * (1 + at[0][0] / at[0][3]) / 2,
                      STUDIO_HEIGHT * (1 - at[0][1] / at[0][3]) / 2};
}

static upk_ray ray_through(upk_vec2 at)
{
    upk_view view = made.view;
    view.origin = (upk_vec3){0};
    upk_ray ray;
    assert_ok(upk_view_ray(&view, at, &ray));
    return ray;
}

static bool is_clipped(const piece *it, upk_vec3 point)
{
    return it->clipped && dot(point, made.plane.normal) < 0;
}

/* The distance at which a ray meets a face, or INFINITY. */
static double meet_face(const piece *it, int primitive, const upk_ray *ray, upk_vec3 *point)
{
    upk_vec3 first = corner_of(it, primitive, 0), from = minus(ray->origin, first);
    for (int last = 2; last < it->corners; last++) {
        upk_vec3 b = minus(corner_of(it, primitive, last - 1), first),
                 c = minus(corner_of(it, primitive, last), first),
                 across = cross(ray->direction, c);
        double whole = dot(b, across), u = dot(from, across) / whole;
        if (!(u >= 0 && u <= 1))
            continue;
        across = cross(from, b);
        double v = dot(ray->direction, across) / whole, t = dot(c, across) / whole;
        *point = minus(ray->origin, between((upk_vec3){0}, ray->direction, -t));
        if (v >= 0 && u + v <= 1 && t >= 0 && t <= ray->range && !is_clipped(it, *point) &&
            (!it->holed || keeps_stripes(NULL, 0, (upk_vec2){u, v})))
            return t;
    }
    return INFINITY;
}

bool face_covers(const piece *it, int primitive, int x, int y, upk_vec3 *point)
{
    upk_ray ray = ray_through((upk_vec2){x + 0.5, y + 0.5});
    return meet_face(it, primitive, &ray, point) < INFINITY;
}

bool is_in_view(upk_vec3 point)
{
    upk_ray ray = ray_through(on_screen(point));
    double distance = dot(minus(point, ray.origin), ray.direction) - 1e-6;
    upk_vec3 met;
    for (const piece *it = made.pieces; it < made.pieces + STUDIO_PIECES; it++)
        for (int i = 0; it->corners > 2 && i < it->primitive_count; i++)
            if (meet_face(it, i, &ray, &met) < distance)
                return false;
    return true;
}

static bool shape_holds(const upk_query *query, upk_vec2 at)
{
    if (!(at.x >= 0 && at.y >= 0 && at.x < STUDIO_WIDTH && at.y < STUDIO_HEIGHT))
        return false;
    if (query->shape == UPK_SHAPE_RECT)
        return (at.x < query->at.x) != (at.x < query->to.x) &&
               (at.y < query->at.y) != (at.y < query->to.y);
    if (query->shape != UPK_SHAPE_LASSO)
        return hypot(at.x - query->at.x, at.y - query->at.y) <= query->radius;
    bool inside = false;
    for (size_t i = 0; i < query->point_count; i++) {
        upk_vec2 a = query->points[i], b = query->points[(i + 1) % query->point_count];
        if ((a.x < at.x) != (b.x < at.x))
            inside ^= at.y < a.y + (at.x - a.x) * (b.y - a.y) / (b.x - a.x);
    }
    return inside;
}

bool place_counts(const upk_query *query, const piece *it, upk_vec3 point)
{
    upk_vec2 at = on_screen(point);
    if (!shape_holds(query, at) || is_clipped(it, point))
        return false;
    upk_ray ray = ray_through(at);
    double distance = dot(minus(point, ray.origin), ray.direction);
    return distance >= 0 && distance <= ray.range && (query->through || is_in_view(point));
}

static bool same_place(upk_vec3 a, upk_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

bool is_crease(const piece *it, upk_vec3 a, upk_vec3 b, double degrees)
{
    upk_vec3 normals[2];
    int count = 0;
    for (int face = 0; it->corners > 2 && face < it->primitive_count; face++) {
        for (int i = 0; i < it->corners; i++) {
            upk_vec3 from = corner_of(it, face, i), to = corner_of(it, face, i + 1);
            if ((same_place(from, a) && same_place(to, b)) ||
                (same_place(from, b) && same_place(to, a)))
                normals[count++ % 2] = cross(minus(b, a), minus(corner_of(it, face, i + 2), a));
        }
    }
    return count != 2 || -dot(normals[0], normals[1]) <
                             cos(degrees * 0.017453292519943295) *
                                 sqrt(dot(normals[0], normals[0]) * dot(normals[1], normals[1]));
}
