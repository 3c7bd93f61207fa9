/* Elements, snapping and centres, beside loops that project every point. The loops have no branch
 * to guess wrong, and read packed floats. */
#include "bench/meshes.h"

#include <cglm/cglm.h>
#include <string.h>

enum {
    WIDTH = 1920,
    HEIGHT = 1080,
    LASSO_POINTS = 200,
    EDITOR_RUNS = 9,
    STROKES = 40
};

static upk_view view;
static mat4 to_pixels; /* x and y, times w */
static upk_scene *scene;
static upk_result *result;
static uint8_t *bitmap;
static uint32_t *listed;

static void set_up(upk_view camera, size_t points)
{
    view = camera;
    mat4 to_eye, projection,
        viewport = {
            {WIDTH / 2.0F}, {0, -HEIGHT / 2.0F}, {0, 0, 1}, {WIDTH / 2.0F, HEIGHT / 2.0F, 0, 1}};
    memcpy(to_eye, view.view_matrix, sizeof to_eye);
    memcpy(projection, view.projection, sizeof projection);
    glm_mat4_mulN((mat4 *[]){&viewport, &projection, &to_eye}, 3, to_pixels);
    require_ok(upk_scene_create(NULL, &scene));
    require_ok(upk_result_create(NULL, &result));
    listed = must_allocate(points + 1, sizeof *listed);
    bitmap = must_allocate(WIDTH, HEIGHT);
}

static void add_one(upk_geometry geometry)
{
    require_ok(upk_scene_add_instances(scene, &(upk_instance_desc){geometry, 1}, 1, NULL));
    require_ok(upk_scene_commit(scene));
}

static void fill_bitmap(const upk_vec2 *points, size_t count)
{
    for (int y = 0; y < HEIGHT; y++) {
        for (size_t i = 0; i < count; i++) {
            upk_vec2 a = points[i], b = points[(i + 1) % count];
            if ((a.y <= y + 0.5) == (b.y <= y + 0.5))
                continue;
            double crossing = a.x + (y + 0.5 - a.y) * (b.x - a.x) / (b.y - a.y);
            for (int x = (int)fmax(ceil(crossing - 0.5), 0); x < WIDTH; x++)
                bitmap[y * WIDTH + x] ^= 1;
        }
    }
}

/* A point is at pixel (x, y) / w. */
typedef struct projected {
    float x, y, w;
} projected;

/* The loops take this by value, so that it stays in registers. */
typedef struct projector {
    projected by_x, by_y, by_z, shift;
} projector;

/* Its x and y count from a pixel. */
static projector projector_about(upk_vec2 at)
{
    projected columns[4];
    for (int i = 0; i < 4; i++)
        columns[i] = (projected){to_pixels[i][0] - (float)at.x * to_pixels[i][3],
                                 to_pixels[i][1] - (float)at.y * to_pixels[i][3], to_pixels[i][3]};
    return (projector){columns[0], columns[1], columns[2], columns[3]};
}

static inline projected project(projector m, const float *p)
{
    return (projected){m.by_x.x * p[0] + m.by_y.x * p[1] + m.by_z.x * p[2] + m.shift.x,
                       m.by_x.y * p[0] + m.by_y.y * p[1] + m.by_z.y * p[2] + m.shift.y,
                       m.by_x.w * p[0] + m.by_y.w * p[1] + m.by_z.w * p[2] + m.shift.w};
}

static size_t list_in_bitmap(const float (*points)[3], uint32_t count)
{
    projector m = projector_about((upk_vec2){0});
    const uint8_t *held = bitmap;
    uint32_t *to = listed;
    for (uint32_t i = 0; i < count; i++) {
        projected place = project(m, points[i]);
        float per_w = 1 / place.w;
        uint64_t x = (uint64_t)((int64_t)(place.x * per_w + 1) - 1),
                 y = (uint64_t)((int64_t)(place.y * per_w + 1) - 1);
        uint64_t on_screen = (uint64_t)((x < WIDTH) & (y < HEIGHT) & (place.w > 0));
        *to = i;
        to += held[(y * WIDTH + x) & -on_screen] & on_screen;
    }
    return (size_t)(to - listed);
}

/* So few are in a disc that a branch is the quicker here. */
static size_t list_in_disc(const mesh *it, upk_vec2 at, float radius)
{
    projector m = projector_about(at);
    size_t count = 0;
    for (uint32_t i = 0; i < it->vertex_count; i++) {
        projected place = project(m, it->positions[i]);
        float reach = radius * place.w;
        if (fabsf(place.x) <= reach && place.x * place.x + place.y * place.y <= reach * reach)
            listed[count++] = i;
    }
    return count;
}

static size_t count_ours(void)
{
    const upk_elements *run = upk_result_elements(result, 0);
    return run ? run->count : 0;
}

/* How many of either's are not the other's. Both are in rising order. */
static size_t count_differing(size_t count)
{
    const upk_elements *run = upk_result_elements(result, 0);
    size_t both = 0;
    for (size_t i = 0, j = 0; run && i < run->count && j < count;) {
        uint32_t ours = run->numbers[i], theirs = listed[j];
        both += ours == theirs;
        i += ours <= theirs;
        j += theirs <= ours;
    }
    return count_ours() + count - 2 * both;
}

static figures medians(double *ours, double *peer, size_t count, double scale, const char *unit)
{
    return (figures){scale * percentile(ours, count, 0.5), scale * percentile(peer, count, 0.5),
                     unit};
}

/* An aerial scan in no order: rolling ground, with a fifth of the points in the trees above it. */
figures bench_elements_cloud(void)
{
    enum {
        POINTS = 10000000
    };
    set_up(camera_view((upk_vec3){0, 150, 130}, 45), POINTS);
    float(*points)[3] = must_allocate(POINTS, sizeof *points);
    uint64_t seed = 1;
    for (size_t i = 0; i < POINTS; i++) {
        float x = random_between(&seed, -100, 100), z = random_between(&seed, -100, 100);
        float y = 4 * sinf(x / 13) * cosf(z / 17) + random_between(&seed, 0, i % 5 ? 0.05F : 6);
        glm_vec3_copy((vec3){x, y, z}, points[i]);
    }
    upk_geometry cloud;
    require_ok(upk_scene_add_geometry(
        scene, &(upk_geometry_desc){UPK_GEOMETRY_POINTS, points[0], .vertex_count = POINTS},
        &cloud));
    add_one(cloud);
    upk_vec2 lasso[LASSO_POINTS];
    for (int i = 0; i < LASSO_POINTS; i++) {
        double angle = 2 * GLM_PI * i / LASSO_POINTS, radius = 204 + 25 * sin(5 * angle);
        lasso[i] = (upk_vec2){960 + radius * cos(angle), 540 + radius * sin(angle)};
    }
    fill_bitmap(lasso, LASSO_POINTS);
    upk_query query = {UPK_SHAPE_LASSO, .points = lasso, LASSO_POINTS, .find = UPK_FIND_VERTICES};

    double ours[EDITOR_RUNS], peer[EDITOR_RUNS];
    for (int run = 0; run < EDITOR_RUNS; run++) {
        double start = clock_seconds();
        require_ok(upk_scene_pick(scene, &view, &query, result));
        double middle = clock_seconds();
        size_t count = list_in_bitmap((const float(*)[3])points, POINTS);
        peer[run] = clock_seconds() - middle;
        ours[run] = middle - start;
        require(count > POINTS / 11 && count < POINTS / 9, "the lasso does not hold a tenth");
        require(count_differing(count) < count / 200,
                "the points differ by more than the pixels do");
    }
    return medians(ours, peer, EDITOR_RUNS, 1e3, "ms");
}

/* Vertices of the ray rows' ball, with their camera. */

static const upk_vec3 ball_eye = {0.7, 0.5, 1.2};
static mesh ball;
static RTCScene peer_ball;

static void set_up_ball(void)
{
    ball = mesh_ball(1000000);
    set_up(camera_view(ball_eye, 45), ball.vertex_count);
    add_one(mesh_add(scene, &ball));
    peer_ball = peer_mesh(peer_device(NULL), &ball, RTC_BUILD_QUALITY_MEDIUM);
}

static bool peer_sees(uint32_t vertex)
{
    const float *to = ball.positions[vertex];
    vec3 eye = {(float)ball_eye.x, (float)ball_eye.y, (float)ball_eye.z};
    struct RTCRay ray = {eye[0],         eye[1],         eye[2], 0,         to[0] - eye[0],
                         to[1] - eye[1], to[2] - eye[2], 0,      1 - 1e-4F, ~0U};
    return !peer_is_occluded(peer_ball, &ray);
}

static size_t keep_seen(size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (peer_sees(listed[i]))
            listed[kept++] = listed[i];
    return kept;
}

figures bench_elements_visible(void)
{
    static const upk_vec2 diamond[] = {{960, 0}, {1920, 540}, {960, 1080}, {0, 540}};
    set_up_ball();
    fill_bitmap(diamond, 4);
    upk_query query = {UPK_SHAPE_LASSO, .points = diamond, 4, .find = UPK_FIND_VERTICES};
    double ours[EDITOR_RUNS], peer[EDITOR_RUNS];
    for (int run = 0; run < EDITOR_RUNS; run++) {
        double start = clock_seconds();
        require_ok(upk_scene_pick(scene, &view, &query, result));
        double middle = clock_seconds();
        size_t count =
            keep_seen(list_in_bitmap((const float(*)[3])ball.positions, ball.vertex_count));
        peer[run] = clock_seconds() - middle;
        ours[run] = middle - start;
        require(count && count_differing(count) < count / 200, "the vertices differ from Embree's");
    }
    return medians(ours, peer, EDITOR_RUNS, 1e3, "ms");
}

static size_t peer_brush(upk_vec2 at, float radius)
{
    return keep_seen(list_in_disc(&ball, at, radius));
}

static size_t peer_snap(upk_vec2 at, float radius)
{
    for (size_t count = list_in_disc(&ball, at, radius); count;) {
        size_t nearest = 0;
        float least = INFINITY;
        for (size_t i = 0; i < count; i++) {
            projected place = project(projector_about(at), ball.positions[listed[i]]);
            float square = (place.x * place.x + place.y * place.y) / (place.w * place.w);
            nearest = square < least ? i : nearest;
            least = fminf(square, least);
        }
        if (peer_sees(listed[nearest])) {
            listed[0] = listed[nearest];
            return 1;
        }
        listed[nearest] = listed[--count];
    }
    return 0;
}

/* Each run is at new places all over the screen, so neither side finds its data in the cache. */
static figures compare_discs(upk_query query, size_t (*find)(upk_vec2 at, float radius))
{
    set_up_ball();
    double ours[EDITOR_RUNS], peer[EDITOR_RUNS];
    size_t found = 0, differing = 0;
    uint64_t seed = 1;
    for (int run = 0; run < EDITOR_RUNS; run++) {
        upk_vec2 places[STROKES];
        for (int i = 0; i < STROKES; i++)
            places[i] = (upk_vec2){random_between(&seed, 30, WIDTH - 30),
                                   random_between(&seed, 30, HEIGHT - 30)};
        double start = clock_seconds();
        for (int i = 0; i < STROKES; i++) {
            query.at = places[i];
            require_ok(upk_scene_pick(scene, &view, &query, result));
        }
        double middle = clock_seconds();
        for (int i = 0; i < STROKES; i++)
            find(places[i], (float)query.radius);
        peer[run] = (clock_seconds() - middle) / STROKES;
        ours[run] = (middle - start) / STROKES;

        for (int i = 0; i < STROKES; i++) {
            query.at = places[i];
            require_ok(upk_scene_pick(scene, &view, &query, result));
            size_t count = find(places[i], (float)query.radius);
            const upk_hit *hit = upk_result_hit(result, 0);
            found += count;
            differing += query.find != UPK_FIND_SNAP ? count_differing(count)
                         : hit                       ? !count || hit->vertices[0] != listed[0]
                                                     : count;
        }
    }
    require(found > 100 && differing <= found / 100, "the vertices differ from Embree's");
    return medians(ours, peer, EDITOR_RUNS, 1e6, "us");
}

figures bench_brush(void)
{
    return compare_discs((upk_query){UPK_SHAPE_BRUSH, .radius = 30, .find = UPK_FIND_VERTICES},
                         peer_brush);
}

figures bench_snap(void)
{
    return compare_discs(
        (upk_query){.radius = 10, .max_hits = 1, .find = UPK_FIND_SNAP, .snaps = UPK_SNAP_VERTEX},
        peer_snap);
}

/* Units in no order, on ground that the screen shows all of. */
figures bench_box_centres(void)
{
    enum {
        UNITS = 100000,
        RUNS = 101
    };
    set_up(camera_view((upk_vec3){0, 600, 150}, 45), 0);
    upk_geometry body;
    require_ok(upk_scene_add_geometry(
        scene, &(upk_geometry_desc){UPK_GEOMETRY_BOX, .half_size = {0.4, 0.9, 0.4}}, &body));
    float(*centres)[3] = must_allocate(UNITS, sizeof *centres);
    upk_id *ids = must_allocate(UNITS, sizeof *ids), *kept = must_allocate(UNITS + 1, sizeof *kept);
    uint64_t seed = 1;
    for (size_t i = 0; i < UNITS; i++) {
        float x = random_between(&seed, -420, 420), z = random_between(&seed, -270, 240);
        glm_vec3_copy((vec3){x, 0, z}, centres[i]);
        upk_instance_desc unit = {body, ids[i] = i + 1, .position = {x, 0, z}};
        require_ok(upk_scene_add_instances(scene, &unit, 1, NULL));
    }
    require_ok(upk_scene_index(scene));
    upk_query query = {UPK_SHAPE_RECT,  {480, 270},           {1440, 810},
                       .through = true, .find = UPK_FIND_IDS, .centres = true};

    double ours[RUNS], peer[RUNS];
    size_t count = 0;
    for (int run = 0; run < RUNS; run++) {
        double start = clock_seconds();
        require_ok(upk_scene_pick(scene, &view, &query, result));
        double middle = clock_seconds();
        count = 0;
        projector m = projector_about((upk_vec2){960, 540});
        for (size_t i = 0; i < UNITS; i++) {
            projected place = project(m, centres[i]);
            kept[count] = ids[i];
            count += (size_t)((fabsf(place.x) < 480 * place.w) & (fabsf(place.y) < 270 * place.w));
        }
        peer[run] = clock_seconds() - middle;
        ours[run] = middle - start;
    }
    uint8_t *odd = must_allocate(UNITS + 1, 1);
    size_t differing = 0;
    for (size_t i = 0; i < count; i++)
        odd[kept[i]] ^= 1;
    for (size_t i = 0; i < upk_result_count(result); i++)
        odd[upk_result_ids(result)[i]] ^= 1;
    for (size_t id = 1; id <= UNITS; id++)
        differing += odd[id];
    require(count > UNITS / 5 && differing < 5, "the ids differ from the loop's");
    return medians(ours, peer, RUNS, 1e6, "us");
}
